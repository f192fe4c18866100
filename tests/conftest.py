import pytest
from hypothesis import HealthCheck, settings

from tests.running import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    """The real server, in a process of its own."""
    with Server(tmp_path / "data") as running:
        yield running
