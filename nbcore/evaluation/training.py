"""Training a model that calibrates itself when it is first asked for a confidence, or saved."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from nbcore.evaluation.calibrating import calibrate
from nbcore.model import Model, count
from nbcore.progress import finish
from nbcore.settings import Settings


def chosen_settings(
    texts: Sequence[str], labels: Sequence[str | None], given: Mapping[str, Any], auto: bool
) -> Settings:
    if not auto:
        return Settings.of(**given)
    from nbcore.evaluation.search import search

    return finish(search(texts, labels, given)).settings


def trained(
    texts: Sequence[str], labels: Sequence[str | None], settings: Settings, untested: Collection[int] = ()
) -> Model:
    counts = finish(count(texts, labels, settings))
    return Model(settings, counts, lambda: finish(calibrate(texts, labels, settings, counts, untested)))
