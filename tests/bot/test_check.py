"""Each mistake is reported once, with its file, its line and a mend."""

import pytest

from sayso.bot.workspace.loading import Unsound, load
from sayso.bot.workspace.phrases import Phrases, bundled
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source
from tests.harness import edit

AGENT, CONTRACTS, WORDING = (f"agents/equipment/{name}.yaml" for name in ("agent", "tools", "wording/diagnosis"))
RESTART, DIAGNOSE = (f"agents/equipment/flows/{name}.yaml" for name in ("restart", "diagnose"))
PLANT = "tools/plant.yaml"

MISTAKES = [
    ("sayso.yaml", "timezone:", "timezon:", "Did you mean `timezone`?"),
    ("sayso.yaml", "Asia/Shanghai", "Asia/Shangai", "Did you mean `Asia/Shanghai`?"),
    ("sayso.yaml", "[equipment,", "[equipmnt,", "Did you mean `equipment`?"),
    ("sayso.yaml", "agents: [equipment, support, expense]", "agents: 7", "wrong type"),
    ("sayso.yaml", "type: sql", "type: sqll", "Did you mean `sql`?"),
    ("sayso.yaml", "${STATE}", "${NOT_SET_ANYWHERE}", "export NOT_SET_ANYWHERE="),
    ("sayso.yaml", "plant.catch_up", "plant.catchup", "Did you mean `catch_up`?"),
    ("sayso.yaml", "role: supervisor", "role: superviser", "Did you mean `supervisor`?"),
    ("sayso.yaml", "{local:", "{slak:", "Did you mean `slack`?"),
    ("sayso.yaml", "name: Demo plant", "name: Demo: plant", "not valid YAML"),
    ("people.csv", "technician,supervisor,", "technician,superviser,", "Did you mean `supervisor`?"),
    ("people.csv", "customer2,", "customer,", "also on line 4"),
    ("people.csv", "USTAFF", "UCUSTOMER", "is also customer's"),
    ("people.csv", "staff,,,", "staff,staff,,", "cycle: staff → staff"),
    ("people.csv", ",manager,language", ",manger,language", "Did you mean `manager`?"),
    (AGENT, "[technician,", "[technican,", "Did you mean `technician`?"),
    (CONTRACTS, "expires: 15m", "expires: 15", "Write it like 15m"),
    (AGENT, "team: maintenance", "team: maintainance", "Did you mean `maintenance`?"),
    (AGENT, "read: list_devices", "read: list_device", "Did you mean `list_devices`?"),
    (AGENT, "result.devices", "result.device", "Did you mean `devices`?"),
    (AGENT, "pattern: '(?<![a-z0-9])", "pattern: '((?<![a-z0-9])", "not a regular expression"),
    (RESTART, "steps:", "stepz:", "Did you mean `steps`?"),
    (RESTART, "optional: true", "optinal: true", "Did you mean `optional`?"),
    (RESTART, "optional: true", "optional: maybe", "valid boolean"),
    (RESTART, "call: read_status", "call: read_staus", "Did you mean `read_status`?"),
    (RESTART, "{device: input.device}}", "{device: input.devise}}", "Did you mean `device`?"),
    (RESTART, "{device: input.device}}", "{devic: input.device}}", "takes no argument `devic`"),
    (RESTART, "{device: input.device}}", "{device: 327}}", "must be text, but this is a number"),
    (RESTART, "{device: input.device}}", "{}}", "needs the argument `device`"),
    (RESTART, "{device: input.device}}", "{device: after.alarm}}", "Move `after` above it."),
    (RESTART, "{device: input.device}, optional", "{device: after.alarm}, optional", "cycle: after → after"),
    (RESTART, 'after.state == "alarm"', 'after.state == "alarmed"', "Did you mean `alarm`?"),
    (RESTART, 'after.state == "alarm"', "after.state > 3", "must be a number, but this is text"),
    (RESTART, 'after.state == "alarm"', "after.spindle_rpm", "A condition must be true or false"),
    (RESTART, 'after.state == "alarm"', 'after.state = "alarm"', "is not an expression"),
    (RESTART, 'after.state == "alarm"', "after.state.upper()", "is not allowed"),
    (RESTART, "type: device", "type: devise", "Did you mean `device`?"),
    (RESTART, "answer: restarted", "answer: restartd", "Did you mean `restarted`?"),
    (RESTART, "- answer: restarted", "- {answer: restarted, when: after.lockout}", "can end in silence"),
    (DIAGNOSE, "{wanted: signals.parts,", "{wanted: found.nearest,", "Move `found` above it."),
    (DIAGNOSE, "history.look_back", "histroy.look_back", "Did you mean `history`?"),
    (DIAGNOSE, "start: restart", "start: restrat", "Did you mean `restart`?"),
    (WORDING, "Once, at {{ focus.lead.last", "Once, at {{ focus.lead.lats", "Did you mean `last`?"),
    (WORDING, "focus.lead.last | time }}.", "focus.lead.last | random }}.", "no filter `random`"),
    (CONTRACTS, "effect: irreversible", "effect: irreversable", "Did you mean `irreversible`?"),
    (CONTRACTS, "required: [devices]", "requird: [devices]", "Did you mean `required`?"),
    (CONTRACTS, "expires: 15m", "expires: soon", "Write it like"),
    (CONTRACTS, "by: supervisor", "by: boss", "Nobody in people.csv has the role `boss`"),
    (PLANT, "read_states:", "read_stats:", "Did you mean `read_stat"),
    (PLANT, "connector: plant", "connector: plnt", "Did you mean `plant`?"),
    (PLANT, "into: alarms", "into: alarm", "Did you mean `alarms`?"),
    (PLANT, "intent = :key", "intent = :kye", "Did you mean `key`?"),
    (PLANT, "result.count > 0", "result.cuont > 0", "Did you mean `count`?"),
    ("tools/plant_sensors.py", "import random", "import randm", "No module named 'randm'"),
]


