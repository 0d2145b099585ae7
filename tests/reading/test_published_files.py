"""Files as their authors published them. Their licences keep them out of the repository."""

import json
from collections import Counter
from pathlib import Path

import pytest

from nbcore.progress import finish
from nbcore.reading import read_sources, sources_at

FILES = Path(__file__).parents[3] / "shared" / "data" / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8")) if FILES.is_dir() else {}


@pytest.mark.skipif(not EXPECTED, reason="../shared/data/files is absent")
@pytest.mark.parametrize("name", EXPECTED or ["none"])
def test_reads_as_expected_with_no_options(name):
    expected, dataset = EXPECTED[name], finish(read_sources(sources_at(FILES / name)))
    sizes = Counter(dataset.labels)
    assert (len(dataset.texts), len(sizes)) == (expected["documents"], expected["classes"])
    assert sizes == expected.get("class_counts", sizes)
    if expected["format"] in ("delimited", "xlsx", "arff", "json", "jsonl"):
        layout = dataset.layout
        assert expected["text_column"] in (*layout.text_columns, *dataset.text_names)
        assert expected["label_column"] in (layout.label_column, dataset.label_name)
        assert (layout.header_row is not None) == expected.get("header", True)
