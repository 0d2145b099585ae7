from tools.stdlib import reachable

IMPORTS = {
    "csv.pyc": ["re", "_csv.reader"],
    "re/__init__.pyc": ["re._parser", "doctest"],
    "re/_parser.pyc": ["re.error"],
    "doctest.pyc": ["difflib"],
    "difflib.pyc": [],
    "xml/__init__.pyc": [],
    "xml/dom.pyc": [],
    "xml/sax.pyc": [],
    "encodings/shift_jis.pyc": [],
}


def test_imports_are_followed_but_not_through_modules_that_never_run():
    assert reachable(IMPORTS, ["csv"]) == ["csv.pyc", "encodings/shift_jis.pyc", "re/__init__.pyc", "re/_parser.pyc"]


def test_a_name_in_a_module_keeps_the_module_and_its_package_but_not_its_siblings():
    assert reachable(IMPORTS, ["xml.sax.parse"]) == ["encodings/shift_jis.pyc", "xml/__init__.pyc", "xml/sax.pyc"]
