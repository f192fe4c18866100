import pytest


@pytest.fixture
def server(own_server):
    """These tests are about the process itself, so each gets its own."""
    return own_server
