"""The Data screen: the data in brief, what was read, and the rows themselves."""

from collections.abc import Sequence
from itertools import islice
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading import ENCODINGS, RARE_ENCODINGS, Dataset, Options, UnclearError, check_bytes, guess_encoding
from nbcore.reading.account import Account, account_of, remark_on
from nbcore.reading.second_file import read_like
from nbcore.work import FilePart, Part, Slot
from nbcore.work.browsing import FirstCells, RowFilter, excerpt, find_rows, first_rows, shown_data
from nbcore.work.model import dataset_of, model_of, read_part, read_parts, reader_for
from nbcore.work.workspace import Workspace, cached

_SAMPLES = 3
_PAGE = 20
_EXCERPT = 300


class DataOverview(TypedDict):
    labelled: int
    unlabelled: int
    labelName: str | None
    textNames: Sequence[str]
    named: bool  # whether the columns have names of their own
    samples: list[str]


def overview(work: Workspace) -> Job[DataOverview]:
    dataset = yield from dataset_of(work)
    spread = dataset.texts[:: max(1, len(dataset.texts) // 50)]
    short = [text for text in dict.fromkeys(spread) if 0 < len(text) <= 120]
    return {
        "labelled": len(dataset.labels) - dataset.labels.count(None),
        "unlabelled": dataset.labels.count(None),
        "labelName": dataset.label_name,
        "textNames": dataset.text_names,
        "named": dataset.layout.header_row is not None,
        "samples": list(islice(short, 0, None, max(1, len(short) // _SAMPLES)))[:_SAMPLES],
    }


def labels(work: Workspace) -> Job[list[str]]:
    """The classes, in the order that gives each its colour."""
    if work.opened:
        return list((yield from model_of(work)).labels)
    return sorted(label for label in set((yield from dataset_of(work)).labels) if label is not None)


def admit(size: int) -> None:
    """Refuse an oversized file before the page copies it."""
    check_bytes(size)


def warm_up() -> None:
    """Load the encoding detector while the user is still choosing a file."""
    guess_encoding("café".encode())


class Arrival(TypedDict):
    doubt: str | None
    remark: str | None


def arrive(work: Workspace, part: FilePart) -> Job[Arrival]:
    """Read new data. A refusal that an option could settle comes back as `doubt`; any other is an error."""
    try:
        dataset = yield from read_part(work, part)
    except UnclearError as error:
        return {"doubt": str(error), "remark": None}
    return {"doubt": None, "remark": remark_on(dataset.readings[0])}


def check(work: Workspace, parts: list[Part]) -> Job[None]:
    """Refuse parts that can't be read, or can't be joined."""
    yield from read_parts(work, parts)


def follow(work: Workspace, part: FilePart) -> Job[Options]:
    """The options under which a second file has the training data's columns. Refuses one that is unreadable."""
    _, options = yield from read_like(reader_for(work, part), part["options"], (yield from dataset_of(work)))
    return options


class DataAccount(Account):
    firstRows: list[list[FirstCells]]  # of each file


def account(work: Workspace, slot: Slot) -> Job[DataAccount]:
    return _account(work, slot)


@cached(keep=4)
def _account(work: Workspace, slot: Slot) -> Job[DataAccount]:
    dataset = yield from shown_data(work, slot)
    yield Progress("Checking the rows", 0, 1)
    return {**account_of(dataset), "firstRows": list(map(first_rows, dataset.readings))}


def encodings() -> list[tuple[str, str]]:
    return list((ENCODINGS | RARE_ENCODINGS).items())


class DataRow(TypedDict):
    id: int
    place: str | None
    label: str | None
    excerpt: str


class DataPage(TypedDict):
    total: int
    start: int
    size: int
    rows: list[DataRow]


def rows(work: Workspace, slot: Slot, query: str = "", only: RowFilter | None = None, start: int = 0) -> Job[DataPage]:
    """A page of the rows that contain `query`."""
    dataset = yield from shown_data(work, slot)
    query = query.strip().casefold()
    found = yield from find_rows(work, slot, query, only or {})
    start = max(0, min(start, (len(found) - 1) // _PAGE * _PAGE))
    shown = [_row(dataset, at, query) for at in found[start : start + _PAGE]]
    return {"total": len(found), "start": start, "size": _PAGE, "rows": shown}


def text(work: Workspace, slot: Slot, row: int) -> Job[str]:
    """A row's whole text, to edit."""
    dataset = yield from shown_data(work, slot)
    if (at := dataset.position(row)) is None:
        raise InputError("That row is no longer in the data.")
    return dataset.texts[at]


def _row(dataset: Dataset, at: int, query: str) -> DataRow:
    whole = dataset.texts[at]
    match = whole.casefold().find(query)
    start = match - _EXCERPT // 3 if match + len(query) > _EXCERPT else 0
    return {
        "id": dataset.ids[at],
        "place": dataset.place(dataset.ids[at]),
        "label": dataset.labels[at],
        "excerpt": excerpt(whole, _EXCERPT, max(start, 0)),
    }
