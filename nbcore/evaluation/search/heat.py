"""One heat of the race: a sample of the training rows, dealt into folds, on which every candidate is tried alike."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, groupby
from typing import cast

from nbcore.evaluation.folds import count_folds
from nbcore.evaluation.held_out import on_folds
from nbcore.evaluation.metrics import measure
from nbcore.evaluation.search.blocks import STEP, Block, Part, blocks, count_block
from nbcore.evaluation.search.panel import Lane, Panel, Weighed
from nbcore.evaluation.splits import deal, sample
from nbcore.features import Extractor
from nbcore.features.tokenisers import Tokeniser, tokeniser
from nbcore.memo import Memo
from nbcore.progress import Job
from nbcore.settings import Settings

FOLDS = 5
# Further folds are left untested once this many rows have been.
ENOUGH_TESTS = 3000
# A text is raced on its opening, so that one huge text can't use up the work.
LONGEST_TEXT = 20_000
_SPARE_BLOCKS = 5
# Rows times classes. A score for each is kept, so with hundreds of classes fewer rows are tested.
_MOST_SCORES = 600_000


class Heat:
    def __init__(self, texts: Sequence[str], labels: Sequence[str | None], rows: Sequence[int], most: int) -> None:
        rows = sample(texts, rows, most)
        self.texts = [texts[row][:LONGEST_TEXT] for row in rows]
        self.labels = cast(list[str], [labels[row] for row in rows])
        enough = min(ENOUGH_TESTS, 1 + _MOST_SCORES // len(set(self.labels)))
        folds = deal(self.texts, self.labels, max(FOLDS, len(rows) // enough))
        self.split: list[list[int]] = []
        self.tested = 0
        while folds and self.tested < enough:
            self.split.append(folds.pop(0))
            self.tested += len(self.split[-1])
        self._parts = [
            Part([self.texts[row] for row in part], [self.labels[row] for row in part])
            for part in (*self.split, list(chain.from_iterable(folds)))
        ]
        self._documents = [Counter(self.labels) - Counter(part.labels) for part in self._parts[:-1]]
        self._tokeniser = lru_cache(maxsize=1)(_remembering_tokeniser)
        self._panel = Panel([], 0)
        self._weighed: dict[Block, list[Weighed]] = {}

    def accuracies(self, candidates: Sequence[Settings]) -> Job[list[Fraction]]:
        """Neighbours in the list share whatever work they can."""
        hits: list[int] = []
        for _, group in groupby(candidates, _shared_work):
            hits += yield from self._hits(list(group))
        return [Fraction(count, self.tested) for count in hits]

    def _hits(self, candidates: list[Settings]) -> Job[list[int]]:
        first = candidates[0]
        if not first.smoothing:  # true zeros need the scorer itself
            folded = yield from count_folds(self.texts, self.labels, first, self.split)
            return [measure((yield from on_folds(folded, first))).correct]
        lanes = [Lane(each.variant, each.smoothing) for each in candidates]
        # Bernoulli's lanes are wide, and make sense only of documents counted, so they never just ride along.
        spare = set(self._panel.lanes) - set(lanes)
        if not set(lanes) <= set(self._panel.lanes) or any(lane.variant == "bernoulli" for lane in spare):
            self._panel, self._weighed = Panel(lanes, max(map(len, self.texts))), {}
        weighed = []
        for block in blocks(first):
            # Putting a block back moves it to the end, away from the next to be forgotten.
            self._weighed[block] = self._weighed.pop(block, []) or (yield from self._weigh(block))
            weighed.append(self._weighed[block])
        self._weighed = dict(list(self._weighed.items())[-len(weighed) - _SPARE_BLOCKS :])
        hits = Counter[Lane]()
        for documents, part, *of_fold in zip(self._documents, self._parts, *weighed, strict=False):
            hits.update((yield from self._panel.hits(documents, of_fold, part.labels, first.prior)))
        return [hits[lane] for lane in lanes]

    def _weigh(self, block: Block) -> Job[list[Weighed]]:
        parts, everything = yield from count_block(block, self._parts, Extractor(block.settings, self._tokeniser))
        loners = sum((part.loners for part in parts), Counter[str]())
        weighed = []
        for part in parts[:-1]:
            yield STEP
            rest = everything - part.counts
            if rest.documents:
                table = rest.selected(block.settings)
                weighed.append((yield from self._panel.weigh(rest.documents, table, loners - part.loners, part.bags)))
        return weighed


def _remembering_tokeniser(name: str, keep_case: bool, gaps: bool) -> Tokeniser:
    """Block after block asks for the tokens of the same texts."""
    made = tokeniser(name, keep_case=keep_case, gaps=gaps)
    vars(made)["tokens"] = Memo(made.tokens).__getitem__
    return made


def _shared_work(settings: Settings) -> object:
    return (settings.family, settings.tally, settings.prior) if settings.smoothing else settings
