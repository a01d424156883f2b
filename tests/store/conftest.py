import pytest

from nightwork.store import HeistFile
from tests.heist.tollhouse import tollhouse


@pytest.fixture
def path(tmp_path):
    """The tollhouse, saved and closed."""
    with HeistFile.create(tmp_path / "night.heist", tollhouse().heist) as file:
        return file.path


@pytest.fixture
def file(path):
    with HeistFile.open(path) as file:
        yield file
