import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.tools import bulk
from sayso.tools.calls import ToolError

TEXT = st.text('[]{}"\\a', max_size=6)


@settings(max_examples=40)
@given(TEXT, TEXT, st.booleans())
def test_depth_is_exact_whatever_brackets_and_quotes_the_texts_hold(key, text, as_lists):
    def wrap(inner, _=None):
        return [text, inner, key] if as_lists else {key: text, f"{key}.": inner}

    deepest = functools.reduce(wrap, range(bulk.DEEPEST), text)
    bulk.check(deepest)
    with pytest.raises(ToolError, match="nests deeper"):
        bulk.check(wrap(deepest))


def test_what_the_store_could_not_hold_is_the_tools_failure():
    with pytest.raises(ToolError, match="nests deeper"):
        bulk.check(functools.reduce(lambda inner, _: [inner], range(5000), 1))
    with pytest.raises(ToolError, match="not Unicode"):
        bulk.check({"name": "\ud800"})
