import os
import re
import signal
import sys

from tests.running import ROOT, Server, copy_of_the_checkout, program, run


class Wrapped(Server):
    def kill(self, how=signal.SIGTERM):
        """uv passes this signal on. SIGKILL would leave Codriver running."""
        return super().kill(how)


def test_the_readmes_line_for_uv_runs_codriver_from_a_git_url(tmp_path):
    (line,) = re.findall(r"^uvx .*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    uvx, clone = program("uvx"), copy_of_the_checkout(tmp_path / "clone")
    settings = {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "UV_CACHE_DIR": str(tmp_path / "cache"),
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_PYTHON": sys.executable,
        "UV_PYTHON_DOWNLOADS": "never",
    }
    for step in ("init", "add .", "-c user.name=Anna -c user.email=anna@table.test commit -m Codriver"):
        run("git", *step.split(), cwd=clone, env={"PATH": os.environ["PATH"]})
    command = [uvx, *line.replace("URL", clone.as_uri()).split()[1:]]
    # The first run installs it.
    assert run(*command, "--help", cwd=tmp_path, env=os.environ | settings).startswith("usage: codriver")

    with Wrapped(tmp_path / "data", command=command, environment=settings) as server:
        anna = server.phone().open().join("red")
        anna.log("start")
        assert anna.log("turn", gear=3)["cars"]["red"]["total"] == 30
        assert anna.client.get("/static/vendor/htmx.min.js").status_code == 200
