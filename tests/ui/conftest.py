import pytest

from sable.ui.controller import Controller
from tests.ui.person import Person


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def me(now):
    return Person(Controller(lambda: now[0]))
