import json
import re
from pathlib import Path

import pytest
from jsonschema_rs import validator_for
from ruamel.yaml import YAML

from sayso.agents.agent import BUNDLED
from sayso.bot.schemas.files import KINDS, definitions, schema_of
from sayso.bot.schemas.reference import reference
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source
from tests.harness import CHECKOUT, sayso

ROOMS = ("agents", "benchmarks", "examples", "tests")
WORKSPACES = [file.parent for room in ROOMS for file in (CHECKOUT / room).rglob("sayso.yaml")]


def faults(validator, data):
    return [f"{each.instance_path}: {each.message:.200}" for each in validator.iter_errors(data)]


def read(file):
    return Source.read(file, Problems()).data


def test_every_file_that_sayso_ships_fits_its_schema():
    seen = set()
    for name, kind in KINDS.items():
        files = [file for home in WORKSPACES for pattern in kind.paths for file in home.glob(pattern)]
        files += [file for pattern in kind.paths if pattern.startswith("agents/") for file in CHECKOUT.glob(pattern)]
        files += (CHECKOUT / "bot/wording").glob("*.yaml") if name == "wording" else ()
        schema = validator_for(schema_of(name))
        assert files and {file: found for file in files if (found := faults(schema, read(file)))} == {}
        seen.update(files)
    assert {file for home in BUNDLED.values() for file in home.rglob("*.yaml")} - seen == set()


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("sayso", "timezone: UTC", "time_zone: UTC"),
        ("sayso", "retention: 30d", "retention: 30"),
        ("sayso", "canary: ${SHARE}", "canary: half"),
        ("sayso", "agents: {equipment: {read_only: true}}", "agents: {equipment: {readonly: true}}"),
        ("sayso", "connectors: {db: {type: sql, url: x}}", "connectors: {db: {type: sql, url: x, folder: y}}"),
        ("connectors", "papers: {url: x}", "papers: {type: htp, url: x}"),
        ("tools", "t: {http: {path: /a, paging: link}}", "t: {http: {path: /a, paging: links}}"),
        ("tools", "t: {approval: {by: manager}}", "t: {approval: {count: 2}}"),
        ("agent", "flows: {f: {steps: [{answer: x}]}}", "flows: {f: {steps: [{anwser: x}]}}"),
        ("flow", "steps: [{answer: {en: {title: x}}}]", "steps: [{answer: {en: {titel: x}}}]"),
        ("wording", "k: {en: [x, {note: y}]}", "k: [x]"),
        ("tests", "t: {turns: [{say: 1, expect: {status: done}}]}", "t: {turns: [{expect: {status: over}}]}"),
        ("shop-policy", "returns: {days: 7}", "returns: {days: -7}"),
    ],
)
def test_a_schema_tells_a_slip_from_the_right_form(name, right, wrong):
    schema, yaml = validator_for(schema_of(name)), YAML(typ="safe")
    assert faults(schema, yaml.load(right)) == []
    assert faults(schema, yaml.load(wrong))


def test_every_field_is_described_and_its_default_can_be_written():
    fields = [(name, *field) for name, each in definitions().items() for field in each.get("properties", {}).items()]
    assert [(name, field) for name, field, form in fields if not form.keys() & {"description", "const"}] == []
    defaults = {f"{name}.{field}": form for name, field, form in fields if "default" in form}
    schema = validator_for({"properties": defaults, "definitions": definitions()})
    assert faults(schema, {key: form["default"] for key, form in defaults.items()}) == []
    assert defaults["TeamSpec.idle"]["default"] == "4h"


def test_the_reference_is_current():
    written = (CHECKOUT / "docs/reference.md").read_text(encoding="utf-8")
    assert written.splitlines() == reference().splitlines(), "Run: sayso schemas --markdown > docs/reference.md"


def test_each_file_of_a_new_workspace_names_a_schema_that_it_fits(tmp_path):
    assert sayso("init", tmp_path, "--agent", "support").returncode == 0
    for file in (tmp_path / name for name in ("sayso.yaml", "shop-policy.yaml", "tools/support.yaml")):
        named = re.match(r"# yaml-language-server: \$schema=(.*)\n", file.read_text(encoding="utf-8"))
        assert faults(validator_for(json.loads((file.parent / named[1]).read_bytes())), read(file)) == [], file


def test_a_workspace_with_no_schemas_gets_them_and_the_editors_setting(tmp_path):
    assert "has no sayso.yaml" in sayso("schemas", cwd=tmp_path).stderr
    (tmp_path / "sayso.yaml").write_text("a draft: [")
    setting = json.loads("{" + sayso("schemas", cwd=tmp_path).stdout.partition("\n")[2] + "}")["yaml.schemas"]
    [schema] = [schema for schema, paths in setting.items() if any(map(Path("tools/a.yaml").match, paths))]
    assert json.loads((tmp_path / schema).read_bytes()) == schema_of("tools")
