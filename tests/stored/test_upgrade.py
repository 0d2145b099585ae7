"""Projects that the released page saved, each beside the model that it downloaded at the same moment."""

import json

import pytest

from nbcore.progress import finish
from nbcore.work import project as project_file
from nbcore.work.project import VERSION, checked, file_ids
from tests.reading.test_cases import CASES
from tests.stored.test_project_file import opened


@pytest.fixture
def reopen(client, frozen):
    return lambda name: opened(client, (frozen / f"{name}.nbproject").read_bytes())


def as_released(model):
    """A model that is trained as its project opens is of the present version, which adds the columns."""
    body = {key: value for key, value in json.loads(model).items() if key != "columns"}
    return json.dumps(body | {"version": 1}, ensure_ascii=False).encode() + b"\n"


def rows(client, work, slot):
    return [(row["excerpt"], row["label"]) for row in client.ask("data.rows", work, slot=slot)["rows"]]


@pytest.mark.parametrize("name", ["stacked-1", "batches-1", "taught-1", "months-2"])
def test_the_model_is_the_one_that_the_page_had(client, frozen, reopen, name):
    project = reopen(name)
    assert project["version"] == VERSION
    assert as_released(client.ask("save.model", project)) == (frozen / f"{name}.nb.json").read_bytes()
    assert not any("from" in edit for edit in project["training"]["edits"])

    packed = client.ask("save.pack", {}, project=project, files={each: each for each in file_ids(project)})
    assert finish(project_file.read(packed)) == checked(project) == project


def test_edits_go_to_the_files_that_they_were_on(client, reopen):
    project = reopen("stacked-1")
    assert rows(client, project, "training") == [
        ("hard frost", "cool"),
        ("amber glow", "WARM"),
        ("red rose thorn", "hot"),
        ("blue sky above", "cool"),
        ("red wine glass", "warm"),
        ("blue sea wave", "cool"),
        ("orange flame tip", "hot"),
        ("pink dawn light", None),
        ("ice blue lake", "cool"),
        ("red brick oven", "hot"),
    ]
    assert rows(client, project, "test") == [("red sun", "warm"), ("blue moon", "cool")]
    of_rows = [edit for edit in project["training"]["edits"] if "row" in edit and "on" in edit]
    assert [(edit["on"][0]["part"], edit["row"]) for edit in of_rows] == [(0, 1), (0, 1), (1, 2), (1, 2), (1, 4)]


def test_decisions_from_a_closed_batch_become_a_batch_that_is_put_away(client, reopen):
    project = reopen("batches-1")
    assert [label for _, label in rows(client, project, "batch")] == ["cold", "hot", None, "warm"]
    assert len(rows(client, project, "training")) == 7
    [earlier] = project["putAway"]
    # The last is February's, whose copy was renamed while the batch kept the old name.
    assert rows(client, {**project, "batch": earlier, "putAway": []}, "batch") == [
        ("snow drift deep", "cold"),
        ("lava flow slow", "burning"),
        ("ember bed low", "burning"),
    ]


def test_a_taught_model_has_its_decisions_on_every_screen(client, reopen):
    project = reopen("taught-1")
    assert [label for _, label in rows(client, project, "batch")] == ["cold", "molten", None]
    assert client.ask("classify.text", project, text="lava flow")["label"] == "molten"


@pytest.mark.parametrize(
    ("copied", "label_after"), [({"label_column": 1}, "high"), ({"label_column": 1, "labelled": True}, "warm")]
)
def test_a_test_files_copied_columns_follow_again_unless_they_were_chosen(client, reopen, copied, label_after):
    content = "Text,Topic,Urgency\nred rose petal,warm,high\nblue sky above,cold,low\n"
    training, test = client.data(content, "a.csv", label_column=1), client.data(content + "\n", "b.csv", **copied)
    old = reopen("taught-1") | {"version": 1, "training": training, "test": test, "batch": None, "model": None}
    project = client.ask("save.upgrade", {}, project=old, ids={})
    assert rows(client, project, "test")[0][1] == "warm"
    project["training"]["parts"][0]["options"] = {"label_column": 2}
    assert rows(client, project, "test")[0][1] == label_after


def upgraded_with(client, reopen, name, edits):
    training = client.data((CASES / name).read_bytes(), name) | {"edits": edits}
    old = reopen("taught-1") | {"version": 1, "training": training, "test": None, "batch": None, "model": None}
    return client.ask("save.upgrade", {}, project=old, ids={})


@pytest.mark.parametrize(
    ("name", "row", "text"),
    [
        ("valid-quoting.csv", 36, "plain message number 29, with a comma"),
        ("valid-quoting.csv", 4, "plain message number 3, with a comma"),
        ("subfolder.zip", 39, "please refund the last invoice (ticket 8)"),
        ("classes-named-like-splits.zip", 12, "cancel my paid plan"),
        ("a-json-file-per-document.zip", 12, "my password link has expired"),
        ("mbox/tech.mbox", 10, "login page shows an error"),
        ("rasa.yml", 17, "- the screen stays blank"),
    ],
)
def test_an_edit_stays_on_its_text_in_a_file_that_version_1_misread(client, reopen, name, row, text):
    """Each text is the one that the release has in that row."""
    project = upgraded_with(client, reopen, name, [{"kind": "label", "row": row, "label": "mine"}])
    [edited] = client.ask("data.rows", project, slot="training", only={"label": "mine"})["rows"]
    assert edited["excerpt"] == text


@pytest.mark.parametrize(("name", "label"), [("two-labels-in-a-cell.csv", "tech; billing"), ("own-output.csv", "tech")])
def test_classes_stay_as_version_1_had_them(client, reopen, name, label):
    project = upgraded_with(client, reopen, name, [{"kind": "rename", "label": label, "to": "mine"}])
    assert rows(client, project, "training")[-1][1] == "mine"
