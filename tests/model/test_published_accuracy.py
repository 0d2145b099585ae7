import gzip

import pytest

import nbcore


@pytest.mark.parametrize(
    ("name", "ngrams", "published"),
    [
        ("rt-s.tsv", "1", 77.9),
        ("rt-s.tsv", "1-2", 79.0),
        ("subj.tsv", "1", 92.6),
        ("subj.tsv", "1-2", 93.6),
        ("rt-2k.tsv.gz", "1", 83.45),
        ("rt-2k.tsv.gz", "1-2", 85.85),
    ],
)
def test_the_figures_of_wang_and_manning(corpora, name, ngrams, published):
    content = (corpora / name).read_bytes()
    lines = (gzip.decompress(content) if name.endswith(".gz") else content).decode().rstrip("\n").split("\n")
    labels, texts = zip(*(line.split("\t", 1) for line in lines), strict=True)
    result = nbcore.evaluate(texts, labels, folds=10, tokens="spaces", variant="binary", ngrams=ngrams)
    # Their folds are not ours, which moves a figure by up to a point.
    assert 100 * result.accuracy == pytest.approx(published, abs=1)
