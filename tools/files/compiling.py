"""Imports a folder's Python by what its files held when it was loaded.

Python's own cache goes by size and time to the second, so it can miss an edit. It also needs a folder that it may
write to, which a deployed workspace seldom is.
"""

import glob
import marshal
import sys
from importlib import machinery
from pathlib import Path
from types import CodeType, ModuleType

from sayso.tools.files import memo

_SOURCES = "__sources__"


def hold(package: ModuleType, folder: Path) -> list[bytes]:
    """Read all the Python under the folder. The package imports that, however late and whatever is edited meanwhile."""
    files = sorted(folder / name for name in glob.glob("**/*.py", root_dir=folder, recursive=True))
    sources = vars(package)[_SOURCES] = {str(file): file.read_bytes() for file in files}
    for each in {file.parent for file in files}:
        sys.path_importer_cache[str(each)] = machinery.FileFinder(
            str(each),
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (_Loader, machinery.SOURCE_SUFFIXES),
        )
    return list(sources.values())


class _Loader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        held = getattr(sys.modules.get(fullname.partition(".")[0]), _SOURCES, {})
        source = held[self.path] if self.path in held else self.get_data(self.path)
        key = b"python %d\0%b" % (sys.flags.optimize, source)
        if kept := memo.recall(key):
            return _moved(marshal.loads(kept), self.path)
        code = compile(source, self.path, "exec", dont_inherit=True)
        memo.keep(key, marshal.dumps(code))
        return code


def _moved(code: CodeType, path: str) -> CodeType:
    """It may have been compiled from a copy elsewhere, and a traceback must name this file."""
    if code.co_filename == path:
        return code
    parts = tuple(_moved(each, path) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=path, co_consts=parts)
