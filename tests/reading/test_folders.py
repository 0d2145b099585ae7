import json

import pytest

from nbcore.errors import InputError
from nbcore.reading import account_of

WORDS = ["card", "invoice", "refund", "login", "crash", "photo", "screen"]


def sentence(number):
    return f"the {WORDS[number % 7]} of order {number} is wrong"


def texts(sizes):
    """So many text files in each folder."""
    return {f"{folder}/{n}.txt": sentence(n) for folder, size in sizes.items() for n in range(size)}


def records(folders, size, **more):
    return {
        f"{folder}/{n}.json": json.dumps({"id": n, "body": sentence(n), **more}, indent=1)
        for folder in folders
        for n in range(size)
    }


@pytest.fixture
def classes(read):
    def classes(files, **options):
        labels = read(files, **options).labels
        return {label: labels.count(label) for label in labels}

    return classes


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ({"billing": 2, "billing/2023": 30, "tech": 5}, {"billing": 32, "tech": 5}),
        ({"billing/cards": 20, "billing/cash/old": 20, "tech": 3}, {"billing": 40, "tech": 3}),
        ({"1": 10, "1/old": 25, "2": 10, "2/new": 5}, {"1": 35, "2": 15}),
        ({"valid/2023": 3, "valid/2024": 3, "not valid/2023": 3}, {"valid": 6, "not valid": 3}),
        ({"train/pos": 3, "train/neg": 2, "test/pos": 1, "test/neg": 1}, {"pos": 4, "neg": 3}),
        ({"train/0": 3, "train/1": 2, "test/0": 1}, {"0": 4, "1": 2}),
        ({"dev/0": 3, "dev/1": 2, "test/0": 2}, {"0": 5, "1": 2}),
        ({"train/pos": 3, "test/neg": 2, "holdout/pos": 2}, {"pos": 5, "neg": 2}),
        ({"part1/pos": 3, "part1/neg": 2, "part2/pos": 2}, {"pos": 5, "neg": 2}),
        ({"data/pos": 5, "data/neg": 5, "docs": 1}, {"pos": 5, "neg": 5}),
        ({"train": 30, "test": 20}, {None: 50}),
        ({f"ticket{n}": 1 for n in range(30)}, {None: 30}),
        (dict.fromkeys("abcdefghijkl", 1), dict.fromkeys("abcdefghijkl", 1)),
    ],
    ids=str,
)
def test_the_class_folders_are_found(classes, sizes, expected):
    assert classes(texts(sizes)) == expected


@pytest.mark.parametrize(
    "names", [("valid", "not valid"), ("test", "control"), ("dev", "ops"), ("training", "billing")], ids=str
)
def test_classes_may_be_named_like_splits(classes, names):
    lines = "\n".join(map(sentence, range(6)))
    expected = dict.fromkeys(names, 6)
    assert classes(texts(expected)) == expected
    assert classes({f"{name}.txt": lines for name in names}) == expected
    assert classes({f"{name}.csv": f"text\n{lines}" for name in names}) == expected
    assert classes(records(names, 6)) == expected


@pytest.mark.parametrize(("extension", "header"), [("txt", ""), ("csv", "text\n")])
def test_a_file_for_each_class_inside_train_and_test(classes, extension, header):
    lines = header + "\n".join(map(sentence, range(6)))
    files = {f"{part}/{label}.{extension}": lines for part in ("train", "test") for label in ("pos", "neg")}
    assert classes(files) == {"pos": 12, "neg": 12}


def test_tables_without_labels_take_those_of_their_folders(classes):
    table = "text\n" + "\n".join(map(sentence, range(6)))
    assert classes(dict.fromkeys(["pos/a.csv", "pos/b.csv", "neg/a.csv"], table)) == {"pos": 12, "neg": 6}


def test_a_large_list_of_the_files_does_not_displace_them(read):
    files = texts({"pos": 20, "neg": 20})
    index = "".join(f"{name},{name[:3]},{'f' * 40}{at}\n" for at, name in enumerate(files))
    dataset = read(files | {"index.csv": f"file,label,hash\n{index}"})
    assert (len(dataset.texts), dataset.texts[0]) == (40, sentence(0))
    assert "“index.csv”" in dataset.readings[0].notes[0]


def test_every_file_is_read_or_named(read):
    others = {"notes.txt": "about", "pos/a.png": "x", "pos/blob": bytes(range(256))}
    dataset = read(texts({"pos": 5, "neg": 5}) | others)
    assert len(dataset.texts) == 10
    assert dataset.readings[0].notes == ["3 files did not look like part of the data: “a.png”, “notes.txt” and “blob”."]
    assert len(read(texts({"mail": 10, "mail/old": 30})).texts) == 40


@pytest.mark.parametrize(
    "more", [{}, {"tags": ["a", "b"]}, {"replies": [{"by": "Ann"}, {"by": "Bo"}], "state": "open"}]
)
def test_a_json_file_for_each_document(read, more):
    dataset = read(records(["billing", "tech"], 150, **more))
    assert dataset.labels == ["billing"] * 150 + ["tech"] * 150
    assert dataset.texts[:3] == [sentence(0), sentence(1), sentence(10)]
    assert account_of(dataset)["files"][0]["rows"] == 300


@pytest.mark.parametrize("folder", ["all", "batch{}", "{0}train{0}"])
def test_without_class_folders_a_key_is_the_label(classes, folder):
    files = {
        f"{folder.format(n % 3)}/{n}.json": json.dumps({"text": sentence(n), "team": "ab"[n % 2]}) for n in range(300)
    }
    assert classes(files) == {"a": 150, "b": 150}


def test_a_key_that_the_folders_repeat_stays_the_label_column(read):
    assert read(records(["a"], 5, label="a") | records(["b"], 5, label="b")).label_name == "label"


def test_a_broken_json_document_is_named(read):
    dataset = read(records(["billing", "tech"], 4) | {"billing/00.json": '{"body": "cut'})
    assert dataset.labels == ["billing"] * 4 + ["tech"] * 4
    assert "“00.json”" in dataset.readings[0].notes[0]


def test_json_tables_are_not_taken_for_documents(classes):
    rows = [{"text": sentence(n), "label": "ab"[n % 2]} for n in range(6)]
    columns = {key: dict(enumerate(row[key] for row in rows)) for key in rows[0]}
    for table in (rows, {"about": "Our tickets", "rows": rows}, columns):
        assert classes({"may.json": json.dumps(table), "june.json": json.dumps(table)}) == {"a": 6, "b": 6}
    with pytest.raises(InputError, match="more than 200 tables"):
        classes({f"{n}.json": json.dumps(rows) for n in range(201)})


@pytest.mark.parametrize("odd", ["cp1252", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("place", [0, 150])
def test_one_file_in_another_encoding_spoils_no_other(read, odd, place):
    text = "Die Größe ist für mich zu groß"
    files = {f"{'ab'[n >= 125]}/{n:03}.txt": text.encode(odd if n == place else "utf-8") for n in range(250)}
    assert read(files).texts == [text] * 250
