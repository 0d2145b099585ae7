from collections import deque

from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore.reading.formats.splitting import Dialect, split_carefully, split_quickly

CELLS = st.sampled_from(["", "a", "X", '"a"', '""', '""""', '"a,\tb"', '"a\nb"', '"a ""b"""', '"', 'a"', '"a', '"a"b'])


@settings(max_examples=600)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3), st.sampled_from(",\t"), st.booleans())
def test_the_quick_way_agrees_with_the_careful_way_or_declines(rows, separator, trusted):
    chunk = "\n".join(map(separator.join, rows))
    dialect = Dialect(separator, width=2, trusted=trusted, labels=frozenset("X"))
    if quick := split_quickly(chunk, dialect, 2):
        columns, heights = quick
        careful = [(cells, height) for cells, height, _ in split_carefully(deque(chunk.split("\n")), iter(()), dialect)]
        assert list(zip(map(list, zip(*columns, strict=True)), heights, strict=True)) == careful


def test_the_quick_way_takes_ordinary_csv():
    chunk = 'X,"a, ""b""\nc"\nY,d\n'
    assert split_quickly(chunk, Dialect(",", trusted=True), 2) == ([["X", "Y"], ['a, "b"\nc', "d"]], [2, 1])
