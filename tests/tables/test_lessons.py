"""The table examples, and the figures of the lessons on them, against the textbook and scikit-learn."""

import json
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder

import nbcore
from tests.tables.tennis import COOL_DAY, DAYS
from tools.examples import TABLES, write_table
from tools.examples.penguins import NUMBERS
from tools.paths import NODE_MODULES

WEATHER = list(COOL_DAY)
PAIRS = [list(pair) for pair in combinations(NUMBERS, 2)]


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """Each table's description, as the page gets it, and its file."""
    out = tmp_path_factory.mktemp("tables")
    described = [json.loads(json.dumps(write_table(table, NODE_MODULES, out))) for table in TABLES]
    return {facts["id"]: (facts, out / facts["file"]) for facts in described}


@pytest.fixture
def work(client, examples):
    def work(name, **settings):
        facts, path = examples[name]
        return {"training": client.data(path.read_bytes(), path.name, **facts["options"]), "settings": settings}

    return work


def birds(names):
    """The measured penguins, straight from the package."""
    source = json.loads((NODE_MODULES / "vega-datasets/data/penguins.json").read_bytes())
    measured = [bird for bird in source if bird[NUMBERS[0]] is not None]
    return np.array([[bird[name] for name in names] for bird in measured]), np.array([b["Species"] for b in measured])


def exact(number):
    return Fraction(*map(int, number["fraction"]))


def written(ratio):
    return "/".join("+".join(ratio[side]) for side in ("above", "below"))


@pytest.mark.parametrize(
    ("name", "rows", "roles", "answers"),
    [
        ("tennis", 14, ["category"] * 4, ["No", "Yes", "Yes"]),
        ("penguins", 344, ["category"] * 2 + ["number"] * 4, ["Chinstrap", "Gentoo", "Adelie", "Chinstrap"]),
    ],
)
def test_an_example_is_read_whole_and_its_samples_are_written_rows(examples, name, rows, roles, answers):
    facts, path = examples[name]
    data = nbcore.read(path, **facts["options"])
    model = nbcore.train(data.texts, data.labels, **facts.get("settings", {}))
    assert len(data.texts) == facts["documents"] == rows
    assert [field.role for field in model.fields.columns] == roles
    assert model.fields.rows(facts["samples"]) == facts["samples"]
    assert [each.label for each in model.classify_many(facts["samples"])] == answers


def test_the_package_gives_the_penguins_the_licence_that_we_state(examples):
    resources = json.loads((NODE_MODULES / "vega-datasets/datapackage.json").read_bytes())["resources"]
    (licence,) = next(each["licenses"] for each in resources if each["name"] == "penguins")
    assert licence["name"].replace("-", " ") == examples["penguins"][0]["licence"]


def test_the_count_tables_are_the_textbooks(client, work):
    counted = client.ask("learn.categories.counts", work("tennis"), names=WEATHER)
    assert [(*cells, label) for label, cells in counted["rows"]] == [day[:5] for day in DAYS]
    assert list(map(written, counted["priors"])) == ["5/14", "9/14"]
    assert {value: list(map(written, shares)) for value, shares in counted["columns"][0]["values"]} == {
        "Overcast": ["0/5", "4/9"],
        "Rain": ["2/5", "3/9"],
        "Sunny": ["3/5", "2/9"],
    }


@pytest.mark.parametrize(
    ("outlook", "smoothing", "first", "no", "label"),
    [
        ("Sunny", 0, "3/5", Fraction(486, 611), "No"),
        ("Sunny", 1, "3+1/5+3", Fraction(3025, 4201), "No"),
        ("Overcast", 0, "0/5", 0, "Yes"),
    ],
)
def test_a_day_multiplies_out_as_in_the_textbook(client, work, outlook, smoothing, first, no, label):
    values = [outlook, "Cool", "High", "Strong"]
    day = client.ask("learn.categories.product", work("tennis", smoothing=smoothing), names=WEATHER, values=values)
    assert written(day["factors"][0]["estimates"][0]) == first
    assert [factor["k"] for factor in day["factors"]] == [3, 3, 2, 2]
    assert (exact(day["posteriors"][0]), day["label"]) == (no, label)


