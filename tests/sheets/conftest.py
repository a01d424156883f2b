import pytest

from nightwork.scenarios import FULL, load_scenario


@pytest.fixture(scope="session")
def full():
    return load_scenario(FULL)
