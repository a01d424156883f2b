import pytest


@pytest.fixture(scope="module")
def browser():
    """Chromium. Playwright keeps an event loop running, so it is not left open for other modules' tests."""
    from tests.web.serving import chromium

    with chromium() as launched:
        yield launched
