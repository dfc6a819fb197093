import pytest

from sable.ui.actions import UiActions
from tests.ui.sitter import Sitter


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def me(now):
    return Sitter(UiActions(lambda: now[0]))
