"""What is asked, and what both bots' classifiers learn from. The examples are model-written."""

import re

RULE = re.compile(r"status #M\d+")
DEVICE = re.compile(r"#(M\d+)")
EXAMPLES = {
    "status": [
        "how is #M1 doing",
        "is #M2 running",
        "what state is #M3 in",
        "is #M4 up right now",
        "tell me how #M5 is running",
        "is #M6 stopped or running",
        "what is the current state of #M7",
        "how are things with #M8 now",
    ],
    "alarms": [
        "any alarms on #M1",
        "which alarms did #M2 raise",
        "list the alarms of #M3",
        "has #M4 alarmed",
        "show me the faults and alarms on #M5",
        "what alarms has #M6 had",
        "did #M7 raise a fault",
        "alarm log for #M8",
    ],
    "repairs": [
        "what was repaired on #M1",
        "who repaired #M2",
        "list the repairs of #M3",
        "has #M4 been fixed before",
        "show me past repairs on #M5",
        "what repairs has #M6 had",
        "when was #M7 last fixed",
        "repair log for #M8",
    ],
}
_LOOSE = [
    ("status", "is #M{} still running right now"),
    ("alarms", "show me which alarms #M{} has raised"),
    ("repairs", "who did the past repairs on #M{}"),
]


def question(n: int) -> tuple[str, str]:
    """Its words and its answer. An even one matches the rule, and an odd one needs the classifier."""
    intent, words = _LOOSE[n // 2 % len(_LOOSE)] if n % 2 else ("status", "status #M{}")
    return words.format(n), answer(f"M{n}", intent, 12)


def answer(device: str, intent: str, count: int) -> str:
    return f"#{device} has {count} rows of {intent}."
