import json
import random
from pathlib import Path

import pytest
from hypothesis import settings

from nbcore.session import Session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The public corpora, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data" / "corpora"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return folder


class Client:
    """Asks a session for views, as the page does."""

    def __init__(self):
        self.session = Session()

    def data(self, content, name="rows.tsv", **options):
        file_id = f"file-{hash(content)}"
        self.session.put_file(file_id, content if isinstance(content, bytes) else content.encode())
        return {"name": name, "parts": [{"files": [{"id": file_id, "name": name}], "options": options}], "edits": []}

    def reply(self, view, work, **params):
        self.session.start(0, json.dumps({"view": view, "params": {"work": work, **params}}))
        while isinstance(reply := self.session.step(0), str):
            if "progress" not in (content := json.loads(reply)):
                return content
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
