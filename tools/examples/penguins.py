"""The Palmer penguins: four measurements of 344 birds, with each one's island and sex, labelled with the species."""

import json
from collections.abc import Iterator
from pathlib import Path

from tools.examples.example import TableExample

NUMBERS = ("Beak Length (mm)", "Beak Depth (mm)", "Flipper Length (mm)", "Body Mass (g)")
SEXES = {"FEMALE": "Female", "MALE": "Male"}  # an unknown one is null, or once "."


def rows(node_modules: Path) -> Iterator[list[object]]:
    for bird in json.loads((node_modules / "vega-datasets/data/penguins.json").read_bytes()):
        yield [bird["Species"], bird["Island"], SEXES.get(bird["Sex"]), *(bird[name] for name in NUMBERS)]


def written(*values: object) -> str:
    return "; ".join(f"{name} = {value}" for name, value in zip(("Island", "Sex", *NUMBERS), values, strict=True))


EXAMPLE = TableExample(
    id="penguins",
    title="Palmer penguins",
    question="Which species is this penguin?",
    label_column="Species",
    category_columns=("Island", "Sex"),
    number_columns=NUMBERS,
    credit="Palmer penguins: Kristen Gorman and Palmer Station Antarctica LTER, via Allison Horst and vega-datasets",
    licence="CC0 1.0",
    source="https://github.com/allisonhorst/palmerpenguins",
    samples=(
        written("Dream", "Female", 44, 18, 194, 3700),
        written("Biscoe", "Male", 49.5, 15.6, 221, 5400),
        written("Torgersen", "Female", 37.5, 17.5, 187, 3350),
        written("", "", 45, 16.8, 205, ""),
    ),
    rows=rows,
)
