"""Lines of words that are the rows of a table, such as `Sunny Hot High Weak No`, and not sentences or lists."""

from collections.abc import Sequence

from nbcore.reading.figures import is_figure, is_missing_mark
from nbcore.reading.formats.label_words import SENTENCE_STARTS

_MARKS = {"yes", "no", "y", "n", "true", "false", "t", "f"}


def is_grid(rows: Sequence[Sequence[str]]) -> bool:
    """Whether each place in a row has figures or a few words of its own. The words of a text turn up anywhere.

    The first row is not judged, since it may be a header.
    """
    if len(rows) < 4 or len(widths := set(map(len, rows))) > 1 or min(widths) < 3:
        return False
    body = [tuple(cell.strip().lower() for cell in row) for row in rows[1:]]
    columns = [{cell for cell in cells if not is_missing_mark(cell)} for cells in zip(*body, strict=True)]
    worded = [values for values in columns if not (values <= _MARKS or all(map(is_figure, values)))]
    if any(mark in value for values in worded for value in values for mark in ',;|\t"'):
        return False
    if len(columns) - len(worded) > min(3, len(worded)):
        return True
    if len(worded[0]) == len(body) and worded[0] is columns[0]:
        del worded[0]  # ids
    words = set().union(*worded)
    recur = all(1 < len(values) <= min(20, 0.6 * len(body)) for values in worded)
    keep_their_places = len(words) >= 0.7 * sum(map(len, worded)) and len(words & SENTENCE_STARTS) < 2
    # A few sentences that come again and again have words in fixed places too, but those never mix.
    mix = len({*zip(*(each for each in zip(*body, strict=True) if not all(map(is_figure, each))), strict=True)})
    return recur and keep_their_places and mix > max(map(len, worded), default=0)
