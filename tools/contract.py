"""A tool's contract, compiled."""

import hashlib

import msgspec

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.approval import Approval
from sayso.tools.calls import Binding, Code
from sayso.tools.files.source import Source
from sayso.tools.guards import Invocation, Lookup, Requirement
from sayso.tools.language.expressions import Written
from sayso.tools.language.templates import Template, Words
from sayso.tools.language.voice import Voice
from sayso.tools.reflection import Reflection
from sayso.tools.spec import Effect, FindingKind, Method, ReactionSpec, Then, ToolSpec

_SORTED = msgspec.json.Encoder(order="sorted")
_STOP, _FALL_BACK, _ESCALATE = (ReactionSpec(then=then) for then in (Then.STOP, Then.FALLBACK, Then.ESCALATE))
_WRITE_REACTIONS = {
    Code.RATE_LIMITED: ReactionSpec(retries=3),
    Code.REFUSED: _ESCALATE,
    Code.CHECK_FAILED: _ESCALATE,
    **dict.fromkeys((Code.UNREACHABLE, Code.CIRCUIT_OPEN, Code.NOT_CONNECTED), _FALL_BACK),
}
_READ_REACTIONS = _WRITE_REACTIONS | {
    Code.TIMEOUT: ReactionSpec(retries=2, then=Then.FALLBACK),
    Code.RATE_LIMITED: ReactionSpec(retries=3, then=Then.FALLBACK),
    **dict.fromkeys((Code.ERROR, Code.BAD_OUTPUT, Code.TOO_LARGE, Code.CHECK_FAILED), _FALL_BACK),
}


def digest(*parts: object) -> str:
    return hashlib.blake2b(_SORTED.encode(parts), digest_size=16).hexdigest()


class Tool:
    def __init__(self, name: str, spec: ToolSpec, source: Source, binding: Binding | None) -> None:
        self.name = name
        self.spec = spec
        self.source = source
        self.binding = binding
        """None until the workspace connects it."""
        self.fallback: Tool | None = None
        """Set, like `personal` in full, once all of the workspace's tools have been read."""
        self.personal = schema.is_personal([spec.input, spec.output])
        self.writes = spec.effect is not Effect.READ
        self.contract: JsonObject = spec.model_dump(mode="json")
        # Without defaults, or a new optional field in a later sayso would void every card that waits for the upgrade.
        stated = spec.model_dump(mode="json", exclude_defaults=True)
        self.fingerprint = digest(name, stated, binding and binding.fingerprint)
        self.input = schema.validator({"additionalProperties": False} | spec.input)
        self.output = schema.validator(spec.output)
        self.lists = [name for name, field in schema.fields(spec.output).items() if "array" in schema.types(field)]
        self.action_words = Words(source["action"])
        self.trace = Words(source["trace"])
        self.reflection = Reflection(spec.reflect, source["reflect"], FindingKind.DATA)
        self.requires = [Requirement(each, source["requires"][index]) for index, each in enumerate(spec.requires)]
        self.resource = Template(source["resource"]) if spec.resource else None
        self.once = [Template(key) for key in source["once"].each()]
        self.once_for = Written.if_any(source["once_for"])
        self.approval = Approval(spec.approval, source["approval"]) if spec.approval else None
        self.snapshot = Invocation(source["snapshot"], "read") if spec.snapshot else None
        self.undo = Invocation(source["undo"], "call") if spec.undo else None
        self.lookup = Lookup(spec.settle, source["settle"]) if spec.settle and spec.settle.by is Method.LOOKUP else None

    @property
    def related(self) -> list[str]:
        """The other tools that calling this one may lead to."""
        invocations = (*self.requires, self.snapshot, self.lookup, self.undo)
        return [*(each.tool for each in invocations if each), *filter(None, [self.spec.fallback])]

    def reaction(self, code: Code) -> ReactionSpec:
        return self.spec.on_failure.get(code) or (_WRITE_REACTIONS if self.writes else _READ_REACTIONS).get(code, _STOP)

    def action(self, args: JsonObject, voice: Voice) -> str:
        return self.action_words.render({"input": args}, voice) or self.name.replace("_", " ")

    def claims(self, args: JsonObject, voice: Voice) -> list[str]:
        """The business keys of a call."""
        if self.once_for is None:
            return [key.render({"input": args}, voice) for key in self.once]
        items = self.once_for.evaluate({"input": args}, voice) or ()
        keys = (key.render({"input": args, "item": item}, voice) for item in items for key in self.once)
        return list(dict.fromkeys(filter(None, keys)))

    def unshown(self, args: JsonObject, voice: Voice) -> JsonObject:
        """The arguments that neither the action nor the preview spells out, and that are not sent beside the card."""
        shown = self.action_words.paths(voice.language)
        if self.approval:
            shown = shown | self.approval.preview.paths(voice.language)
            shown |= {f"input.{name}" for name in self.approval.spec.files}
            shown |= {f"input.{name}" for name in self.approval.spec.unlisted}
        return {name: value for name, value in args.items() if f"input.{name}" not in shown}

    def public(self, side: JsonObject, value: Json) -> Json:
        """An input or output as the journal and the trace may have it."""
        return schema.mask(side, value) if self.personal else value
