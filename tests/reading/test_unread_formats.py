import json
import pickle

import pytest

from nbcore.errors import InputError
from nbcore.reading import UnclearError

SAYS = json.dumps([{"id": "1", "data": [{"text": "hello", "userDefined": False}], "lang": "en"}], indent=2)
TEXTS = [
    ("YAML", 'version: "3.1"\n\nnlu:\n- intent: greet\n  examples: |\n    - hello\n'),
    ("YAML", "# tickets\n---\n- text: my card fails\n  label: billing\n"),
    ("YAML", "spam:\n  - buy now\n  - win\nham:\n  - hello\n"),
    ("Rasa's Markdown", "<!-- greetings -->\n## intent:greet\n- hello\n- hi\n"),
    ("LUIS", "> !# @app.name = Bot\n\n# Greet\n- hello\n"),
    ("TOML", 'title = "Tickets"\n\n[[rows]]\ntext = "hello"\n'),
    ("SQL dump", "-- MySQL dump 10.13\n--\n"),
    ("SQL dump", "CREATE TABLE t (\n  text TEXT\n);\n"),
    ("SQL dump", "INSERT INTO t VALUES ('a', 'b');\nINSERT INTO t VALUES ('c', 'd');\n"),
    ("CoNLL-U", "# text = Hi\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n"),
    ("libsvm", "+1 1:0.5 7:1\n-1 2:1 9:3e-2\n"),
    ("libsvm", "1 " + " ".join(f"{n}:0.25" for n in range(2000))),
    ("notebook", json.dumps({"cells": [{"cell_type": "code", "source": ["1"]}], "nbformat": 4}, indent=1)),
    ("Dialogflow", SAYS),
]
BINARY = [
    ("pickle", pickle.dumps([("a", "b")], 4)),
    ("Outlook", b"!BDN\1\2\3\4SM" + bytes(500)),
    ("Outlook", b"\xd0\xcf\x11\xe0" + bytes(2000) + "__substg1.0_0037001F".encode("utf-16-le")),
]


@pytest.mark.parametrize(("name", "content"), TEXTS + BINARY, ids=lambda value: ascii(value[:16]))
def test_a_format_is_refused_by_name(read, zipped, name, content):
    folder = {f"{label}/{n}": content for label in "ab" for n in range(2)}
    for each in (content, zipped({"a": content}), {"a": content, "b": content}, folder):
        with pytest.raises(InputError, match=f"{name}.* CSV"):
            read(each)


@pytest.mark.parametrize(("name", "content"), TEXTS, ids=lambda value: ascii(value[:16]))
def test_a_separator_lifts_the_refusal_of_a_text(read, name, content):
    with pytest.raises(UnclearError, match=name):
        read(content)
    assert content.strip().split("\n")[-1].strip() in read(content, separator="", header=False).texts


def test_an_extension_names_a_format_whose_text_is_ordinary(read):
    with pytest.raises(UnclearError, match="LUIS"):
        read("# Greet\n- hello\n", "bot.lu")
    with pytest.raises(InputError, match="notebook"):
        read({"a.ipynb": "{}", "b.ipynb": "{}"})


def test_a_dialogflow_export(read, zipped):
    files = {"agent.json": "{}", "intents/hi.json": '{"name": "hi"}', "intents/hi_usersays_en.json": SAYS}
    for each in (files, zipped(files)):
        with pytest.raises(InputError, match="Dialogflow"):
            read(each)


def test_a_settings_file_is_not_a_class(read):
    dataset = read({"pos.txt": "good\nfine", "neg.txt": "bad\ndull", "config.yml": "a: 1\nb: 2"})
    assert dataset.labels == ["neg", "neg", "pos", "pos"]
    assert "“config.yml”" in dataset.readings[0].notes[0]
    assert read({"sql.txt": "CREATE TABLE a (\nb TEXT)", "c.txt": "int a\nint b"}).labels == [
        "c",
        "c",
        "sql",
        "sql",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "spam: buy now\nham: see you\nspam: win: now\nham: at noon\n",
        "- buy milk\n- note: call Ann\n- walk home\n",
        "# Shopping\n\n- eggs\n- milk\n\n## Later\n- bread\n",
        "Shopping:\n- eggs\n- milk\n",
        "---\ntitle: Hi\ntags:\n  - a\nauthors:\n  - b\n---\nA post\n",
        "[urgent]\nmy card fails\n",
        "1 10:30 is too late\n0 9:15 suits me\n",
        "DROP TABLE users;\tattack\nhello there\tsafe\n",
        "From Paris with love\nspam: buy now\n",
        "from: the start\nsubject: of the film\n",
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_ordinary_texts_raise_no_alarm(read, content):
    assert read(content).table.format == "delimited"
    assert read({f"{label}/{n}": content for label in "abcd" for n in range(2)}).texts == [content.strip()] * 8
