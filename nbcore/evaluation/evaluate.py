"""Evaluation in one call. Whatever costs more than the predictions is worked out when it is asked for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from nbcore.errors import InputError
from nbcore.evaluation.curves import CURVES, Curves, Point
from nbcore.evaluation.experiments import Comparison, Experiment, experiment, paired_test
from nbcore.evaluation.held_out import HeldOut, on_test_rows
from nbcore.evaluation.metrics import Metrics, measure
from nbcore.evaluation.reliability import Reliability, cross_fitted_reliability, reliability
from nbcore.evaluation.splits import Method
from nbcore.evaluation.training import chosen_settings, trained
from nbcore.evaluation.validation import training_score, validate
from nbcore.model import Model
from nbcore.model.documents import checked_documents
from nbcore.progress import finish
from nbcore.reading import respelled
from nbcore.settings import Settings


class _Training(NamedTuple):
    texts: Sequence[str]
    labels: Sequence[str | None]
    untested: Collection[int]
    searched: bool


@dataclass(frozen=True, repr=False)
class Evaluation(Metrics):
    held_out: HeldOut = field(compare=False)
    method: Method | None
    """None for test data."""
    _model: Callable[[], Model] = field(compare=False)
    _training: _Training | None = field(compare=False)

    @property
    def model(self) -> Model:
        """Trained on all the training rows."""
        return self._model()

    @property
    def tested_on(self) -> str:
        return str(self.method or "test data")

    @property
    def searched(self) -> bool:
        """Whether the settings were searched for. Each fold then had its own, and `model` has those of all the rows."""
        return bool(self._training and self._training.searched)

    @cached_property
    def reliability(self) -> Reliability:
        if self.method is None or self.searched:
            return finish(reliability(self.held_out, attrgetter("confidence")))
        return finish(cross_fitted_reliability(self.held_out))

    @property
    def calibration_error(self) -> float | None:
        """Never measured on the rows that fitted the calibration. None with too few rows to fit one."""
        return self.reliability.confidence.error if self.reliability.confidence else None

    @cached_property
    def training_accuracy(self) -> float | None:
        """On the rows that the model learnt from: how well it remembers, and no measure of quality."""
        if not self._training:
            return None
        correct, rows = finish(training_score(self.model, self._training.texts, self._training.labels))
        return correct / rows

    def curve(self, name: str) -> list[Point]:
        """Accuracy on folds of the training data: the `learning` curve, or against `smoothing` or `vocabulary`."""
        if name not in CURVES:
            raise InputError(f"There is no curve called {name!r}. The curves are {', '.join(CURVES)}.")
        if not self._training:
            raise InputError("A curve needs the training rows, which a saved model does not hold.")
        texts, labels, untested, _ = self._training
        return finish(Curves(texts, labels, self.model.settings, self.method or Method(), untested).named(name))

    def experiment(self, name: str = "") -> Experiment:
        return experiment(self.held_out, self.model.settings, self.tested_on, name or "Searched" * self.searched)

    def compare(self, other: "Evaluation") -> Comparison:
        """A paired test against another run on the same rows."""
        return paired_test(self.experiment(), other.experiment())

    def to_json(self) -> dict[str, Any]:
        later = {
            name: getattr(self, name) for name in ("tested_on", "searched", "calibration_error", "training_accuracy")
        }
        settings = self.model.settings.to_json()
        return {**super().to_json(), **later, "reliability": self.reliability.to_json(), "settings": settings}

    def __repr__(self) -> str:
        return f"<Evaluation: accuracy {self.accuracy:.4f}, macro F {self.macro_f:.4f}; {self.tested_on}>"


def evaluate(
    texts: Iterable[str],
    labels: Iterable[object],
    *,
    test: tuple[Iterable[str], Iterable[object]] | None = None,
    folds: int | None = None,
    leave_one_out: bool = False,
    hold_out: float | None = None,
    seed: int = 0,
    model: Model | None = None,
    untested: Iterable[int] = (),
    auto: bool = False,
    **settings: Any,
) -> Evaluation:
    """Measure settings on rows that they did not learn from: in 5 folds, unless one other way is given.

    `test` is other texts and their labels, and `hold_out` the share of the rows to test on. With `model`, nothing is
    trained, and the texts and labels are its test data. The rows at the positions in `untested` only teach.
    With `auto`, the settings that are not given are searched for, never on the rows that test them.

    >>> evaluate(["red", "red rose", "blue", "blue sky"], ["X", "X", "Y", "Y"]).accuracy
    1.0
    """
    texts, labels = checked_documents(texts, labels)
    if leave_one_out + sum(way is not None for way in (test, folds, hold_out, model)) > 1:
        raise InputError("Choose one way to test: folds, leave-one-out, a hold-out, test data or a saved model.")
    if model is not None:
        if settings or auto:
            raise InputError("A saved model has its own settings. Leave the settings out, or train a new one.")
        return _on_test_data(model, texts, labels, None)
    training, chosen = _Training(texts, labels, frozenset(untested), auto), Settings.of(**settings)

    @cache
    def whole() -> Model:
        documents = training.texts, training.labels
        return trained(*documents, chosen_settings(*documents, settings, auto), training.untested)

    if test is not None:
        return _on_test_data(whole(), *checked_documents(*test), training)
    if hold_out is not None:
        method = Method("hold-out", share=hold_out, seed=seed)
    else:
        method = Method("leave-one-out" if leave_one_out else "folds", 5 if folds is None else folds, seed=seed)
    if auto:
        from nbcore.evaluation.nested import validate_search

        job = validate_search(texts, labels, settings, method, training.untested)
    else:
        job = validate(texts, labels, chosen, method, training.untested)
    return _evaluation(finish(job), method, whole, training)


def _on_test_data(model: Model, texts: list[str], labels: list[str | None], training: _Training | None) -> Evaluation:
    learnt = compress(training.texts, training.labels) if training else ()
    held_out = finish(on_test_rows(model, texts, respelled(labels, like=model.labels), learnt))
    return _evaluation(held_out, None, lambda: model, training)


def _evaluation(
    held_out: HeldOut, method: Method | None, model: Callable[[], Model], training: _Training | None
) -> Evaluation:
    metrics = measure(held_out)
    return Evaluation(
        metrics.confusion, metrics.majority, metrics.unseen, metrics.notes, held_out, method, model, training
    )
