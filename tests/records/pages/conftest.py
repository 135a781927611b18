import pytest

from game.accounts.models import User
from tests.support.visitor import Visitor


@pytest.fixture(params=["guest", "account"])
def player(request, visitor):
    """Someone who has sat down at the table."""
    if request.param == "account":
        visitor.client.force_login(User.objects.create(username="ada", password="a-stored-hash"))
    return visitor.open()


@pytest.fixture
def guest(visitor):
    return visitor.open()


@pytest.fixture
def stranger(db):
    return Visitor()
