"""The example corpora, made at build time from pinned npm packages. Equal packages give equal bytes."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tools.examples import eras, language, penguins, people, sentiment, spam, tennis
from tools.examples.classroom import is_fit
from tools.examples.example import Description, Example, Row, TableExample, one_line, shuffled

EXAMPLES = (people.EXAMPLE, spam.EXAMPLE, sentiment.EXAMPLE, eras.EXAMPLE, language.EXAMPLE)
TABLES = (tennis.EXAMPLE, penguins.EXAMPLE)


def build_examples(node_modules: Path, out: Path) -> list[dict[str, Any]]:
    """Write each example into `out` as a CSV file, and describe them for the page, the landing example first."""
    out.mkdir(parents=True, exist_ok=True)
    texts = [
        write(example, (example.label_column, example.text_column), chosen_rows(example, node_modules), out)
        for example in EXAMPLES
    ]
    return [*texts, *(write_table(table, node_modules, out) for table in TABLES)]


def chosen_rows(example: Example, node_modules: Path) -> list[Row]:
    """Distinct rows that are fit to show, with the classes mixed, and no class past the example's limit."""
    rows = {Row(label, one_line(text)) for label, text in example.rows(node_modules)}
    labels_of = Counter(row.text for row in rows)
    kept: dict[str, list[Row]] = {}
    for row in shuffled(rows):
        of_class = kept.setdefault(row.label, [])
        if len(of_class) != example.per_class and labels_of[row.text] == 1 and is_fit(row.text):
            of_class.append(row)
    # Each class is spread evenly through the file, so that a small one doesn't trail at its end.
    places = {row: (index + 0.5) / len(group) for group in kept.values() for index, row in enumerate(group)}
    return sorted(places, key=places.__getitem__)


def write_table(table: TableExample, node_modules: Path, out: Path) -> dict[str, Any]:
    """Its description has the columns' roles as reading options, so that none is guessed."""
    label, categories, numbers = table.label_column, table.category_columns, table.number_columns
    options = {"header": True, "label_column": label, "category_columns": categories, "number_columns": numbers}
    return write(table, (label, *categories, *numbers), list(table.rows(node_modules)), out) | {"options": options}


def write(example: Description, header: Sequence[str], rows: Sequence[Sequence[object]], out: Path) -> dict[str, Any]:
    name = f"{example.id}.csv"
    with (out / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
    return {
        "id": example.id,
        "title": example.title,
        "question": example.question,
        "file": name,
        "credit": example.credit,
        "licence": example.licence,
        "source": example.source,
        "samples": list(example.samples),
        "documents": len(rows),
        "classes": len({label for label, *_ in rows}),
        **({"settings": dict(example.settings)} if example.settings else {}),
    }
