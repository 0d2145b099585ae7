import pytest

from nbcore import InputError

HEAD = "@relation r\n@attribute text string % it's the text\n@attribute class{pos neg}\n@data % rows\n"


@pytest.mark.parametrize(
    "data",
    [
        "'a b',pos\n'c',neg\n%\n% the end, isn't it\n",
        "'a b',pos % first, 'best\nc,neg\t% second\n",
        "'a b' pos\nc   neg\n",
        "'a b'\t\tpos,\n\"c\" , neg {2}\n\x1a",
        "{0 'a b'} % 1 neg\n{0 c 1 neg}, {3}\n",
        "'a\\40b',pos\n'\\u0063',neg\n",
        "a b, pos\nc,neg\n",
    ],
)
def test_arff_rows(pairs, data):
    assert pairs(HEAD + data) == [("pos", "a b"), ("neg", "c")]


def test_a_relational_attribute_is_one_value(pairs):
    bag = "@attribute bag relational\n@attribute x numeric\n@attribute y string\n@end bag\n@data"
    assert pairs(HEAD.replace("@data", bag) + "'?',pos,'1,a\\n2,b'\n") == [("pos", "?")]


@pytest.mark.parametrize("row", ["{0 a, 7 b}", "{0 a, 1", "'a' pos neg", "'a,pos"])
def test_a_broken_arff_row_is_named(read, row):
    with pytest.raises(InputError, match="Line 5"):
        read(HEAD + row)


def test_a_mark_inside_a_word_is_text(pairs):
    assert pairs("__label__a my__label__b here\n__label__b x\n") == [("a", "my__label__b here"), ("b", "x")]


@pytest.mark.parametrize("separator", ",\t;")
@pytest.mark.parametrize("header", [[], [("label", "text")]])
@pytest.mark.parametrize("step", [1, -1])
def test_a_table_that_mentions_the_mark_is_a_table(pairs, separator, header, step):
    rows = [("bug", "__label__x fails on __label__y"), ("help", "how do I use __label__z")] * 3
    assert pairs("".join(separator.join(row[::step]) + "\n" for row in header + rows)) == rows


def test_labels_after_a_tab_or_a_text_with_commas(pairs):
    assert pairs("one, two\t__label__a\nthree, four __label__b\n") == [("a", "one, two"), ("b", "three, four")]
