import pytest

from bakery.menu import menu_line
from bakery.recipes import RECIPES


@pytest.mark.parametrize("name", RECIPES)
def test_line_fits_the_board(name):
    assert len(menu_line(name)) == 20
