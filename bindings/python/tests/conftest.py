import pytest

import flipfive


@pytest.fixture(scope="session")
def engine() -> flipfive.Engine:
    return flipfive.Engine(threads=1)
