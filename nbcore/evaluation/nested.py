"""Testing the search itself: it runs anew for each fold, so no row is scored by settings that it helped to choose."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

from nbcore.errors import InputError
from nbcore.evaluation.held_out import HeldOut
from nbcore.evaluation.search import search
from nbcore.evaluation.splits import Method, without
from nbcore.evaluation.training import trained
from nbcore.model import Prediction
from nbcore.model.model import require_two_classes
from nbcore.progress import Job


def validate_search(
    texts: Sequence[str],
    labels: Sequence[str | None],
    fixed: Mapping[str, Any],
    method: Method,
    untested: Collection[int],
) -> Job[HeldOut]:
    """Each prediction's confidence, too, is calibrated without its fold."""
    if method.kind == "leave-one-out":
        raise InputError(
            "Leave-one-out would need a search for every text. Search with folds, a hold-out or test data."
        )
    sizes = Counter(filter(None, labels))
    require_two_classes(sizes)
    split = method.split(texts, without(labels, untested))
    predictions: list[Prediction] = []
    unseen = set[str]()
    for fold in split:
        absent = {texts[row] for row in fold}
        others = [None if text in absent else label for text, label in zip(texts, labels, strict=True)]
        if len(left := set(filter(None, others))) < 2:
            raise InputError("There are too few rows to search on: a fold would leave only one class. Add more rows.")
        unseen |= sizes.keys() - left
        model = trained(texts, others, (yield from search(texts, others, fixed)).settings, untested)
        predictions += yield from model.scorer.classify([texts[row] for row in fold])
    rows = [row for fold in split for row in fold]
    truth = cast(list[str], [labels[row] for row in rows])
    return HeldOut(texts, rows, truth, predictions, sizes, split, frozenset(unseen))
