"""Chinese characters, and their two scripts."""

import functools
import re
from collections.abc import Callable

HAN = re.compile(r"[\u3400-\u9fff]")


@functools.cache
def converter(direction: str) -> Callable[[str], str]:
    """By OpenCC's name for it. It is loaded on first use, which text with no Chinese never comes to."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(direction).convert
    return convert


def simplified(text: str) -> str:
    return converter("t2s")(text)
