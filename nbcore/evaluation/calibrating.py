"""A model's calibration, from held-out predictions of its own training rows."""

from collections.abc import Collection, Mapping, Sequence

from nbcore.evaluation.fitting import WORKING, Outcome, fit
from nbcore.evaluation.folds import count_folds
from nbcore.evaluation.held_out import HeldOut, on_folds
from nbcore.evaluation.metrics import ENOUGH_ROWS
from nbcore.evaluation.splits import Method, without
from nbcore.model import Counts
from nbcore.model.calibration import Calibration, Evidence
from nbcore.progress import Job, part_of
from nbcore.settings import Settings


def calibrate(
    texts: Sequence[str],
    labels: Sequence[str | None],
    settings: Settings,
    counts: Counts,
    untested: Collection[int] = (),
    held_out: HeldOut | None = None,
) -> Job[Calibration | None]:
    """None with too few rows. `counts` are those of all the rows; the `untested` ones only teach.

    It always uses the default folds, so the same data and settings give the same calibration everywhere. Pass their
    predictions if they are at hand.
    """
    if len(counts.documents) < 2:
        return None
    split = Method().bounded_split(texts, without(labels, untested))
    if len({texts[row] for fold in split for row in fold}) < ENOUGH_ROWS:
        return None
    if not held_out or held_out.folds[: len(split)] != split:
        folded = yield from part_of(count_folds(texts, labels, settings, split, counts), WORKING)
        held_out = yield from part_of(on_folds(folded, settings), WORKING)
    found = yield from outcomes(held_out, range(sum(map(len, split))))
    return (yield from fit(found.values(), commonest(counts.documents))) if len(found) >= ENOUGH_ROWS else None


def outcomes(held_out: HeldOut, places: Sequence[int]) -> Job[dict[int, Outcome]]:
    """By place among the predictions. One that rules out every class claims nothing, and is left out."""
    found = {}
    for done, place in enumerate(places):
        prediction = held_out.predictions[place]
        if prediction.label is not None:
            evidence = Evidence.of(prediction.gaps, prediction.known)
            found[place] = Outcome(evidence, prediction.label == held_out.truth[place])
        if done % 250 == 0:
            yield WORKING._replace(done=done, total=len(places))
    return found


def commonest(sizes: Mapping[str, float]) -> float:
    return max(sizes.values()) / sum(sizes.values())
