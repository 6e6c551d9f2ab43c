"""Between the `File` that a function takes or gives, and the JSON that stands for it everywhere else."""

import msgspec

from sayso.core.json import Json, JsonObject
from sayso.core.messages import File
from sayso.tools import schema
from sayso.tools.calls import FileGone, Files

_FIELDS = set(File.__struct_fields__)


def in_schema(written: object) -> bool:
    """Of a schema that msgspec made."""
    return isinstance(written, dict) and File.__name__ in written.get("$defs", ())


def described(written: Json) -> Json:
    """A schema that msgspec made, with `schema.FILE` for each File."""
    if isinstance(written, list):
        return [described(each) for each in written]
    if not isinstance(written, dict):
        return written
    if written.get("title") == File.__name__ and written.get("properties", {}).keys() == _FIELDS:
        return schema.FILE
    return {key: described(part) for key, part in written.items()}


def is_file(value: Json) -> bool:
    return isinstance(value, dict) and value.keys() == schema.FILE["properties"].keys()


async def opened(value: Json, files: Files | None) -> Json:
    if is_file(value):
        if files is None:
            raise FileGone
        return await files.open(value)
    if isinstance(value, dict):
        return {key: await opened(part, files) for key, part in value.items()}
    return [await opened(each, files) for each in value] if isinstance(value, list | tuple) else value


def kept(result: object, files: Files | None) -> Json:
    def keep(value: Json) -> Json:
        if isinstance(value, dict):
            if value.keys() == _FIELDS and isinstance(value["content"], bytes):
                assert files, "Only a run can keep a file."
                return files.keep(File(**value))
            return {key: keep(part) for key, part in value.items()}
        return [keep(each) for each in value] if isinstance(value, list | tuple) else value

    return keep(msgspec.to_builtins(result, builtin_types=(bytes,)))


class InMemory:
    """For a call that no run makes."""

    def __init__(self) -> None:
        self._files: dict[str, File] = {}

    async def open(self, file: JsonObject) -> File:
        if file["id"] not in self._files:
            raise FileGone
        return self._files[file["id"]]

    def keep(self, file: File) -> JsonObject:
        self._files[id := str(len(self._files))] = file
        return standing_for(file, id)


def standing_for(file: File, id: str) -> JsonObject:
    return {"name": file.name, "size": len(file.content), "id": id}
