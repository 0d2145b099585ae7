import contextlib
import gzip
import json
import os
import random
from dataclasses import fields

import pytest

from nbcore.errors import InputError
from nbcore.reading import Options, ReadOptions, account_of, limits, sources_at


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n\n,,\n", "is empty"),
        (b"\xef\xbb\xbf", "is empty"),
        (b"label,text\n", "a header but no rows"),
        (b"text,label\n,X\n,X\n,Y\n", "no column holds texts"),
        (b"%PDF-1.7\n1 0 obj\n", "is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "is an image"),
        (b"<!DOCTYPE html>\n<p>Not found", "is a web page"),
        (bytes(range(256)), "doesn't look like text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (gzip.compress(b"X\ta\n" * 99, mtime=0)[:-9], "damaged or was cut short"),
        (b'[{"text": "a"},\n {"text": "b"},]', "Line [12] is not valid JSON: there is a comma after the last item"),
        (b'{"text": "a"}\n{"text": "b"', "Line 2 is not valid JSON: it stops too soon"),
        (b'// saved today\n[{"text": "a"}]', "comments"),
        (b"[]", "no records"),
        (b"[" * 200_000, "nested over the limit of 100"),
        (b'{"text": "a"}\n' + b'{"a":' * 101, "nested over the limit of 100"),
        (b"@relation r\n@attribute a string\n@data\n'open\n", "Line 4"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_each_refusal_is_one_plain_line(read, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_truncated_workbooks_and_word_documents(read, workbook, zipped):
    with pytest.raises(InputError, match="cut short"):
        read(workbook({"Data": [["X", "a"]]})[:-300], "data.xlsx")
    with pytest.raises(InputError, match="a document that can't be read as a table"):
        read(zipped({"[Content_Types].xml": "", "word/document.xml": ""}))


def test_size_is_limited_after_unpacking(read, zipped, workbook, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    big = b"X\ta\n" * 25_001
    halves = {"a.gz": gzip.compress(big[:60_000]), "b.gz": gzip.compress(big[:60_000])}
    for content in (big, gzip.compress(big), zipped({"a": big}), zipped(halves), workbook({"A": [["X", "a"]] * 3000})):
        with pytest.raises(InputError, match="MB, unpacked"):
            read(content)


def test_rows_are_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    assert len(read("label,text\n" + "X,a b\n" * 100).texts) == 100
    for content in ("X,a b\n" * 101, '{"text": "a"}\n' * 500, "__label__a b\n" * 500):
        with pytest.raises(InputError, match="limit of 100 rows"):
            read(content)


@pytest.mark.parametrize("header", ["", "label\ttext\n"])
def test_classes_are_limited(read, header):
    rows = [f"c{n}\tthe text of row {n}\n" for n in range(1001)]
    assert len(set(read(header + "".join(rows[:1000])).labels)) == 1000
    with pytest.raises(InputError, match="1,001 different labels"):
        read(header + "".join(rows))


def test_brackets_in_strings_are_not_nesting_and_100_deep_is_allowed(read):
    deep = "[" * 98 + "]" * 98
    assert read(f'[{{"text": "a \\" {"[" * 500}", "label": "X", "more": {deep}}}]').labels == ["X"]


@pytest.mark.parametrize(
    "options", [{"colour": 1}, {"header": "yes"}, {"separator": "ab"}, {"label_column": -1}, {"text_columns": []}]
)
def test_bad_options(options):
    with pytest.raises(InputError, match="reading option"):
        ReadOptions.from_json(options)


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "a\0b", "utf-16", "unicode_escape", "undefined"])
def test_bad_encodings(read, encoding):
    with pytest.raises(InputError, match="can't be read as"):
        read("X\ta\\ud800\n", encoding=encoding)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Can't open"):
        sources_at(tmp_path / "nothing.csv")


SEEDS = [
    b'Title\n\nid,text,label\n1,"a ""b"",\nc",X\n2,d e,Y\n3,f,X\nTotal,,3\n',
    b'X\t"hi\nY\tbye"\nX\tok\n',
    b"sep=;\n'a';'b c'\n'd';'e;f'\n",
    b"one line\nand, another\n",
    b'[{"text": "a b", "cats": {"x": 1, "y": 0}, "m": {"k": [1, 2]}}, ["c", "d"], 3, null]',
    b'{"a": {"0": "x", "1": "y"}, "b": {"0": [], "1": {}}}',
    b'{"columns": ["a"], "data": [["b"]], "intents": [{"tag": "t", "patterns": ["p", {"text": "q"}]}]}',
    b'{"text": "a", "label": ["x", "y"]}\n{"text": "b\\ud83d"}\n',
    b"__label__a __label__b c d\n__label__b e\n",
    b"@relation r\n@attribute t string\n@attribute c {a,'b c'}\n@data\n'x\\'y',a\n{0 z}\n",
]
PIECES = [
    *(bytes([byte]) for byte in b"\"'\t,;|\n\r\\ {}[]:#%0?\0\xff"),
    b"text",
    b"label",
    b'""',
    b"\xc2\xb2",
    b"1e999",
]
OPTIONS = [{}] * 8 + [{"header": True}, {"header": False}, {"labelled": False}, {"label_column": 0}, {"quote": "'"}]
OPTIONS += [{"text_columns": (1, 0)}, {"encoding": "utf-8"}, *({"separator": each} for each in ["", *" ,\\\0]"])]


def test_fuzzed_files_end_in_a_result_or_our_own_error(read, zipped, workbook):
    """Set FUZZ_RUNS for a longer run."""
    rng = random.Random(0)
    packed = [zipped({"a/1": "x", "b/2": "y"}), gzip.compress(SEEDS[0]), workbook({"A": [["X", "a"]]})]

    def mutated():
        content = bytearray(rng.choice(SEEDS * 3 + packed))
        for _ in range(rng.randrange(6)):
            at = rng.randrange(len(content) + 1)
            piece = rng.choice([b"", rng.choice(PIECES), content[rng.randrange(at + 1) : at][:40]])
            content[at : at + rng.choice([0, 1, len(piece), 12, 999])] = piece
        return bytes(content)

    results = 0
    for _ in range(int(os.environ.get("FUZZ_RUNS", "2000"))):
        names = rng.choice([["data"]] * 6 + [["a.json"], ["a.csv"], ["a.csv", "b.csv"], ["a", "b"], ["a/1", "b/c/2"]])
        with contextlib.suppress(InputError):
            dataset = read({name: mutated() for name in names}, **rng.choice(OPTIONS))
            account = account_of(dataset)
            json.dumps([account, dataset.texts], ensure_ascii=False, allow_nan=False).encode()
            [file] = account["files"]
            assert file["rows"] == len(dataset.texts) + sum(skip["count"] for skip in file["skipped"])
            results += 1
    assert results > 500


def test_the_page_is_offered_exactly_the_options_that_are_accepted():
    assert list(Options.__annotations__) == [option.name for option in fields(ReadOptions)]
