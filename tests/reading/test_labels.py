"""Cells with several labels, and labels that no person gave."""

import csv
import io
import json
from collections import Counter

import pytest

import nbcore

CLASSES = ["Cards", "Cash", "Top up"] * 3


def file_of(labels):
    out = io.StringIO()
    csv.writer(out).writerows([("text", "label"), *((f"some words number {n}", each) for n, each in enumerate(labels))])
    return out.getvalue()


@pytest.mark.parametrize(
    "pattern",
    [
        *(
            f"{{}}{joiner}{{}}"
            for joiner in [";", "; ", ",", ", ", "|", " | ", "/", " + ", " & ", " and ", "#", ";#", "、", "\n"]
        ),
        *[
            '["{}", "{}"]',
            "['{}' '{}']",
            "('{}', '{}')",
            'c("{}", "{}")',
            "[{}, {}]",
            "{{{},{}}}",
            '{{"choices": ["{}", "{}"]}}',
        ],
    ],
)
def test_the_first_of_several_labels_is_taken(read, pattern):
    data = read(file_of([*CLASSES, pattern.format("Top up", "cards"), pattern.format("Cash", "Cards")]))
    assert data.labels == [*CLASSES, "Top up", "Cash"]
    assert data.notes[0].startswith("2 rows had more than one label, such as “")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["a|b", "b|c", "c|a"], ["a", "b", "c"]),
        (["bug", "bug; urgent", "idea; later", "idea;"], ["bug", "bug", "idea", "idea"]),
        (["bug", "idea", "bug, urgent", "idea, urgent"], ["bug", "idea", "bug", "idea"]),
        (["red", "blue", "red blue", "blue red"], ["red", "blue", "red", "blue"]),
        (["1", "2", "27", "27,1", "2,27"], ["1", "2", "27", "27", "2"]),
        (['["caf\\u00e9"]', "[]", '["a, b", "c"]'], ["café", None, "a, b"]),
    ],
)
def test_other_lists(read, cells, labels):
    assert read(file_of(cells * 3)).labels == labels * 3


@pytest.mark.parametrize(
    "names",
    [
        ["Payday loan", "Payday loan, title loan, or personal loan", "Mortgage"],
        ["ARTS", "ARTS & CULTURE", "STYLE", "STYLE & BEAUTY"],
        ["positive", "very positive", "negative", "very negative"],
        ["science/technology", "travel"],
        ["Hardware;Printer", "Hardware;Screen", "Software;Printer"],
        ["Billing", "Billing > Refund", "Tech > Login"],
        ["food", "safety", "food-safety", "cast-iron", "sous-vide"],
        ["1", "1,5", "2", "2,5", "5"],
        ["1", "1.5", "5"],
        ["Credit", "Card", "Credit Card"],
        ["Research", "Development", "Research & Development"],
        ["N", "A", "N/A"] + ["N", "A"] * 3,
        ["1", "2", "1-2"] + ["1", "2"] * 3,
        ["Hardware", "Hardware|Printer", "Software|Mail", "Software|VPN"],
    ],
)
def test_names_that_only_look_like_lists_stay_whole(read, names):
    assert read(file_of(names * 3)).labels == names * 3


def test_lists_that_are_all_different_are_still_the_labels(read):
    data = read(file_of([f"t{n % 7}|t{n % 53}|t{n % 900}" for n in range(3000)]))
    assert data.labels == [f"t{n % 7}" for n in range(3000)]


def test_lists_can_be_kept_as_classes(read):
    assert read(file_of([*CLASSES, "Cash; Cards"]), split_labels=False).labels[-1] == "Cash; Cards"


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_our_own_export_keeps_cells_whole_and_gives_back_only_peoples_labels(tmp_path, ending):
    given = [*CLASSES, "Cash; Cards", "", ""]
    (path := tmp_path / "tickets.csv").write_text(file_of(given), newline="")
    model = nbcore.train(["some words", "number", "words"], CLASSES[:3])
    for again in range(2):
        nbcore.classify_file(model, path, path := tmp_path / f"labelled-{again}.{ending}")
        data = nbcore.read(path)
        assert data.labels == [*CLASSES, "Cash", None, None]
        assert "2 rows had a label that was predicted" in " ".join(data.readings[0].notes)
        assert "Cash; Cards" in data.table.columns[1]
        assert None not in nbcore.read(path, confirmed_only=False).labels


@pytest.mark.parametrize("names", ["text,label,source", "text,team,source", "source,text,label"])
def test_predictions_are_known_after_columns_were_moved_or_renamed(read, names):
    rows = [{"text": f"some words {n}", "source": "predicted" if n > 3 else "given"} for n in range(6)]
    lines = [",".join(row.get(name, "ab"[n % 2]) for name in names.split(",")) for n, row in enumerate(rows)]
    assert read("\n".join([names, *lines])).labels == [*"abab", None, None]


def test_reviewed_labels_in_our_export_count_in_a_second_file(tmp_path):
    (training := tmp_path / "jan.csv").write_text("Body,Team\nred rose,a\nblue sky,b\npink,a\n")
    export = "Body,Team,label,confidence,source\nred hat,a,a,,given\nblue hat,,a,,reviewed\nblue sea,,b,0.9,predicted\n"
    (again := tmp_path / "feb-labelled.csv").write_text(export)
    data = nbcore.read(training)
    model = nbcore.train(data.texts, data.labels)
    assert nbcore.read(again, like=model).labels == ["a", "a", None]
    done = nbcore.classify_file(model, again, tmp_path / "out.csv")
    assert (done.given, done.predicted) == (2, 1)


def test_a_class_of_the_model_is_never_split_in_a_second_file(tmp_path, client):
    content = file_of([*CLASSES, "Cash; Cards"])
    (path := tmp_path / "rows.csv").write_text(content, newline="")
    data = nbcore.read(path, split_labels=False)
    model = nbcore.train(data.texts, data.labels)
    assert nbcore.read(path, like=model).labels == data.labels
    nbcore.classify_file(model, path, tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text().splitlines()[-1])["label (2)"] == "Cash; Cards"
    work = {"training": client.data(content, split_labels=False), "test": client.data(content + "\n")}
    assert len(client.ask("data.account", work, slot="test")["classes"]) == 4


def records(answers, labels):
    rows = [
        {"text": f"words number {n}", "label": label, "answer": answer}
        for n, (answer, label) in enumerate(zip(answers, labels, strict=True))
    ]
    return "\n".join(map(json.dumps, rows))


def test_labels_that_were_rejected_or_passed_over_are_not_trained_on(read):
    assert read(records(["accept", "reject", "ignore", "accept"] * 2, "aabb" * 2)).labels == ["a", None, None, "b"] * 2


def test_with_one_label_on_offer_the_answer_is_the_class(read):
    labels = read(records(["accept", "reject", "ignore"] * 3, "a" * 9)).labels
    assert Counter(labels) == {"accept": 3, "reject": 3, None: 3}


def test_a_rejected_claim_keeps_its_category(read):
    rows = "".join(f"claim number {n},{'ab'[n % 2]},{['accepted', 'rejected'][n % 3 > 0]}\n" for n in range(9))
    assert None not in read("text,category,status\n" + rows).labels
