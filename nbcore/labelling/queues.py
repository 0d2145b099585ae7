"""The rows that most need a person. Rows are positions in the dataset."""

from collections.abc import Sequence

from nbcore.labelling.results import Results
from nbcore.labelling.threshold import Tested

# A label is in doubt when a model that never saw the row is this sure of another one.
SUSPICIOUS = 0.8
_GOLDEN_RATIO = 0x9E3779B1


def least_certain(results: Results, rows: Sequence[int], limit: int) -> list[int]:
    """The first of `rows` to review. Of identical texts only one is asked about; the model learns the rest."""
    texts = results.dataset.texts
    first = {texts[row]: row for row in reversed(rows)}
    # Equally uncertain rows are scattered, so that a sorted sheet with no labels doesn't show one class only.
    order = sorted(first.values(), key=lambda row: row * _GOLDEN_RATIO % 2**32)
    order.sort(key=results.certainties.__getitem__)
    return order[:limit]


def probably_wrong(tested: Sequence[Tested]) -> list[int]:
    """The labelled rows that the model disputes, the surest first."""
    disputed = [each for each in tested if not each.right and each.certainty >= SUSPICIOUS]
    return [each.row for each in sorted(disputed, key=lambda each: (-each.certainty, each.row))]
