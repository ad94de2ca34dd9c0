from importlib import import_module

import pytest

from rules.moved import NOW_AT


@pytest.mark.parametrize("old", NOW_AT)
def test_a_module_of_the_first_release_is_still_importable(old):
    assert import_module(f"rules.{old}") is import_module(f"rules.{NOW_AT[old]}")
