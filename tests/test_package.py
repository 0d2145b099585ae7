import pytest

import nbcore


@pytest.mark.parametrize("name", nbcore.__all__)
def test_every_public_name_is_what_it_says(name):
    assert getattr(nbcore, name).__name__ == name


def test_other_names_are_missing():
    assert not hasattr(nbcore, "finish")
