import pytest
from support import serving


@pytest.fixture(scope="module")
def url():
    with serving() as server:
        yield server.url
