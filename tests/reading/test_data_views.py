import pytest

CONTENT = "id,text,label\n" + "".join(f"{n},ticket number {n},{'XY'[n % 2]}\n" for n in range(45))
CONTENT += f"45,{'long ' * 200}Größe,\n"


@pytest.fixture
def ask(client):
    def ask(view, edits=(), **params):
        return client.ask(f"data.{view}", {"test": client.data(CONTENT) | {"edits": edits}}, slot="test", **params)

    return ask


def test_the_account_has_the_first_rows(ask):
    account = ask("account")
    assert (account["documents"], account["unlabelled"]) == (45, 1)
    assert account["firstRows"][0][2] == {"column": 2, "cells": ["X", "Y", "X", "Y", "X"]}


def test_a_page_past_the_end_is_the_last(ask):
    page = ask("rows", start=200)
    assert (page["start"], page["total"], page["rows"][0]["place"]) == (40, 46, "42")


def test_rows_are_found_by_class_and_by_words(ask):
    assert [row["id"] for row in ask("rows", query="NUMBER 4", only={"label": "Y"})["rows"]] == [42, 44]
    [row] = ask("rows", query="GRÖSSE", only={"label": None})["rows"]
    assert row["excerpt"].startswith("…")
    assert row["excerpt"].endswith("Größe")
    assert len(ask("text", row=row["id"])) == 1005


def test_added_rows_are_shown_first(ask):
    edits = [{"kind": "add", "text": text, "label": "X"} for text in "ab"]
    rows = ask("rows", edits)["rows"]
    assert [(row["id"], row["place"]) for row in rows[:3]] == [(-2, None), (-1, None), (1, "2")]


def test_rows_to_classify_are_shown_as_the_label_screen_reads_them(client):
    work = {"training": client.data(CONTENT), "batch": client.data("text,priority\na b,low\nc d,low\ne f,high\n")}
    assert client.ask("data.account", work, slot="batch")["unlabelled"] == 3
