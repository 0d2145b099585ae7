"""Where in a text its tokens stand, so that the page can colour the words as they were typed."""

import re

from nbcore.features.rules import GAP, shape
from nbcore.features.tokenisers import Tokeniser


def token_spans(text: str, tokeniser: Tokeniser) -> list[range]:
    """A span of `text` for each of its tokens, in order. A Chinese pair's span overlaps those of its characters.

    >>> from nbcore.features.tokenisers import tokeniser
    >>> token_spans("Don’t 密码", tokeniser("words"))
    [range(0, 5), range(6, 7), range(7, 8), range(6, 8)]
    """
    folded, places = _fold_with_places(text, tokeniser)
    tokens = tokeniser.tokens(text)
    found: list[range] = []
    unpaired: list[int] = []  # the run of unspaced characters whose pairs are still to come
    cursor = 0
    for position, token in enumerate(tokens):
        if len(unpaired) > 1 and token == tokens[unpaired[0]] + tokens[unpaired[1]]:
            found.append(range(found[unpaired.pop(0)].start, found[unpaired[0]].stop))
            continue
        start = folded.find(token, cursor)
        if start < 0 or token == GAP:
            found.append(range(cursor, cursor))
            continue
        if start > cursor or (unpaired and unpaired[-1] != position - 1):
            unpaired.clear()
        if shape(token[0]) == "u":
            unpaired.append(position)
        cursor = start + len(token)
        found.append(range(start, cursor))
    return [range(places[span.start].start, places[span.stop - 1].stop) if span else range(0) for span in found]


def _fold_with_places(text: str, tokeniser: Tokeniser) -> tuple[str, list[range]]:
    """The folded text, and for each of its characters the span of the original that it came from."""
    # Folding can change a length, but only within a letter and what combines with it: marks, or Hangul's jamo.
    letters = re.finditer(".m*", shape(re.sub("[\u1160-\u11ff]", "\u0300", text)))
    parts = [(tokeniser.fold(text[letter.start() : letter.end()]), range(*letter.span())) for letter in letters]
    return "".join(part for part, _ in parts), [place for part, place in parts for _ in part]
