"""The demo, with made-up agents, people and documents that bring it to ten times its size."""

import random
from pathlib import Path

from sayso.bot.workspace.demo import copy_demo

_FLOWS = 10
"""Of each made-up agent. Each has a tool of its own and a rule, and the first also has examples."""
_EXAMPLES = 60
_FLOW = """
  ask{n}:
    title: {{en: Look up {thing}, zh: 查询 {thing}}}
    match: ['\\b{thing}\\b']
    input:
      item: {{type: item, ask: {{en: Which {thing}?, zh: 哪个 {thing}？}}}}
    steps:
      - {{id: found, call: read_{thing}, with: {{item: input.item}}}}
      - when: found.rows | length == 0
        answer: {{en: "No {thing} is on {{{{ input.item }}}}.", zh: "{{{{ input.item }}}} 没有 {thing}。"}}
      - answer:
          en: "{{% for row in found.rows %}}{{{{ row.code }}}} of {thing} at {{{{ row.at }}}}. {{% endfor %}}"
          zh: "{{% for row in found.rows %}}{thing}：{{{{ row.at }}}} {{{{ row.code }}}}。{{% endfor %}}"
"""
_TOOL = """
read_{thing}:
  effect: read
  connector: plant
  into: rows
  trace:
    en: "Read {{{{ output.rows | length }}}} of {thing} on {{{{ input.item }}}}"
    zh: "读取 {{{{ input.item }}}} 的 {thing}"
  input: {{type: object, required: [item], properties: {{item: {{type: string}}}}}}
  output:
    type: object
    required: [rows]
    properties:
      rows:
        type: array
        items: {{type: object, properties: {{code: {{type: string}}, at: {{type: string, format: date-time}}}}}}
  sql: SELECT code, at FROM alarms WHERE machine = :item AND code != '{thing}'
"""


def write(folder: Path, agents: int = 60) -> None:
    copy_demo(folder)
    chance = random.Random(0)

    def word() -> str:
        return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4))

    for number in range(agents):
        home, things = folder / f"agents/desk{number}", [word() for _ in range(_FLOWS)]
        (home / "examples").mkdir(parents=True)
        head = f"roles: [technician]\ntools: [{', '.join(f'read_{thing}' for thing in things)}]\n"
        head += f"types:\n  item: {{pattern: '\\bK{number}X\\d+'}}\nflows:"
        flows = (_FLOW.format(n=n, thing=thing) for n, thing in enumerate(things))
        (home / "agent.yaml").write_text(head + "".join(flows), encoding="utf-8")
        tools = "".join(_TOOL.format(thing=thing) for thing in things)
        (folder / f"tools/desk{number}.yaml").write_text(tools, encoding="utf-8")
        own = [word() for _ in range(30)]
        examples = (f"show me the {' '.join(chance.sample(own, 4))}\n" for _ in range(_EXAMPLES))
        (home / "examples/ask0.txt").write_text("".join(examples), encoding="utf-8")
    with (folder / "people.csv").open("a", encoding="utf-8") as people:
        people.writelines(f"p{n},Person {n},technician,supervisor,,UP{n},,\n" for n in range(agents * 80))
    for document in list(folder.glob("knowledge/*/*.md")):
        text = document.read_text(encoding="utf-8")
        for number in range(agents * 9 // 60):
            copy = text.replace("\n\n", f" {word()}\n\n")
            document.with_stem(f"{document.stem}-{word()}{number}").write_text(copy, encoding="utf-8")
