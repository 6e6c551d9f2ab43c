"""The two scripts of Chinese."""

import functools
from collections.abc import Callable


@functools.cache
def converter(direction: str) -> Callable[[str], str]:
    """By OpenCC's name for it. It is loaded on first use, which text with no Chinese never comes to."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(direction).convert
    return convert


def simplified(text: str) -> str:
    return converter("t2s")(text)
