"""From the work's files to its dataset, its counts and its model."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple, get_args

from nbcore.model import Counts, Model, TypedTable, count
from nbcore.progress import Job, Progress
from nbcore.reading import Dataset, Options, ReadOptions, Source, apply_edits, combine, read_sources
from nbcore.settings import Settings, SettingValues
from nbcore.work import FilePart, Part, Slot
from nbcore.work.workspace import Workspace, cached


def dataset_of(work: Workspace, slot: Slot = "training") -> Job[Dataset]:
    """A slot's rows, edits included."""
    return _EDITED[slot](work, slot)


def _edited(work: Workspace, slot: Slot) -> Job[Dataset]:
    return apply_edits((yield from read_parts(work, work.required(slot)["parts"])), work.edits(slot))


# Cached apart, so that edits to one slot do not push another slot's rows out.
_EDITED = {slot: cached(keep=3)(_edited) for slot in get_args(Slot)}


def read_parts(work: Workspace, parts: list[Part]) -> Job[Dataset]:
    datasets = []
    for part in parts:
        datasets.append((yield from read_part(work, part)))
    return combine(datasets)


def read_part(work: Workspace, part: Part) -> Job[Dataset]:
    if "rows" in part:
        return Dataset.of([text for _, text in part["rows"]], [label for label, _ in part["rows"]])
    return (yield from _read_files(work, part))


@cached(keep=8)
def _read_files(work: Workspace, part: FilePart) -> Job[Dataset]:
    return read_sources(sources_of(work, part), ReadOptions.from_json(part.get("options", {})))


def reader_for(work: Workspace, part: FilePart) -> Callable[[Options], Job[Dataset]]:
    """Reads a part's files with any options."""
    return lambda options: _read_files(work, {**part, "options": options})


def sources_of(work: Workspace, part: FilePart) -> list[Source]:
    return [Source(file["name"], work.file(file["id"])) for file in part["files"]]


def for_counting(work: Workspace) -> Workspace:
    """The work with the plainest settings that count alike, so that its counts serve any smoothing or selection."""
    settings = work.settings
    tallies = {"variant": "binary"} if settings.once else {"keep_best": min(settings.keep_best, 1)}
    return work.but(settings=settings.of_stage("features").changes() | tallies)


def counts_of(work: Workspace) -> Job[Counts]:
    return (yield from _counted(for_counting(work))).counts


class _Counted(NamedTuple):
    basis: tuple[list[Part], Settings]
    dataset: Dataset
    counts: Counts


@cached(keep=4)
def _counted(work: Workspace) -> Job[_Counted]:
    settings, dataset = work.settings, (yield from dataset_of(work))
    basis = (work.required("training")["parts"], settings)
    earlier = next((each for each in work.earlier(_counted) if each.basis == basis), None)
    job = _recount(earlier, dataset, settings) if earlier else count(dataset.texts, dataset.labels, settings)
    return _Counted(basis, dataset, (yield from job))


def _recount(earlier: _Counted, dataset: Dataset, settings: Settings) -> Job[Counts]:
    """After an edit, only the rows that changed are counted."""
    before, after = _labelled_rows(earlier.dataset), _labelled_rows(dataset)
    changes = []
    for rows in (after - before, before - after):
        changes.append((yield from count([row[0] for row in rows], [row[1] for row in rows], settings)))
    added, removed = changes
    return earlier.counts + added - removed


def _labelled_rows(dataset: Dataset) -> set[tuple[str, str | None, int]]:
    return set(compress(zip(dataset.texts, dataset.labels, dataset.ids, strict=True), dataset.labels))


@cached(keep=4)
def model_of(work: Workspace) -> Job[Model]:
    """The model that was opened or typed in, or else the one trained on the training data."""
    if not (opened := work.opened):
        return Model(work.settings, (yield from counts_of(work)))
    if "tables" in opened:
        tables = TypedTable.from_rows(**opened["tables"])
        return Model(tables.fitted(work.settings), tables)
    yield Progress("Opening the model", 0, 1)
    return Model.from_bytes(work.file(opened["file"]))


def model_with(work: Workspace, changes: SettingValues | None) -> Job[Model]:
    """The work's model with some settings changed, to compare it with."""
    if not changes:
        return (yield from model_of(work))
    if not work.model_file:
        return (yield from model_of(work.but(settings=work.settings.changed(**changes).changes())))
    opened = yield from model_of(work)
    return opened.under(opened.settings.changed(**changes))
