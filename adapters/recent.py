"""Memory that is worth having and safe to lose."""

from collections import OrderedDict
from typing import TypeVar

_V = TypeVar("_V")
_MOST = 10_000


class Recent(OrderedDict[str, _V]):
    """Holds the entries that were set last."""

    def __setitem__(self, key: str, value: _V) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > _MOST:
            self.popitem(last=False)
