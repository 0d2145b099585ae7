"""Models of tables, for the tests of the working and of the slip finder."""

from random import Random

import nbcore
from nbcore.reading.rows import Field, Fields
from tests.tables.tennis import DAYS

PLAYS = [day[4] for day in DAYS]


def trained(roles, rows, labels, text=(), **settings):
    fields = Fields(tuple(Field(*each) for each in roles.items()), text)
    rows = [fields.row(dict(zip([*roles, *text], row, strict=True))) for row in rows]
    return nbcore.train(rows, labels, **settings)


def tennis(**settings):
    roles = dict.fromkeys(["Outlook", "Temperature", "Humidity", "Wind"], "category")
    return trained(roles, [day[:4] for day in DAYS], PLAYS, **settings)


def numeric_tennis(**settings):
    roles = {"Outlook": "category", "Temperature": "number", "Humidity": "number", "Wind": "category"}
    return trained(roles, [(day[0], *day[5:], day[3]) for day in DAYS], PLAYS, **settings)


def tickets(**settings):
    rows = [("mail", 10, "refund please"), ("chat", 30, "refund now"), ("chat", 5, "app broken"), ("chat", 9, "broken")]
    return trained({"Channel": "category", "Amount": "number"}, rows, list("BBTT"), ("Body",), **settings)


def wide():
    """64 columns of numbers in ten classes, and a row."""
    random = Random(0)
    roles = {f"p{place}": "number" for place in range(64)}
    rows = [[random.randrange(17) for _ in roles] for _ in range(300)]
    return trained(roles, rows, [str(n % 10) for n in range(300)]), {name: random.randrange(17) for name in roles}