@pytest.mark.parametrize("smoothing", [0.1, 2])
def test_every_day_agrees_with_categorical_nb(client, work, smoothing):
    encoder = OrdinalEncoder()
    theirs = CategoricalNB(alpha=smoothing).fit(encoder.fit_transform([d[:4] for d in DAYS]), [d[4] for d in DAYS])
    for values in product(*encoder.categories_):
        day = client.ask("learn.categories.product", work("tennis", smoothing=smoothing), names=WEATHER, values=values)
        expected = theirs.predict_proba(encoder.transform([values]))[0]
        assert [float(exact(each)) for each in day["posteriors"]] == pytest.approx(expected)


@pytest.mark.parametrize("name", NUMBERS)
def test_the_bells_are_gaussian_nbs_over_each_classs_own_values(client, work, name):
    values, species = birds([name])
    theirs = GaussianNB().fit(values, species)
    bells = client.ask("learn.numbers.bells", work("penguins"), name=name)
    start = bells["axis"]["start"]
    read = client.ask("learn.numbers.at", work("penguins"), names=[name], values=[start])
    densities = norm.pdf(start, theirs.theta_[:, 0], np.sqrt(theirs.var_[:, 0]))
    assert read["densities"] == [pytest.approx(densities, rel=1e-9)]
    assert read["tallest"] == [theirs.classes_[densities.argmax()]]
    for bell, label, (mean,), (variance,) in zip(
        bells["classes"], theirs.classes_, theirs.theta_, theirs.var_, strict=True
    ):
        assert (bell["mean"], bell["deviation"] ** 2) == pytest.approx((mean, variance), rel=1e-12)
        places, heights = np.transpose(bell["curve"])
        assert heights == pytest.approx(norm.pdf(places, mean, variance**0.5), rel=1e-9)
        own = values[species == label]
        areas = [(right - left) * height for left, right, height in bell["bars"]]
        assert areas == pytest.approx([np.mean((left <= own) & (own < right)) for left, right, _ in bell["bars"]])
        assert sum(areas) == pytest.approx(1)


def is_inside(points, outlines):
    """By the even-odd rule, as the page fills them."""
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for outline in outlines:
        for (x1, y1), (x2, y2) in zip(outline, outline[1:] + outline[:1], strict=True):
            if y1 != y2:
                inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside


@pytest.mark.parametrize("names", PAIRS, ids=" by ".join)
def test_the_regions_and_their_boundary_are_gaussian_nbs(client, work, names):
    values, species = birds(names)
    theirs = GaussianNB().fit(values, species)
    plane = client.ask("learn.numbers.plane", work("penguins"), names=names)
    low, high = (np.array([axis[end] for axis in plane["axes"]]) for end in ("low", "high"))
    points = np.random.default_rng(0).uniform(low, high, (5000, 2))
    ranked = np.sort(theirs.predict_proba(points))
    clear = points[ranked[:, -1] - ranked[:, -2] > 0.05]
    on_boundary = []
    for region in plane["classes"]:
        assert region["points"] == values[species == region["label"]].tolist()
        assert (is_inside(clear, region["outlines"]) == (theirs.predict(clear) == region["label"])).all()
        if region["name_at"]:
            assert theirs.predict([region["name_at"]]) == region["label"]
        on_boundary += [p for path in region["outlines"] for p in path if all(low + 1e-6 < p) and all(p < high - 1e-6)]
    tied = np.sort(theirs.predict_proba(on_boundary))
    gaps = tied[:, -1] - tied[:, -2]
    assert np.median(gaps) < 0.002
    assert gaps.max() < 0.05

    for point in [low, high, *points[:20].round(1)]:
        read = client.ask("learn.numbers.at", work("penguins"), names=names, values=point.tolist())
        posteriors = [float(each["decimal"]) for each in read["posteriors"]]
        assert posteriors == pytest.approx(theirs.predict_proba([point])[0], rel=1e-5)
        assert read["label"] == theirs.predict([point])[0]


@pytest.mark.parametrize("names", [[NUMBERS[0], NUMBERS[0]], [NUMBERS[0], "Wings"]])
def test_a_column_that_is_missing_or_repeated_is_refused(client, work, names):
    assert client.reply("learn.numbers.plane", work("penguins"), names=names) == {
        "error": "Choose different columns of the table."
    }
