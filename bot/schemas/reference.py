"""The schemas as one page of Markdown: a table for each mapping, under the first path that leads to it."""

import json
import re
from collections.abc import Iterator

from sayso.bot.schemas.files import KINDS, definitions, nodes, ref_to, referred
from sayso.core.json import Json, JsonObject
from sayso.tools.files.forms import FORM

_PREFACE = """\
# Reference

Every field of a workspace's YAML files. A field in bold is required. Editors get the same as
[JSON Schemas](writing/workspace.md#in-an-editor). This page is written by
`sayso schemas --markdown > docs/reference.md`.
"""
_NOUNS = {"string": "text", "integer": "whole number", "number": "number", "boolean": "true or false", "null": ""}


def reference() -> str:
    return "\n".join(_Page().lines()) + "\n"


class _Page:
    def __init__(self) -> None:
        self._known = definitions()
        self._headings = {
            kind.holds: name.capitalize().replace("-", " ") if kind.noun else kind.paths[0]
            for name, kind in KINDS.items()
        }

    def lines(self) -> Iterator[str]:
        yield _PREFACE
        yield "| Section | Files |\n|-|-|"
        for kind in KINDS.values():
            yield f"| {self._link(kind.holds)} | {', '.join(map(_code, kind.paths))} |"
        yield "\n| Type | Written like |\n|-|-|"
        forms = {node[FORM]: node["examples"] for node in nodes(self._known) if FORM in node and node.get("examples")}
        for name, examples in sorted(forms.items()):
            yield f"| {name} | {', '.join(map(_code, examples))} |"
        for kind in KINDS.values():
            yield f"\n## {self._headings[kind.holds]}"
            if kind.many:
                yield f"\nEach {kind.noun} is written under its name."
            yield from self._section(kind.holds, kind.noun)

    def _section(self, name: str, path: str) -> Iterator[str]:
        """Followed by those of the definitions that it is the first to link to."""
        before = len(self._headings)
        yield from self._body(name, path)
        for inner, heading in list(self._headings.items())[before:]:
            yield f"\n### {heading}"
            yield from self._section(inner, heading)

    def _body(self, name: str, path: str) -> Iterator[str]:
        shown = self._known[name]
        if name == "Connector":
            links = (self._type(each["then"], each["if"]["properties"]["type"]["const"]) for each in shown["allOf"])
            yield f"Its `type` decides its fields: {', '.join(links)}."
        elif name == "Wording":
            layout = self._type(ref_to("LayoutSpec"), "layout")
            yield f"It is a template or, by language, a template, a {layout} or a list of them."
        else:
            if "description" in shown:
                yield f"\n{shown['description']}"
            yield "\n| Field | Type | Default | Meaning |\n|-|-|-|-|"
            for field, form in shown["properties"].items():
                if "const" not in form:
                    mark = "**" * (field in shown.get("required", ()))
                    default = _code(form["default"]) if "default" in form else ""
                    kind = self._type(form, f"{path}.{field}".lstrip("."))
                    yield f"| {mark}`{field}`{mark} | {kind} | {default} | {form.get('description', '')} |"

    def _type(self, form: JsonObject, path: str) -> str:
        if name := referred(form):
            if "enum" in self._known[name]:
                return self._type(self._known[name], path)
            self._headings.setdefault(name, path)
            return self._link(name)
        if FORM in form:
            return self._link("Wording").lower() if form[FORM] == "wording" else str(form[FORM])
        if "anyOf" in form:
            forms = list(dict.fromkeys(filter(None, (self._type(each, path) for each in form["anyOf"]))))
            return f"{forms[0]}, or a list" if forms[1:] == [f"list of {forms[0]}"] else "; or ".join(forms)
        if "enum" in form or "const" in form:
            return ", ".join(map(_code, form.get("enum") or [form["const"]]))
        match form.get("type"):
            case "array":
                return f"list of {self._type(form['items'], path)}"
            case "object":
                values = next(iter(form.get("patternProperties", {}).values()), form.get("additionalProperties"))
                return f"mapping to {self._type(values, path)}" if isinstance(values, dict) and values else "mapping"
            case str() as kind:
                return _NOUNS[kind]
            case _:
                return "anything"

    def _link(self, name: str) -> str:
        heading = self._headings[name]
        return f"[{heading}](#{re.sub(r'[^a-z0-9_-]', '', heading.lower().replace(' ', '-'))})"


def _code(value: Json) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False).replace('"', "")
    return f"`{text}`"
