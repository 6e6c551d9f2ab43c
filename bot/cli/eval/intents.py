"""eval intents: the product's own code, measured on labelled data."""

import time
from collections import defaultdict
from pathlib import Path

import msgspec

from sayso.agents.classifier import OOS, Verdict, load
from sayso.bot.cli.eval import labelled
from sayso.bot.cli.launch import fail
from sayso.tools import encoder


class _Labelled(msgspec.Struct):
    text: str
    intent: str | None


def intents(train: Path, test: Path, as_json: bool, no_encoder: bool) -> None:
    examples = defaultdict(list)
    for text, intent in _read(train):
        examples[intent].append(text)
    rows = _read(test)
    source = encoder.DEFAULT if encoder.installed() and not no_encoder else None
    try:
        classifier = load(examples, None, source)
    except encoder.EncoderError as error:
        fail(f"{error} To measure without it, add --no-encoder.")
    shares: dict[str, list[bool]] = {"accuracy": [], "right_and_sure": [], "wrong_and_sure": [], "oos_recall": []}
    seconds = []
    for text, intent in rows:
        start = time.perf_counter()
        ranking = classifier.rank(text)
        seconds.append(time.perf_counter() - start)
        sure = ranking.verdict is Verdict.SURE
        if intent == OOS:
            shares["oos_recall"].append(not sure)
        else:
            right = any(top == intent for top, _ in ranking.intents[:1])
            shares["accuracy"].append(right)
            shares["right_and_sure"].append(right and sure)
            shares["wrong_and_sure"].append(sure and not right)
    figures = {
        **labelled.fractions(shares),
        "in_scope": len(shares["accuracy"]),
        "out_of_scope": len(shares["oos_recall"]),
        "p95_ms": labelled.p95_ms(seconds),
        "encoder": source,
    }
    labelled.show(figures, as_json)


def _read(file: Path) -> list[tuple[str, str]]:
    rows = labelled.read(file, _Labelled, '{"text": "...", "intent": "..."}')
    return [(row.text, row.intent or OOS) for row in rows]
