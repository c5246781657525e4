import pytest

import lm


@pytest.fixture(scope="session")
def translations():
    """The Universal Declaration of Human Rights, by the name of its language."""
    return dict(lm.sample("languages").documents[["name", "text"]].to_numpy())
