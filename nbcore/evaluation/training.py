"""Training a model that calibrates itself when it is first asked for a confidence, or saved."""

from collections.abc import Collection, Sequence

from nbcore.evaluation.calibrating import calibrate
from nbcore.model import Model, count
from nbcore.progress import finish
from nbcore.settings import Settings


def trained(
    texts: Sequence[str], labels: Sequence[str | None], settings: Settings, untested: Collection[int] = ()
) -> Model:
    counts = finish(count(texts, labels, settings))
    return Model(settings, counts, lambda: finish(calibrate(texts, labels, settings, counts, untested)))
