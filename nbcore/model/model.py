"""A model: settings, and the counts or tables that they apply to."""

import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Self

from nbcore.errors import InputError
from nbcore.features import Extractor
from nbcore.files import write_atomically
from nbcore.model import file
from nbcore.model.calibration import Calibration
from nbcore.model.counts import Counts, count, total
from nbcore.model.documents import checked_documents, checked_texts
from nbcore.model.estimates import Estimates
from nbcore.model.prediction import Prediction
from nbcore.model.sampling import Sample, sample
from nbcore.model.scorer import Scorer
from nbcore.model.tables import Tables
from nbcore.progress import finish
from nbcore.settings import Settings


class Model:
    def __init__(
        self,
        settings: Settings,
        source: Counts | Tables,
        calibration: Calibration | Callable[[], Calibration | None] | None = None,
    ) -> None:
        """Calibrating costs more than training, so it may be given as a function, to be called when first needed."""
        self.settings = settings
        self.source = source
        self._calibration: Callable[[], Calibration | None]
        self._calibration = cache(calibration) if callable(calibration) else lambda: calibration

    @property
    def labels(self) -> tuple[str, ...]:
        return self.estimates.labels

    @property
    def calibration(self) -> Calibration | None:
        return self._calibration()

    @cached_property
    def estimates(self) -> Estimates:
        return self.source.estimates(self.settings)

    @cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.settings)

    @cached_property
    def scorer(self) -> Scorer:
        require_two_classes(self.labels)
        return Scorer(self.estimates, self.extractor, self.settings.tally == "presence", self._calibration)

    def classify(self, text: str) -> Prediction:
        return self.classify_many([text])[0]

    def classify_many(self, texts: Iterable[str]) -> list[Prediction]:
        return finish(self.scorer.classify(checked_texts(texts)))

    def sample(self, documents: int = 1, *, length: int = 10, seed: int = 0) -> list[Sample]:
        """Made-up documents, each with `.label`, `.words` and `.text`. Bernoulli's coins decide their own length."""
        return sample(self.estimates, documents, length, seed)

    def learn(self, texts: Iterable[str], labels: Iterable[object]) -> Self:
        """Add documents to this model, and return it. Its calibration no longer fits, so it is dropped."""
        more = finish(count(*checked_documents(texts, labels), self.settings, self.extractor))
        vars(self).update(vars(Model(self.settings, self.counts + more)))
        for stale in ("estimates", "scorer"):
            vars(self).pop(stale, None)
        return self

    @property
    def counts(self) -> Counts:
        if isinstance(self.source, Tables):
            raise InputError("This model was typed in as a table, so it has no documents to add to.")
        return self.source

    def to_bytes(self) -> bytes:
        return file.write(self.settings, self.source, self.calibration)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return cls(*file.read(content))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without the caches, and without the training texts that a pending calibration holds."""
        return type(self), (self.settings, self.source, self.calibration)

    def __repr__(self) -> str:
        return f"<{self.settings.variant} model: {len(self.labels)} classes, {len(self.estimates.vocabulary)} features>"


def merge(models: Iterable[Model]) -> Model:
    """Exactly the model that training on all of their documents gives, without a calibration."""
    parts = list(models)
    if not parts:
        raise InputError("There are no models to merge.")
    if any(part.settings != parts[0].settings for part in parts):
        raise InputError("Only models with the same settings can be merged.")
    return Model(parts[0].settings, total([part.counts for part in parts]))


def require_two_classes(labels: Iterable[str]) -> None:
    match list(labels):
        case []:
            raise InputError("Two classes are needed, but no row has a label. Label rows of at least two classes.")
        case [only]:
            raise InputError(f"Two classes are needed, but every labelled row is {only!r}. Add rows of another class.")
