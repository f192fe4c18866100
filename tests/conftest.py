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
def own_server(tmp_path):
    """The real server, in a process that is started for this test and has no data."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as running:
        yield running


@pytest.fixture
def server(request):
    """The real server. Starting one takes seconds, so tests share it unless they are marked `own_server`."""
    if request.node.get_closest_marker("own_server"):
        yield request.getfixturevalue("own_server")
        return
    shared = request.getfixturevalue("shared_server")
    process, printed_before = shared.process, len(shared.output)
    yield shared
    assert process.poll() is None, "A test that stops the server needs the mark `own_server`."
    assert "Traceback" not in shared.output[printed_before:], shared.output[printed_before:]
