import pytest

from nbcore.errors import InputError
from nbcore.reading import Dataset, account_of, apply_edits, combine, flagged


@pytest.fixture
def data(read):
    return read("label,text\nX,a\n\nY,b\nTBD,c\n,d\n")


def rows(dataset):
    return list(zip(dataset.ids, dataset.labels, dataset.texts, strict=True))


def test_row_edits_keep_ids_and_leave_the_original_alone(data):
    before = rows(data)
    edits = [
        {"kind": "remove", "row": 1},
        {"kind": "add", "text": "e", "label": "Z"},
        {"kind": "add", "text": "f", "label": " "},
        {"kind": "remove", "row": -1},
        {"kind": "text", "row": -2, "text": "g"},
        {"kind": "label", "row": 5, "label": "X ", "reviewed": True},
        {"kind": "label", "row": 2, "label": "not a document"},
    ]
    edited = apply_edits(data, edits)
    assert rows(edited) == [(3, "Y", "b"), (4, "TBD", "c"), (5, "X", "d"), (-2, None, "g")]
    assert edited.reviewed == {5}
    assert rows(data) == before


def test_class_edits_apply_in_order(data):
    edits = [
        {"kind": "unlabel", "label": "TBD"},
        {"kind": "leave-out", "label": "Y"},
        {"kind": "rename", "label": "X", "to": "Y"},
    ]
    assert rows(apply_edits(data, edits)) == [(1, "Y", "a"), (4, None, "c"), (5, None, "d")]


def test_an_unknown_edit_is_refused(data):
    with pytest.raises(InputError):
        apply_edits(data, [{"kind": "label", "row": "1"}])


def test_combined_files_share_spellings_and_keep_their_origins(data, read):
    both = combine([data, read("x\te\nZ\tf\n", "more")])
    assert rows(both)[-2:] == [(6, "X", "e"), (7, "Z", "f")]
    reading, row = both.origin(7)
    assert (reading.name, row) == ("more", 1)
    assert both.origin(3) == (both.readings[0], 3)


def test_flags_name_their_rows():
    dataset = Dataset.of(["a", "b", "a", "b", "", "c", "c"], ["X", "X", "X", "Y", "X", "X", None])
    assert {flag["kind"]: flagged(dataset, flag["kind"]) for flag in account_of(dataset)["flags"]} == {
        "conflicts": [1, 3],
        "duplicates": [0, 2, 5, 6],
        "empty": [4],
        "tiny": [3],
    }
