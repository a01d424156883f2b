import pytest

from tests.heist.tollhouse import tollhouse


@pytest.fixture
def table():
    return tollhouse()
