import gzip

import pytest

import nbcore
from benchmarks import corpora
from benchmarks.documents import Documents
from benchmarks.files import in_every_format, write_csv
from benchmarks.report import lead
from benchmarks.timing import Run, best

SOURCE = Documents(["fruit", "tool"], ['ripe pear, "café" plum ' * 60, "blunt saw and hammer " * 60])


def test_a_folder_gives_split_and_whole_corpora(tmp_path):
    (tmp_path / "whole.tsv.gz").write_bytes(gzip.compress(b"".join(b"a\ttext %d\n" % n for n in range(7))))
    (tmp_path / "two-parts.train.tsv").write_bytes("a\tone\u2028two\tthree\r\n".encode())
    (tmp_path / "two-parts.test.tsv").write_bytes(b"b\tfour\n")
    parts, whole = corpora.in_folder(tmp_path, [])
    assert parts == corpora.Corpus("two-parts", Documents(["a"], ["one\u2028two\tthree"]), Documents(["b"], ["four"]))
    assert whole.test.texts == ["text 0", "text 5"]
    assert len(whole.train.texts) == 5
    assert [corpus.name for corpus in corpora.in_folder(tmp_path, ["two"])] == ["two-parts"]
    with pytest.raises(SystemExit, match="no corpus called three"):
        list(corpora.in_folder(tmp_path, ["three"]))


def test_generated_documents_are_seeded_passages_of_their_class():
    rows = list(SOURCE.generated(50))
    assert rows == list(SOURCE.generated(50)) != list(SOURCE.generated(50, seed=1))
    sources = dict(SOURCE.rows())
    assert all(f" {text} " in f" {sources[label]}" and 480 < len(text) <= 500 for label, text in rows)


def test_every_format_holds_the_same_documents(tmp_path):
    documents = Documents.of(SOURCE.generated(30))
    for title, path in in_every_format(documents, tmp_path).items():
        data = nbcore.read(path)
        assert sorted(zip(data.labels, data.texts, strict=True)) == sorted(documents.rows()), title


def test_a_file_stops_short_of_its_limit(tmp_path):
    count = write_csv(path := tmp_path / "cut.csv", SOURCE.generated(1000), most_bytes=5000)
    assert 4400 < path.stat().st_size <= 5000
    assert len(path.read_bytes().splitlines()) == count + 1


@pytest.mark.parametrize(("seconds", "expected"), [([0.3, 0.1, 0.2, 0.01], 0.1), ([5, 1], 5)])
def test_only_short_runs_are_repeated(seconds, expected):
    assert best(map(Run, seconds).__next__).seconds == expected


def test_the_lead_is_over_the_fastest_peer():
    assert lead(Run(2), Run(10), Run(1)) == 0.5


def test_every_class_of_an_example_is_both_trained_and_tested():
    for corpus in corpora.examples([]):
        assert set(corpus.train.labels) == set(corpus.test.labels), corpus.name
