"""The lessons' figures. A lesson sends its own work, so nothing here touches the user's data unless it is asked to."""

from dataclasses import asdict
from typing import Any

from nbcore.errors import InputError
from nbcore.evaluation.metrics import measure
from nbcore.numbers import parse_number
from nbcore.probability.ratios import Ratio
from nbcore.probability.tallies import add_up
from nbcore.progress import Job
from nbcore.teaching.examples import EXAMPLES
from nbcore.teaching.figures import association as associating
from nbcore.teaching.figures import clusters, dependence, estimates, sets, stories
from nbcore.teaching.figures import likelihood as fitting
from nbcore.teaching.figures import network as drawing
from nbcore.teaching.figures import underflow as multiplying
from nbcore.teaching.figures.figure import commonest, plain, whole_number
from nbcore.teaching.presets import PRESETS
from nbcore.training import Method, learner_for
from nbcore.work.model import dataset_of, model_of
from nbcore.work.workspace import Workspace


def examples() -> Any:
    return list(map(asdict, EXAMPLES))


def presets() -> Any:
    return [preset._asdict() | {"settings": preset.settings.changes()} for preset in PRESETS]


def rows(work: Workspace, labels: list[str]) -> Job[Any]:
    """The training rows of these classes alone."""
    dataset = yield from dataset_of(work)
    return [row for row in zip(dataset.labels, dataset.texts, strict=True) if row[0] in labels]


def groups(work: Workspace, seed: int) -> Job[Any]:
    dataset = yield from dataset_of(work)
    return (
        yield from clusters.with_and_without_labels(dataset.texts, list(map(str, dataset.labels)), work.settings, seed)
    )


def table(work: Workspace, text: str, only_text: bool) -> Job[Any]:
    return plain(estimates.table((yield from model_of(work)), text, only_text))


def smoothing(work: Workspace, text: str) -> Job[Any]:
    return estimates.smoothing_curves((yield from model_of(work)), text)


def die(a: list[int], b: list[int]) -> Any:
    return plain(sets.die(a, b))


def retrieval(members: list[int], predicted: list[int], size: int) -> Any:
    return plain(sets.retrieval(members, predicted, size))


def observations(work: Workspace, label: str | None, word: str | None, of_word: bool) -> Job[Any]:
    return fitting.observations((yield from model_of(work)), label, word, of_word)


def likelihood(hits: str, misses: str, guess: str) -> Any:
    p = parse_number(guess)
    if p is None or p > 1:
        raise InputError("The guess must be a probability from 0 to 1, such as 0.25 or 1/4.")
    first, second = (whole_number(count, "Each count", 10**6) for count in (hits, misses))
    return plain(fitting.likelihood(first, second, p))


def network(work: Workspace, ticked: list[str]) -> Job[Any]:
    return plain(drawing.network((yield from model_of(work)), ticked))


def story(work: Workspace, seed: int, length: int, number: int) -> Job[Any]:
    return (yield from stories.told((yield from model_of(work)), seed, length, number))


def convergence(work: Workspace, seed: int, length: int, documents: int) -> Job[Any]:
    return plain((yield from stories.convergence((yield from model_of(work)), seed, length, documents)))


def underflow(work: Workspace, pattern: str, length: int) -> Job[Any]:
    return plain(multiplying.underflow((yield from model_of(work)), pattern, length))


def copies(work: Workspace, text: str, word: str | None, twins: bool) -> Job[Any]:
    return plain(dependence.copies((yield from model_of(work)), text, word, twins))


def association(counts: list[str]) -> Any:
    return associating.association(*(whole_number(count, "Each count", 10**9) for count in counts))


def design(work: Workspace) -> Job[Any]:
    """What a choice of features keeps and drops, and how well it does on held-out rows."""
    dataset, model = (yield from dataset_of(work)), (yield from model_of(work))
    metrics = measure((yield from learner_for(dataset.texts, dataset.labels, work.settings).test(Method())))
    vocabulary, counts = model.estimates.vocabulary, add_up(model.counts.tables[work.settings.tally].values())
    dropped = {feature: count for feature, count in counts.items() if feature not in vocabulary}
    return {
        "features": len(vocabulary),
        "dropped": commonest(dropped, 40),
        "accuracy": plain(Ratio(metrics.correct, metrics.rows)),
    }
