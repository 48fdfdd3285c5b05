import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emphasize.base.errors import InputError
from emphasize.formats.json_source import character_offsets, parse_json

SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


def plain(text, node):
    """The node as `json` would give it, having checked each position on the way."""
    value = node.value
    if isinstance(value, dict):
        keys = [text[each.key_span.start : each.key_span.end] for each in value.values()]
        assert list(map(json.loads, keys)) == list(value)
        value = {key: plain(text, each) for key, each in value.items()}
    elif isinstance(value, list):
        value = [plain(text, each) for each in value]
    elif isinstance(value, str):
        spellings = (text[a:b] for a, b in pairwise(character_offsets(text, node)))
        assert [json.loads(f'"{each}"') for each in spellings] == list(value)
    assert json.loads(text[node.span.start : node.span.end]) == value
    return value


@given(VALUES, st.sampled_from([None, 1, "\t"]), st.booleans())
def test_values_and_positions_agree_with_the_standard_parser(value, indent, ensure_ascii):
    value = [value, "a\\u00e9 é😀\n"]
    text = f" {json.dumps(value, indent=indent, ensure_ascii=ensure_ascii)}\r\n"
    assert plain(text, parse_json(text, "a.json")) == value


def test_a_skipped_member_has_a_place_and_no_value():
    root = parse_json('{"a": {"big": [1, {}], "b": "c"}}', "a.json", {"big"})
    big = root.get("a", "big")
    assert (big.value, big.span.start, big.span.end) == (None, 14, 21)
    assert (root.get("a", "b").string, root.get("a", "b", "absent").value) == ("c", None)


@pytest.mark.parametrize(
    "text", ["", "[1,]", "[1 2]", '{"a":1,}', "{1:2}", '{"a"}', '["a', "[", "[] x", '{"big": [}']
)
def test_invalid_json_is_refused(text):
    with pytest.raises(InputError, match=r"a\.json is cut off or not valid JSON"):
        parse_json(text, "a.json", {"big"})


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nested"):
        parse_json("[" * 999, "a.json")
