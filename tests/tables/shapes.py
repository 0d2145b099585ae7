"""Tables in the shapes of well-known files. Iris, wine and the digits are scikit-learn's; the others are made up."""

from random import Random

from sklearn.datasets import load_digits, load_iris, load_wine

from nbcore.progress import finish
from nbcore.reading import ReadOptions, Source, read_sources


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return finish(read_sources([Source("data", content)], ReadOptions(**options)))


def written(rows, header=None, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in ([header] if header else []) + list(rows))


def made(*columns, rows=300):
    """A column is a list to choose from, or a function of the random generator and the row's number."""
    random = Random(1)
    return [[each(random, row) if callable(each) else random.choice(each) for each in columns] for row in range(rows)]


def counter(_, row):
    return row + 1


def decimals(low, high):
    return lambda random, _: round(random.uniform(low, high), 1)


_iris, _digits, _wine = load_iris(), load_digits(), load_wine()
IRIS_NAMES = ["SepalLength", "SepalWidth", "PetalLength", "PetalWidth", "Species"]
IRIS = [[*row, str(_iris.target_names[kind])] for row, kind in zip(_iris.data.tolist(), _iris.target, strict=True)]
DIGITS = [[*map(int, row), int(digit)] for row, digit in zip(_digits.data, _digits.target, strict=True)]
PIXELS = list(_digits.feature_names)
WINE = [[int(kind) + 1, *(f"{value:g}" for value in row)] for row, kind in zip(_wine.data, _wine.target, strict=True)]
FLAGS = made(*[[0, 1]] * 5, rows=40)
ONE_MARK = [[*(int(row % 3 == at) for at in range(3)), int(row % 11 == 0)] for row in range(40)]
MUSHROOM = made("ep", "xbsfk", "sfyg", "nyweg", "tf", "pancfy", "ebcr?", "p", "ugmdpwl")
VOTES = made(["democrat", "republican"], *["yn?"] * 16)
CAR = made(
    *[["vhigh", "high", "med", "low"]] * 2, [2, 3, 4, "5more"], [2, 4, "more"], ["unacc", "acc", "good", "vgood"]
)
ADULT = made(
    range(17, 90),
    ["Private", "State-gov", "Self-emp-not-inc", "?"],
    range(20_000, 900_000),
    ["Bachelors", "11th", "HS-grad", "7th-8th"],
    range(1, 17),
    ["Male", "Female"],
    range(1, 99),
    ["United-States", "Cuba", "?"],
    ["<=50K", ">50K"],
)
PIMA = made(range(17), range(200), range(120), decimals(18, 60), range(21, 80), [0, 1])
TITANIC_NAMES = [
    "PassengerId",
    "Survived",
    "Pclass",
    "Name",
    "Sex",
    "Age",
    "SibSp",
    "Ticket",
    "Fare",
    "Cabin",
    "Embarked",
]
TITANIC = made(
    counter,
    [0, 1],
    [1, 2, 3],
    lambda random, row: f'"Smith{"abcdefgh"[row % 8]}, Mr. John {"".join(random.sample("aeioubcd", 5)).title()}"',
    ["male", "female"],
    ["", 0.42, *range(1, 70)],
    range(5),
    lambda random, _: random.choice(["", "", "PC "]) + str(random.randrange(10_000, 400_000)),
    decimals(5, 200),
    lambda random, _: random.choice(["", "", f"C{random.randrange(200)}"]),
    ["S", "C", "Q", ""],
)
PENGUIN_NAMES = ["species", "island", "bill_length_mm", "flipper_length_mm", "sex", "year"]
PENGUINS = [
    ["Adelie", "Dream", "NA", "NA", "NA", 2007],
    *made(
        ["Adelie", "Gentoo", "Chinstrap"],
        ["Dream", "Biscoe", "Torgersen"],
        decimals(32, 60),
        ["", *range(170, 230)],
        ["male", "female", "NA"],
        [2007, 2008, 2009],
    ),
]
