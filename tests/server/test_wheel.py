import subprocess
import sys
import zipfile

from tests.running import ROOT, Server


def test_the_wheel_installs_outside_the_checkout_and_scores_a_turn(tmp_path):
    def run(*command):
        subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)

    # By way of the source archive, which is what a git URL amounts to.
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as packed:
        assert {name.split("/")[0] for name in packed.namelist() if ".dist-info" not in name} == {"codriver"}
    run(sys.executable, "-m", "venv", "venv")
    run(tmp_path / "venv/bin/pip", "install", "--no-compile", wheel)

    with Server(tmp_path / "data", command=[tmp_path / "venv/bin/codriver"]) as server:
        anna = server.phone().open("heat", track="italy").join("red")
        anna.log("start")
        assert anna.log("turn", corners=[2], speed=5)["cars"]["red"]["engine"] == 3
        assert "Italien" in anna.page(**{"Accept-Language": "da"}).text
        assert anna.client.get("/static/vendor/htmx.min.js").status_code == 200
