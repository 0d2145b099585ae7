import json
import random
from pathlib import Path

import pytest
from adaptix import ExtraForbid, Retort, name_mapping
from hypothesis import settings

from nbcore.views import Session
from tools.view_types import signature, views

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The public corpora, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data" / "corpora"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return folder


STRICT = Retort(recipe=[name_mapping(extra_in=ExtraForbid())])


class Client:
    """Asks a session for views, as the page does, and holds each reply to the type that the page is promised."""

    def __init__(self):
        self.session = Session()

    def data(self, content, name="rows.tsv", **options):
        file_id = f"file-{hash(content)}"
        self.session.put_file(file_id, content if isinstance(content, bytes) else content.encode())
        return {"name": name, "parts": [{"files": [{"id": file_id, "name": name}], "options": options}], "edits": []}

    def reply(self, view, work, **params):
        self.session.start(0, json.dumps({"view": view, "params": {"work": work, **params}}))
        promised = signature(views()[view])
        while isinstance(reply := self.session.step(0), str):
            content = json.loads(reply)
            if "result" in content:
                STRICT.load(content["result"], promised.reply)
            if "progress" not in content:
                return content
            if partial := content["progress"]["partial"]:
                STRICT.load(partial, promised.partial)
        assert promised.reply is bytes
        return {"result": reply}

    def ask(self, view, work, **params):
        reply = self.reply(view, work, **params)
        assert "result" in reply, reply
        return reply["result"]


@pytest.fixture
def client():
    return Client()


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


def pytest_itemcollected(item):
    if "corpora" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.slow)
