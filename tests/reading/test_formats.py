import gzip
import io
import json
import struct
import tarfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore.progress import finish
from nbcore.reading import read_sources, sources_at

ROWS = [("neg", "a dull film"), ("neg", "far too long"), ("pos", "a fine film"), ("pos", "loved it all")]
RECORDS = [{"text": text, "label": label} for label, text in ROWS]
LABELS, TEXTS = map(list, zip(*ROWS, strict=True))
TSV = "".join(f"{label}\t{text}\n" for label, text in ROWS)
FOLDER = {f"{label}/{n}.txt": text for n, (label, text) in enumerate(ROWS)}
BY_CLASS = {"neg": TEXTS[:2], "pos": TEXTS[2:]}


@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        ROWS,
        [["text", "label"], *zip(TEXTS, LABELS, strict=True)],
        {"name": "films", "tags": ["a", "b"], "data": {"items": RECORDS}},
        {"test": RECORDS[:1] * 20, "train": RECORDS},
        {"rows": [{"row_idx": n, "row": record, "truncated_cells": []} for n, record in enumerate(RECORDS)]},
        {"text": TEXTS, "label": LABELS},
        {"text": dict(enumerate(TEXTS)), "label": dict(enumerate(LABELS))},
        {"columns": ["label", "text"], "index": [0, 1, 2, 3], "data": ROWS},
        dict(enumerate(RECORDS)),
        BY_CLASS,
        dict(zip(TEXTS, LABELS, strict=True)),
        {"intents": [{"tag": tag, "patterns": texts, "responses": ["Thanks"]} for tag, texts in BY_CLASS.items()]},
        [[text, {"cats": {"pos": label == "pos", "neg": label == "neg"}}] for label, text in ROWS],
        [{"tokens": text.split(), "labels": [label]} for label, text in ROWS],
        [{"text": text, "meta": {"id": n, "category": label}} for n, (label, text) in enumerate(ROWS)],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_shapes(pairs, value, indent):
    assert pairs(json.dumps(value, indent=indent)) == ROWS


@settings(max_examples=100)
@given(st.lists(st.text(min_size=1).map(lambda text: f"a {text} z"), min_size=1, max_size=9), st.booleans())
def test_random_json_reads_back(read, texts, as_lines):
    records = [{"label": "ab"[n % 2], "text": text} for n, text in enumerate(texts)]
    assert read("\n".join(map(json.dumps, records)) if as_lines else json.dumps(records)).texts == texts


def test_json_lines_with_gaps_nulls_and_half_an_emoji(read):
    dataset = read('{"text": "a \\ud83d", "label": 1.0}\n\n{"text": "b", "label": NaN}\r\n{"label": 0, "text": "c"}')
    assert (dataset.texts, dataset.labels) == (["a \ufffd", "b", "c"], ["1", None, "0"])
    assert [dataset.table.line(row) for row in dataset.ids] == [1, 3, 4]


def test_text_that_starts_with_a_bracket_is_not_json(pairs):
    assert pairs("[urgent] call me\tX\n{name} is here\tY\n") == [("X", "[urgent] call me"), ("Y", "{name} is here")]


def test_fasttext_takes_the_first_label_and_says_so(read):
    dataset = read("__label__a __label__b one, two\n\nthree __label__b\n__label__a , four\nfive\n")
    assert (dataset.labels, dataset.texts) == (["a", "b", "a", None], ["one, two", "three", "four", "five"])
    assert dataset.readings[0].notes == ["1 row had more than one label. The first label of each is used."]


def test_arff(pairs):
    content = r"""% a comment
        @RELATION films
        @attribute 'the text' STRING
        @attribute length numeric
        @attribute verdict {'so so', good}
        @data
        'it\'s "fine",\nreally', 3, 'so so'
        "100% \\ good",2,good,{5} % weighted
        unknown,1,?
        {0 'sparse, too', 1 2}
    """
    assert pairs(content) == [
        ("so so", 'it\'s "fine",\nreally'),
        ("good", "100% \\ good"),
        (None, "unknown"),
        ("so so", "sparse, too"),
    ]


def test_a_workbook_keeps_every_cell_with_its_type_and_position(read, workbook):
    rows = [["Report"], [], ["", "When", "Code", "Text", "Label"], ["", date(2024, 5, 1), "007", "a fine film", 1]]
    rows += [[], ["", date(2024, 5, 2), 8, 1984, 0], ["", date(2024, 5, 3), 9.5, "=1+1 is two", None]]
    dataset = read(workbook({"Data": rows}))
    assert (dataset.texts, dataset.labels) == (["a fine film", "1984", "=1+1 is two"], ["1", "0", None])
    assert (dataset.layout.header_row, list(dataset.ids)) == (2, [3, 5, 6])
    assert dataset.table.row(0) == ["Report", "", "", "", ""]
    assert dataset.table.row(3) == ["", date(2024, 5, 1), "007", "a fine film", 1.0]


def test_the_sheet_with_the_data_is_chosen_and_another_can_be(read, pairs, workbook):
    content = workbook({"Notes": [["Please read this first"], ["Made in May"]], "Empty": [], "Films": ROWS})
    assert pairs(content) == ROWS
    assert read(content).table.sheets == ("Notes", "Empty", "Films")
    assert read(content, sheet="Notes").texts == ["Please read this first", "Made in May"]


def test_a_label_merged_over_rows_belongs_to_each(pairs, workbook):
    def merge(sheet):
        sheet.merge_range("A1:A2", "neg")
        sheet.merge_range("A3:A4", "pos")

    assert pairs(workbook({"Films": [[None, text] for text in TEXTS]}, merge)) == ROWS


