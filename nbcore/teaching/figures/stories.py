"""Documents drawn from a model one step at a time, and what training on them recovers."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.model.sampling import Sample, Story, Wheel
from nbcore.probability.estimates import estimate
from nbcore.progress import Job, Progress
from nbcore.teaching.figures.figure import Figure, commonest, largest_classes, telling_words

_MOST_STEPS = 12
_MOST_STRETCHES = 8
_EARLIER = 4
# Bernoulli draws once for every word of the vocabulary, so a large model affords fewer documents.
_MOST_DRAWS = 5_000_000
# Every class has a die, or a coin, for the whole vocabulary.
_MOST_FACES = 4_000_000
_DRAWS_PER_REPORT = 30_000
_SIZES = (
    1,
    2,
    3,
    5,
    7,
    10,
    15,
    20,
    30,
    50,
    70,
    100,
    150,
    200,
    300,
    500,
    700,
    1000,
    1500,
    2000,
    3000,
    5000,
    7000,
    10000,
)


def told(model: Model, seed: int, length: int, number: int) -> Job[Figure]:
    """Every draw behind the document with this number, counting from 0, and the few documents before it."""
    story, made = Story(model.estimates), list[Sample]()
    for document in islice(story.documents(length, seed), number + 1):
        made = [*made[-_EARLIER:], document]
        yield Progress("Drawing documents", 0, 1)
    *earlier, document = made
    c = model.labels.index(document.label)
    first, *draws = document.draws
    spelt = model.spelt
    words = list(map(spelt, document.words))
    steps = [_step(story.classes, model.labels, first)]
    if story.tosses_coins:
        # Of a long vocabulary, the telling words are shown; the others are tossed all at once, in a last step.
        for word in telling_words(model, _MOST_STEPS):
            w = story.vocabulary.index(word)
            coin = Wheel([story.chances[c][w], 1 - story.chances[c][w]], "the chances")
            step = _step(coin, ["present", "absent"], draws[w])
            steps.append(step | {"word": spelt(word), "adds": [spelt(word)] if step["outcome"] == "present" else []})
    else:
        names = list(map(spelt, story.vocabulary))
        steps += [_step(story.dice[c], names, draw) | {"adds": [word]} for draw, word in zip(draws, words, strict=True)]
    added = {word for step in steps for word in step["adds"]}
    return {
        "label": document.label,
        "steps": steps,
        "other_steps": len(document.draws) - len(steps),
        "other_words": [word for word in words if word not in added][:200],
        "earlier": [{"label": each.label, "words": list(map(spelt, each.words[:40]))} for each in earlier],
    }


def _step(wheel: Wheel, names: Sequence[str], draw: float) -> Figure:
    """The line from 0 to 1 with its longest stretches named, and the one in which the draw fell."""
    outcome = wheel.outcome(draw)
    stretches = list(map(wheel.stretch, range(len(names))))
    longest = sorted(range(len(names)), key=lambda n: stretches[n][0] - stretches[n][1])[:_MOST_STRETCHES]
    return {
        "draw": draw,
        "outcome": names[outcome],
        "stretches": [
            {"name": names[n], "start": stretches[n][0], "end": stretches[n][1]} for n in sorted({*longest, outcome})
        ],
        "adds": [],
    }


def convergence(model: Model, seed: int, length: int, documents: int) -> Job[Figure]:
    """Train without smoothing on ever more of the sample, and follow a few of the estimates."""
    story, truth = Story(model.estimates), model.estimates
    if len(truth.labels) * len(story.vocabulary) > _MOST_FACES:
        raise InputError("This model has too many classes and words to learn back here. Try it on a smaller one.")
    cost = 1 + story.steps(length)
    documents = max(1, min(documents, _MOST_DRAWS // cost))
    settings = model.settings.but(smoothing=0, prior="documents")
    largest = largest_classes(model)[:2]
    followed: list[tuple[str, str | None]] = [(truth.labels[largest[0]], None)]
    followed += [(truth.labels[c], word) for c in largest for word in commonest(truth.cells[c], 2)]
    paths: list[list[tuple[int, float]]] = [[] for _ in followed]
    sizes, table = dict.fromkeys(truth.labels, 0), {label: Counter[str]() for label in truth.labels}
    for size, document in enumerate(islice(story.documents(length, seed), documents), 1):
        sizes[document.label] += 1
        table[document.label].update(document.words)
        if size in _SIZES or size == documents:
            learnt = estimate(settings, sizes, table)
            ratios = [
                learnt.priors[truth.labels.index(label)] if word is None else learnt.word_given_class(word, label)
                for label, word in followed
            ]
            for path, ratio in zip(paths, ratios, strict=True):
                if ratio.total:
                    path.append((size, float(ratio.value)))
        if sizes[document.label] == 1 or size % (1 + _DRAWS_PER_REPORT // cost) == 0:
            yield Progress("Drawing documents", size, documents)
    spelt = model.spelt
    return {
        "documents": documents,
        "estimates": [
            {
                "label": label,
                "word": word and spelt(word),
                "truth": _chance(story, label, word),
                "path": path,
                "ratio": ratio,
            }
            for (label, word), path, ratio in zip(followed, paths, ratios, strict=True)
        ],
    }


def _chance(story: Story, label: str, word: str | None) -> float:
    """What the story really draws with, which differs from a typed table that doesn't add up to 1."""
    c = story.estimates.labels.index(label)
    if word is None:
        start, end = story.classes.stretch(c)
    elif story.tosses_coins:
        start, end = 0, story.chances[c][story.vocabulary.index(word)]
    else:
        start, end = story.dice[c].stretch(story.vocabulary.index(word))
    return end - start
