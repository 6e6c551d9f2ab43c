import json

import pytest

from tests.harness import NOW, cards, edit, sayso, words


def explain(lines, *options):
    done = sayso("explain", "--jsonl", "--now", NOW, *options, stdin="".join(json.dumps(line) + "\n" for line in lines))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_explain_gives_the_intent_the_slots_and_the_layer():
    texts = [
        "restart #A327",
        "please reboot 327号机 now",
        "A328昨晚主轴温度的曲线给我看看",
        "what's a good name for a cat",
    ]
    found = explain([{"user": "technician", "text": text} for text in texts])
    assert [(each["intent"], each["layer"]) for each in found] == [
        ("equipment.restart", "rule"),
        ("equipment.restart", "dictionary"),
        ("equipment.trend", "classifier"),
        (None, "classifier"),
    ]
    assert found[1]["slots"] == {"device": "A327"}
    assert found[2]["slots"] == {
        "device": "A328",
        "since": "2027-01-12T18:00:00+08:00",
        "until": "2027-01-13T06:00:00+08:00",
    }


def test_a_part_number_is_not_taken_for_a_machine():
    texts = ["any CF-200 left? I need 3", "CP-35还有吗", "A328还有报警吗", "is MX-200 running"]
    found = explain([{"user": "technician", "text": text} for text in texts])
    assert [each["intent"] for each in found] == ["equipment.spare_parts"] * 2 + ["equipment.status"] * 2


def test_a_length_is_no_booking_where_the_period_is_optional():
    (found,) = explain([{"user": "technician", "text": "is the 500 hour service of A327 due next week"}])
    assert found["intent"] == "equipment.maintenance_due" and found["slots"]["until"].startswith("2027-01-25")


def test_only_agents_that_the_person_may_use_are_candidates():
    lines = [{"user": user, "text": "where is my parcel W1002"} for user in ("customer", "technician", "nobody")]
    customer, technician, stranger = (each["intent"] for each in explain(lines))
    assert (customer, stranger) == ("support.track_parcel", None) and not (technician or "").startswith("support")


def test_the_published_sample_is_understood(shared):
    rows = [
        json.loads(line) for line in (shared / "data/messages/sample.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    pairs = list(zip(rows, explain([{"user": row["user"], "text": row["text"]} for row in rows]), strict=True))
    right = [row["intent"] == found["intent"] for row, found in pairs if row["intent"]]
    refused = [found["intent"] is None for row, found in pairs if not row["intent"]]
    slots = [
        (found["slots"].get("since", "")[:10] if name == "day" else found["slots"].get(name)) == value
        for row, found in pairs
        for name, value in row["slots"].items()
    ]
    assert sum(right) / len(right) >= 0.9 and sum(refused) / len(refused) >= 0.75 and sum(slots) / len(slots) >= 0.98


async def test_an_intent_with_no_steps_says_that_it_is_not_connected(plant):
    (agent := plant.folder / "agents/parking").mkdir(parents=True)
    (agent / "agent.yaml").write_text("flows: {pay: {match: [停车卡], input: {amount: {type: amount}}}}", "utf-8")
    await plant.restart()
    report = await plant.say("employee", "给停车卡充两百三十元")
    assert (report.intent, report.slots["amount"], report.status) == ("parking.pay", "230.00", "failed")
    assert "还没有接入" in words(report)


async def test_when_unsure_it_offers_buttons_that_keep_what_was_said(plant):
    (question,) = (await plant.say("technician", "A327")).messages
    assert question.kind == "question" and 2 <= len(question.buttons) <= 3
    assert (await plant.click("technician", "equipment.diagnose")).slots == {"device": "A327"}


async def test_what_is_out_of_scope_is_told_what_can_be_asked(plant):
    assert "#A327 alarmed again" in words(await plant.say("technician", "who won the football last night"))


@pytest.mark.parametrize(("text", "said"), [("30 February", "not in the calendar"), ("2027-03-01", "still to come")])
async def test_a_date_that_cannot_be_meant_is_asked_about(plant, text, said):
    assert said in words(await plant.say("technician", f"why did A327 trip on {text}"), "question")
    report = await plant.say("technician", "yesterday")
    assert (report.status, report.slots["since"]) == ("done", "2027-01-12T00:00:00+08:00")


async def test_a_bare_number_is_enough_for_a_read_but_not_for_a_write(plant):
    assert (await plant.say("technician", "328又报警了")).slots == {"device": "A328"}
    (question,) = (await plant.say("technician", "restart 327")).messages
    assert [button.id for button in question.buttons] == ["A327"]


def test_check_names_intents_with_few_examples_and_those_that_get_confused(equipment):
    examples = equipment / "agents/equipment/examples"
    (examples / "tool_life.txt").write_text("how worn is the tool\n")
    with (examples / "trend.txt").open("a", encoding="utf-8") as trend:
        trend.write((examples / "spare_parts.txt").read_text(encoding="utf-8"))
    done = sayso("check", cwd=equipment)
    assert done.returncode == 0 and "equipment.tool_life has too few examples (2 in en, 1 in zh)" in done.stdout
    assert "equipment.spare_parts is taken for equipment.trend" in done.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "name", "words"),
    [
        (
            "agents/equipment/history.py",
            "len(alarms), tally(",
            "__import__('random').randrange(9999), tally(",
            "repeats",
            "different steps or words",
        ),
        (
            "tools/plant.yaml",
            "  output: {type: object, required: [count]",
            "  # output: {",
            "malformed",
            "would take any reply",
        ),
        ("agents/equipment/flows/restart.yaml", "en: [restart it]", "en: [A327 alarmed]", "slot", "does not start"),
    ],
)
def test_the_checks_for_any_workspace_can_fail(equipment, file, old, new, name, words):
    edit(equipment / file, old, new)
    done = sayso("test", "-k", name, "--repeats", 3, cwd=equipment)
    assert done.returncode == 1 and words in done.stdout, done.stdout + done.stderr


async def test_a_write_that_only_the_classifier_sees_still_needs_an_order(plant):
    assert cards(await plant.say("technician", "restrat A327 pls"))
    await plant.say("technician", "stop")
    assert not cards(await plant.say("technician", "dont restrat A327 pls"))
