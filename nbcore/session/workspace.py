"""From the page's description of its work to the data and the model that follow from it.

work     = {"training": data, "test": data, "settings": {...}, "method": {...}, "model": opened}    all optional
data     = {"parts": [part, ...], "edits": [...]}
part     = {"files": [{"id", "name"}, ...], "options": {...}}  or  {"rows": [[label, text], ...]}
opened   = {"file": id}  or  {"tables": {"kind", "classes": [[label, value]], "words": [[word, [value, ...]]]}}
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, TypeVar

from nbcore.errors import InputError
from nbcore.model import Counts, Model, TypedTable, count
from nbcore.progress import Job, Progress
from nbcore.reading import Dataset, ReadOptions, Source, apply_edits, combine, read_sources
from nbcore.session.cache import Cache
from nbcore.settings import Settings

T = TypeVar("T")


class _Counted(NamedTuple):
    basis: object
    dataset: Dataset
    counts: Counts


@dataclass(frozen=True)
class Workspace:
    spec: Mapping[str, Any]
    files: Mapping[str, bytes]
    cache: Cache

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(**self.spec.get("settings", {}))

    def but(self, **changes: object) -> "Workspace":
        return replace(self, spec={**self.spec, **changes})

    def cached(self, shelf: str, depends_on: str, make: Callable[[], Job[T]], *more: object, keep: int = 2) -> Job[T]:
        """A result that depends on these parts of the work, named with spaces between, and on `more`."""
        return self.cache.get(shelf, [[self.spec.get(part) for part in depends_on.split()], more], make, keep)

    def dataset(self, slot: str = "training") -> Job[Dataset]:
        """The data that `work[slot]` describes, edits included."""
        data = self.spec.get(slot)
        if not data:
            raise InputError(f"There is no {slot} data yet.")

        def edited() -> Job[Dataset]:
            parts = []
            for part in data["parts"]:
                parts.append((yield from self.read(part)))
            return apply_edits(combine(parts), data.get("edits", ()))

        return self.cache.get(f"dataset {slot}", data, edited, keep=3)

    def read(self, part: Mapping[str, Any]) -> Job[Dataset]:
        if "rows" in part:
            return Dataset.of([text for _, text in part["rows"]], [label for label, _ in part["rows"]])
        sources = [Source(file["name"], self.files[file["id"]]) for file in part["files"]]
        options = ReadOptions.from_json(part.get("options", {}))
        return (yield from self.cache.get("read", part, lambda: read_sources(sources, options), keep=8))

    def counts(self) -> Job[Counts]:
        settings = self.settings
        counted_as = [settings.of_stage("features").changes(), settings.tallies]

        def counted() -> Job[_Counted]:
            dataset = yield from self.dataset()
            basis = [self.spec["training"]["parts"], counted_as]
            earlier = next((each for each in self.cache.finished("counts") if each.basis == basis), None)
            job = _recount(earlier, dataset, settings) if earlier else count(dataset.texts, dataset.labels, settings)
            return _Counted(basis, dataset, (yield from job))

        return (yield from self.cached("counts", "training", counted, counted_as, keep=4)).counts

    def model(self) -> Job[Model]:
        """The model that was opened or typed in, or else the one trained on the training data."""
        opened = self.spec.get("model")

        def made() -> Job[Model]:
            if not opened:
                return Model(self.settings, (yield from self.counts()))
            if "tables" in opened:
                tables = TypedTable.from_rows(**opened["tables"])
                return Model(tables.fitted(self.settings), tables)
            yield Progress("Opening the model", 0, 1)
            return Model.from_bytes(self.files[opened["file"]])

        return self.cached("model", "model settings" if opened else "training settings", made, keep=4)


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
