"""Picking one table out of several: a workbook's sheets, the lists in a JSON file, or the files in an archive."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.layout.columns import guess_layout
from nbcore.reading.layout.profiles import profile_of
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table
from nbcore.wording import listed, quoted

EVERYTHING = "All parts"
_PLENTY_OF_WORDS = 20_000
_TRAINING = re.compile(r"(?i)(?<![a-z])train(ing)?(?![a-z])")
SPLIT = re.compile(r"(?i)(?<![a-z])(train(ing)?|test(ing)?|dev|val|valid|validation|eval)(?![a-z])")


class Choice(NamedTuple):
    name: str
    reading: Job[Table]


def require_choice(name: str, names: Sequence[str]) -> str:
    if name not in names:
        raise InputError(f"There is no sheet {quoted(name)} here. Choose from {listed([*map(quoted, names)])}.")
    return name


def best_table(choices: Sequence[Choice], names: Sequence[str]) -> Job[Table]:
    """The one named for training, or else the first, unless a later one holds far more labelled text."""
    training = [choice for choice in choices if _TRAINING.search(choice.name.rpartition("/")[2])]
    best, most = Table(), -1.0
    for choice in training or choices:
        table = yield from choice.reading
        words = _worth(table) if len(choices) > 1 else 0
        if words > 2 * most:
            best, most = table, words
            best.sheet = choice.name
        if most > _PLENTY_OF_WORDS:
            break
    best.sheets = tuple(names)
    if len(choices) > 1 and best.sheet is not None:
        others = [quoted(name) for name in names if name != best.sheet]
        best.notes.append(f"Only {quoted(best.sheet)} was read. You can choose {listed(others, last='or')}.")
    return best


def _worth(table: Table) -> float:
    """Roughly the number of words, which count for much less without labels."""
    try:
        layout = guess_layout(table, ReadOptions())
    except InputError:
        return 0
    text = profile_of(table, layout.text_columns[0], layout.first_row)
    words = text.words * text.filled * (table.height - layout.first_row)
    return words if layout.label_column is not None else words / 20
