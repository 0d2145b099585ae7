import pytest

from tools import site
from tools.own_examples import own_examples
from tools.programs import BuildError

ROWS = "label,text\node,o wild west wind\node,season of mists\nsonnet,shall I compare thee\n"


def folder_of(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    return tmp_path


def test_a_bare_file_is_enough(tmp_path):
    [(facts, content)] = own_examples(folder_of(tmp_path, {"poems.csv": ROWS, ".DS_Store": "", "~$open.xlsx": ""}))
    assert (facts["id"], facts["title"], facts["documents"], facts["classes"]) == ("poems", "poems", 3, 2)
    assert content == (tmp_path / "poems.csv").read_bytes()


def test_a_description_is_used_and_any_name_gives_a_plain_address(tmp_path):
    files = {"詩 #1.csv": ROWS, "詩 #1.toml": 'samples = ["wind"]\n[settings]\nsmoothing = 0.5'}
    [(facts, _)] = own_examples(folder_of(tmp_path, files))
    assert (facts["title"], facts["samples"], facts["settings"]) == ("詩 #1", ["wind"], {"smoothing": 0.5})
    assert facts["id"].isascii()
    assert facts["file"] == facts["id"] + ".csv"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "not a folder with data files"),
        ({"a.csv": ""}, r"a\.csv: .*empty"),
        ({"a.csv": ROWS.replace("sonnet", "ode")}, "two classes"),
        ({"a.csv": ROWS, "b.toml": ""}, "describes no file"),
        ({"a.csv": ROWS, "a.toml": "title ="}, "not TOML"),
        ({"a.csv": ROWS, "a.toml": 'titel = "A"'}, "titel"),
        ({"a.csv": ROWS, "a.toml": 'samples = "wind"'}, "wrong kind"),
        ({"a.csv": ROWS, "a.toml": '[settings]\nvariant = "gaussian"'}, "gaussian"),
    ],
)
def test_a_mistake_stops_the_build_and_is_named(tmp_path, files, message):
    with pytest.raises(BuildError, match=message):
        own_examples(folder_of(tmp_path, files))


def test_a_built_in_example_is_not_replaced_unasked(tmp_path):
    with pytest.raises(BuildError, match="Two examples are called “spam”"):
        site.build(tmp_path / "dist", own_examples(folder_of(tmp_path, {"spam.csv": ROWS})))