def problems(folder):
    with pytest.raises(Unsound) as unsound:
        load(folder, folder / "state", {})
    return unsound.value.problems


@pytest.mark.parametrize(("file", "old", "new", "words"), MISTAKES)
def test_a_mistake_is_reported_where_it_is(request, file, old, new, words):
    folder = request.getfixturevalue("demo" if file in ("sayso.yaml", "people.csv") else "equipment")
    line = edit(folder / file, old, new)
    (problem,) = problems(folder)
    assert (problem.place.file, problem.place.line) == (folder / file, line)
    assert words in f"{problem.text} {problem.mend}" and problem.mend


def test_steps_that_need_each_other_are_named_as_a_cycle(equipment):
    edit(equipment / DIAGNOSE, "since: input.since", "since: focus.sensors_since")
    assert "cycle: window → focus → " in problems(equipment)[0].text


def test_a_write_cannot_be_its_own_precondition(equipment):
    line = edit(equipment / CONTRACTS, "  read: read_status", "  read: restart_controller")
    assert [problem.place.line for problem in problems(equipment) if "cycle" in problem.text] == [line]


def test_an_agent_uses_only_the_tools_that_it_lists(equipment):
    edit(equipment / AGENT, " read_repairs,", "")
    assert any("may not use `read_repairs`" in problem.text for problem in problems(equipment))


@pytest.mark.parametrize(("field", "words"), [("approval", "needs approval"), ("settle", "no way to learn")])
def test_a_write_needs_its_guards(shop, field, words):
    edit(shop.folder / "tools/shop.yaml", f"  {field}:", f"  # {field}:")
    assert words in problems(shop.folder)[0].text


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("tools/shop.yaml", "effect: irreversible", "effect: financial", "financial, so it needs an undo"),
        ("tools/shop.yaml", "effect: state", "effect: irreversible\n  approval: {by: lead}", "has no undo"),
        ("tools/shop.yaml", "before.state", "before.stat", "Did you mean `state`?"),
        ("tools/shop.yaml", "{call: set_state", "{call: read_order", "can undo nothing"),
        ("tools/shop.yaml", "timeout: 5s", "on_failure: {timeout: {retries: 1}}", "may have taken effect"),
        ("tools/shop.yaml", "function: shop.read_mirror", "fallback: read_mirror", "fall back in a cycle"),
        ("tools/shop.yaml", "function: shop.read_mirror", "fallback: find_refund", "does not take `order`"),
        ("tools/shop.yaml", "function: shop.read_mirror", "rename: {totl: sum}", "Did you mean `total`?"),
        ("tools/shop.yaml", "function: shop.read_mirror", "reflect: [{freshness: output.state}]", "go together"),
        (
            "agents/shop/agent.yaml",
            "{id: last, call: read_mirror, with: {",
            "{call: set_state, with: {state: person.id, ",
            "comes after `refund`",
        ),
        (
            "tools/shop.yaml",
            "\nrefund:\n",
            "\nother: {effect: irreversible, approval: {by: lead}}\nrefund:\n  fallback: other\n",
            "cannot stand in",
        ),
        ("agents/shop/agent.yaml", "{type: order}", "{type: order, personal: true}", "would reach the journal"),
        ("sayso.yaml", "role: lead", "role: lead, next: finance", "climb in a cycle"),
        ("sayso.yaml", "role: lead", "role: lead, hours: weekdays 9-5", "Mon-Fri 09:00-18:00"),
        (
            "sayso.yaml",
            "teams:",
            "triggers: {t: {flow: shop.total, as: clerk, schedule: 0 8 * * 1}}\nteams:",
            "Name it",
        ),
        ("sayso.yaml", "teams:", "triggers: {t: {flow: shop.total, as: clerk}}\nteams:", "exactly one of"),
    ],
)
def test_an_unsafe_or_unsound_contract_is_refused(shop, file, old, new, words):
    edit(shop.folder / file, old, new)
    assert words in " ".join(f"{problem.text} {problem.mend}" for problem in problems(shop.folder))


def test_mistakes_in_several_files_are_reported_together(equipment):
    edit(equipment / RESTART, "call: read_status", "call: nope")
    edit(equipment / PLANT, "connector: plant", "conector: plant")
    edit(equipment / "people.csv", "customer2,", "customer,")
    assert len(problems(equipment)) == 3


def test_wording_is_replaced_by_key_and_checked(equipment):
    (equipment / "wording.yaml").write_text(
        "thanks: Any time.\nequipment.restarted: Back up.\nexpired: '{{ acton }}'\n"
    )
    (problem,) = problems(equipment)
    assert problem.place.line == 3 and "Did you mean `action`?" in problem.mend


def test_every_bundled_phrase_compiles():
    phrases = Phrases({})
    assert [phrases[key] for key in bundled()] and not any(at.problems.found for at in bundled().values())


def test_no_bundled_phrase_is_in_two_files():
    files = {at.place.file for at in bundled().values()}
    assert sum(len(Source.read(file, Problems()).data) for file in files) == len(bundled())
