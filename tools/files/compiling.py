"""Imports a folder's Python by what its files hold now.

Python's own cache goes by size and time to the second, so it can miss an edit. It also needs a folder that it may
write to, which a deployed workspace seldom is.
"""

import marshal
import sys
from importlib import machinery
from pathlib import Path
from types import CodeType

from sayso.tools.files import memo


def watch(folder: Path) -> None:
    """From now on, for the modules directly in it."""
    sys.path_importer_cache[str(folder)] = machinery.FileFinder(
        str(folder),
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_Loader, machinery.SOURCE_SUFFIXES),
    )


class _Loader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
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
