import tomllib

from hypothesis import given
from hypothesis import strategies as st

from vj.files.lines import line_of

# Each has a number that no other piece has, in place of its @.
PIECES = [
    "[[cue]]",
    '  [[ "cue" ]]  # [[cue]]',
    "[[cue]]\n[[cue.part]]",
    "[[cue]]\n[cue.set]",
    "[t@.'a.b']",
    "k@ = @",
    'k@ . "a = [b" = @ # "',
    'k@ = """\n[[cue]]\n\\"""k = 1""""',
    "k@ = '''\n# ]'\n'''",
    "k@ = [\n  '],', # [\n\n  [1,\n 2], { a = '}', b = 1 },\n  @,\n]",
    "k@ = 1979-05-27 07:32:00",
    "# k = [",
    "",
]


def numbers(data, keys=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers(value, (*keys, key))
    elif isinstance(data, int) and data >= 100:
        yield keys, data


@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=20))
def test_any_key_is_found_on_the_line_that_holds_its_value(pieces):
    text = "\n".join(piece.replace("@", str(n)) for n, piece in enumerate([*pieces, "k@ = @"], 100))
    for keys, number in numbers(tomllib.loads(text)):
        line = text.split("\n")[line_of(text, keys) - 1]
        assert f"= {number}" in line or line == f"  {number},"


def test_a_missing_key_is_on_the_line_of_its_table():
    assert [line_of("\n[[a]]\nb = 1\n[[a]]\n", keys) for keys in (("a", 1, "b"), ("c",), ())] == [
        4,
        None,
        None,
    ]