def test_nested_records_are_kept_for_export(read):
    records = [{"text": "a b", "meta": {"tags": ["x", "y"]}}, {"text": "c d", "meta": {"tags": []}}]
    dataset = read(json.dumps(records))
    assert [dataset.table.records[row] for row in dataset.ids] == records


def test_xls(pairs):
    """The smallest Excel 97 file: a compound file with one stream of BIFF8 records."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, first, size):
        wide = name.encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", wide, len(wide) + 2, kind, 1, -1, -1, child, first, size)

    cells = b"".join(
        record(0x204, struct.pack("<HHHHB", row, column, 0, len(text), 0) + text.encode())
        for row, texts in enumerate(ROWS)
        for column, text in enumerate(texts)
    )
    stream = start(5) + record(0x85, struct.pack("<IHBB", 37, 0, 1, 0) + b"A") + record(0xA)
    stream += start(0x10) + cells + record(0xA)
    header = struct.pack(
        "<8s16x5H6x10i", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    content = header.ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    assert pairs(content + stream.ljust(4096, b"\0")) == ROWS


def test_ods(pairs, zipped):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS)
    body = f'<office:spreadsheet><table:table table:name="Films">{rows}</table:table></office:spreadsheet>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content><office:body>{body}</office:body></office:document-content>",
    }
    assert pairs(zipped(parts)) == ROWS


@pytest.mark.parametrize(
    "files",
    [
        FOLDER,
        {f"a/b/{name}": text for name, text in FOLDER.items()} | {"a/README": "About", "a/b/urls.txt": "x\ny"},
        FOLDER | {"__MACOSX/neg/._0.txt": "\0\5", "neg/.DS_Store": "\0", "pos/Thumbs.db": "\0", "pos/a.png": "\0"},
        {f"{'test' if n < 2 else 'train'}/{name}": text for n, (name, text) in enumerate(FOLDER.items())},
        {f"{label}/fold{n % 2}/{n}": text for n, (label, text) in enumerate(ROWS)},
        {f"{label}.txt": "\n".join(texts) + "\n\n" for label, texts in BY_CLASS.items()} | {"LICENSE": "Free"},
        {f"films.{label}": "\r\n".join(texts) for label, texts in BY_CLASS.items()},
        {f"{label}.csv": "\n".join(["text", *texts]) for label, texts in BY_CLASS.items()},
        {"a.txt": TSV[: TSV.index("pos")], "b.txt": TSV[TSV.index("pos") :], "readme.txt": "About"},
        {"train.tsv": TSV, "test.tsv": "pos\tother\n"},
        {"films.tsv": TSV, "README.md": "About"},
        {"films.tsv.gz": gzip.compress(TSV.encode())},
    ],
)
def test_folders_and_zips(pairs, zipped, files):
    assert pairs({f"root/{name}": content for name, content in files.items()}) == ROWS
    assert pairs(zipped(files), "films.zip") == ROWS


def test_a_gzipped_tar_and_a_gzipped_workbook(pairs, workbook):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        for name, text in FOLDER.items():
            member = tarfile.TarInfo(f"./films/{name}")
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    assert pairs(out.getvalue(), "films.tar.gz") == ROWS
    assert pairs(gzip.compress(workbook({"Films": ROWS}))) == ROWS


def test_a_folder_on_disk(tmp_path, monkeypatch):
    for name, text in FOLDER.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git" / "config").write_text("[core]")
    monkeypatch.chdir(tmp_path)
    for path in (tmp_path, ".", "neg/.."):
        assert finish(read_sources(sources_at(path))).labels == LABELS


def test_each_file_of_a_folder_has_its_own_encoding(read):
    text = "Die Größe ist für mich zu groß"
    files = {"a/1": text.encode("cp1252"), "a/2": text.encode(), "b/1": text.encode("utf-16"), "b/2": "plain"}
    assert read(files).texts == [text, text, text, "plain"]


def test_one_part_of_a_folder_can_be_chosen(read):
    files = {f"{part}/{name}": f"{part} {text}" for part in ("train", "test") for name, text in FOLDER.items()}
    files["train/unsup/9.txt"] = "no label"
    assert len(read(files).texts) == 9
    assert read(files, sheet="train").labels == [*LABELS, None]


def test_numbered_files_are_documents_without_labels(pairs):
    files = {f"mail{n}.txt": f"Dear Ann,\nletter {n}" for n in range(3)}
    assert pairs(files) == [(None, text) for text in files.values()]
    assert pairs(files, documents="lines")[:2] == [("mail0", "Dear Ann,"), ("mail0", "letter 0")]


def test_an_annotation_wrapped_in_lists_is_the_label(pairs):
    rows = [("good" if n % 2 else "bad", f"the film number {n}") for n in range(20)]
    tasks = [
        {"annotations": [{"id": n, "result": [{"value": {"choices": [label]}}]}], "data": {"text": text}}
        for n, (label, text) in enumerate(rows)
    ]
    assert pairs(json.dumps(tasks)) == rows


def test_listed_paragraphs_are_joined_and_their_keys_yield_to_the_records_own(pairs):
    records = [
        {"queue": label, "parts": [{"text": word, "type": "xy"[n % 2]} for word in text.split(" ", 1)]}
        for n, (label, text) in enumerate(ROWS)
    ]
    assert pairs(json.dumps(records)) == [(label, text.replace(" ", "\n", 1)) for label, text in ROWS]


def test_a_list_of_marks_gives_the_marked_position(read):
    records = [{"text": f"some words {n}", "label": [int(at == n % 3) for at in range(3)]} for n in range(6)]
    assert read(json.dumps(records)).labels == list("012012")
