import pytest

from sable.view.person import Person
from tests.view.sitter import Sitter


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def me(now):
    return Sitter(Person(lambda: now[0]))
