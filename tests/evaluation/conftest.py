import random

import pytest


@pytest.fixture(scope="session")
def corpus():
    """Makes texts whose words come in threes, so that the textbook posterior counts its evidence three times."""

    def made(rows, seed=0, classes="XYZ"):
        chance = random.Random(seed)
        texts, labels = [], []
        for _ in range(rows):
            c = chance.randrange(len(classes))
            weights = [2.5 if word % len(classes) == c else 1 for word in range(60)]
            words = chance.choices(range(60), weights, k=chance.randint(3, 14))
            texts.append(" ".join(f"a{word} b{word} c{word}" for word in words))
            labels.append(classes[c])
        return texts, labels

    return made
