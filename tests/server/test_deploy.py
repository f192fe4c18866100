"""deploy/ and the manual's steps, as far as they run with no systemd and no Docker engine."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path
from string import Template

import pytest

from tests.caddy import Caddy
from tests.phone import JSON
from tests.running import ROOT, Server, copy_of_the_checkout, newest_python, program, run
from tests.server.following import Following
from tests.server.test_manual import blocks

DOMAIN, PASSPHRASE = "table.test", 'left $three "long" #2'
UNIT = (ROOT / "deploy/codriver.service").read_text()
DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
QUICKLY = {"PIP_COMPILE": "false"}


class Deployed(Server):
    """A recipe's own command line, on loopback and on a free port."""

    def command_line(self):
        return [{"8000": str(self.port), "0.0.0.0": "127.0.0.1"}.get(word, word) for word in self.command]


def fill_in(file):
    settings = file.read_text().replace("rally.example.org", DOMAIN)
    file.write_text(settings.replace("=''", f"='{PASSPHRASE}'"))


def after(option, command):
    return command[command.index(option) + 1]


def upstream_of(caddyfile, **environment):
    """The names that Caddy serves by this file, and where it sends their requests."""
    config = run(program("caddy"), "adapt", "--config", caddyfile, env=environment)
    (server,) = json.loads(config)["apps"]["http"]["servers"].values()
    (route,) = server["routes"]
    return route["match"][0]["host"], server["listen"], re.findall(r'"dial": ?"(.+?)"', config)


def unlock(phone):
    assert phone.client.post("/tables", json={"game": "heat"}, headers=JSON).status_code == 403
    assert phone.client.post("/unlock", json={"passphrase": PASSPHRASE}, headers=JSON).status_code == 200
    return phone


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    analyze = shutil.which("systemd-analyze") or pytest.skip("this system has no systemd")
    # It also wants the program to exist.
    (tmp_path / "codriver.service").write_text(UNIT.replace("/opt/codriver/bin/codriver", sys.executable))
    done = subprocess.run(
        [analyze, "verify", "--man=no", tmp_path / "codriver.service"], capture_output=True, text=True
    )
    # A misspelt setting is only a warning.
    assert (done.returncode, "codriver.service" in done.stderr) == (0, False), done.stderr


def test_the_manuals_steps_make_a_server_that_plays_over_https_and_is_backed_up(tmp_path):
    program("caddy")
    clone, root = copy_of_the_checkout(tmp_path / "clone"), tmp_path / "root"
    for folder in ("etc/caddy", "etc/systemd/system"):
        (root / folder).mkdir(parents=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def rooted(text):
        return re.sub(r"(?<![\w/])/(?=(etc|opt|var)/)", f"{root}/", text)

    def shell(lines):
        mine = [line for line in lines.splitlines() if not line.startswith(("apt", "useradd", "systemctl"))]
        script = rooted("\n".join(mine)).replace("~/", f"{tmp_path}/")
        run("sh", "-ec", script, cwd=clone, env=os.environ | QUICKLY | {"PATH": path, "DATABASE_URL": ""})

    (steps,) = (block for block in blocks("sh", "hosting.md") if "systemctl" in block)
    before, edited, rest = re.split(r"^editor (\S+).*\n", steps, flags=re.MULTILINE)
    shell(before)
    fill_in(Path(rooted(edited)))
    shell(rest)

    installed = (root / "etc/systemd/system/codriver.service").read_text()
    unit = dict(re.findall(r"^(\w+)=(.*)", rooted(installed), re.MULTILINE))
    file = Path(unit["EnvironmentFile"])
    settings = dict(word.split("=", 1) for word in shlex.split(file.read_text(), comments=True))
    command = [Template(word).substitute(settings) for word in shlex.split(unit["ExecStart"])]
    assert (file.stat().st_mode & 0o077, f"useradd --system {unit['User']}\n" in steps) == (0, True)
    # The sandbox lets it write nowhere else.
    assert after("--data-dir", command) == f"{root}/var/lib/{unit['StateDirectory']}"
    listening = f"{after('--host', command)}:{after('--port', command)}"
    assert upstream_of(root / "etc/caddy/Caddyfile", HOME=str(tmp_path)) == ([DOMAIN], [":443"], [listening])

    with (
        Deployed(tmp_path / "cwd", command=command, environment=settings) as server,
        Caddy(tmp_path / "proxy", server) as caddy,
    ):
        host = unlock(caddy.phone()).open()
        stream, guest = Following(host), caddy.phone(host.code).join("red")
        assert "Anna" in stream.wait_for_entry(guest.state["entry"])
        assert guest.state["url"] == f"https://{DOMAIN}/t/{host.code}"
        shell(next(block for block in blocks("sh", "hosting.md") if block.startswith("/opt/")))
        assert host.code.encode() in (tmp_path / "codriver-backup.sqlite3").read_bytes()
        assert server.kill(signal.SIGTERM) == 0


def compose(folder):
    """With its own empty folder for settings, and no engine to speak to."""
    return subprocess.run(
        [program("docker-compose"), "config", "--format", "json"],
        cwd=folder,
        env={"HOME": str(folder), "DOCKER_HOST": f"unix://{folder}/none"},
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.fixture
def deploy(tmp_path):
    folder = copy_of_the_checkout(tmp_path / "clone") / "deploy"
    fill_in(shutil.copy(folder / "codriver.env", folder / ".env"))
    return folder


@pytest.fixture
def project(deploy):
    done = compose(deploy)
    assert (done.returncode, done.stderr) == (0, "")
    # Compose writes a dollar sign twice, so that its output can be read again.
    return json.loads(done.stdout.replace("$$", "$"))


def instructions(name):
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)


def entrypoint():
    return json.loads(instructions("ENTRYPOINT")[0])


def test_compose_keeps_the_data_and_the_certificates_in_volumes(project):
    def volume(service, target):
        (mount,) = (one for one in project["services"][service]["volumes"] if one["target"] == target)
        return mount["type"], project["volumes"][mount["source"]]["name"]

    assert volume("codriver", after("--data-dir", entrypoint())) == ("volume", "codriver_data")
    assert volume("caddy", "/data") == ("volume", "codriver_certificates")


def test_compose_lets_phones_in_only_through_caddy(project, tmp_path):
    codriver, caddy = project["services"]["codriver"], project["services"]["caddy"]
    assert ("ports" in codriver, {port["published"] for port in caddy["ports"]}) == (False, {"80", "443"})
    (caddyfile,) = (one["source"] for one in caddy["volumes"] if one["target"] == "/etc/caddy/Caddyfile")
    served = upstream_of(caddyfile, HOME=str(tmp_path), **caddy["environment"])
    assert served == ([DOMAIN], [":443"], [f"tcp4/codriver:{after('--port', entrypoint())}"])
    assert after("--host", entrypoint()) == "0.0.0.0"

    proxy = caddy["networks"]["default"]["ipv4_address"]
    network, over_ipv6 = project["networks"]["default"]["ipam"]["config"]
    assert (project["networks"]["default"]["enable_ipv6"], ip_network(over_ipv6["subnet"]).version) == (
        True,
        6,
    )
    assert codriver["environment"]["FORWARDED_ALLOW_IPS"] == proxy
    assert [ip_address(proxy) in ip_network(network[key]) for key in ("subnet", "ip_range")] == [True, False]


def test_compose_asks_for_its_settings(deploy):
    (deploy / ".env").unlink()
    done = compose(deploy)
    assert (done.returncode != 0, "set it in deploy/.env" in done.stderr) == (True, True)


def test_the_dockerfiles_steps_make_a_server_that_is_healthy_and_keeps_its_tables(project, tmp_path):
    service, source, data = project["services"]["codriver"], tmp_path / "source", tmp_path / "data"
    context = Path(service["build"]["context"])
    assert (context / service["build"]["dockerfile"]).read_text() == DOCKERFILE
    ignored = (context / ".dockerignore").read_text()
    assert re.search(r"^\*$", ignored, re.MULTILINE)
    for name in re.findall(r"^!(.*)", ignored, re.MULTILINE):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (context / name).rename(source / name)

    image = tmp_path / "image"
    run(newest_python(), "-m", "venv", image)
    inside = {"PATH": f"{image}/bin{os.pathsep}{os.environ['PATH']}"}
    # The image has no compiler. A Python that is newer than the image's may have to do without wheels.
    version = re.search(r"\d+\.\d+", run(image / "bin/python", "--version"))[0]
    wheels = {"PIP_ONLY_BINARY": ":all:"} if instructions("FROM") == [f"python:{version}-slim"] else {}
    (install,) = (step for step in instructions("RUN") if step.startswith("pip "))
    assert instructions("COPY") == [". /source"]
    run("sh", "-c", install.replace("/source", str(source)), env=os.environ | inside | wheels | QUICKLY)

    command = [str(data) if word == "/data" else word for word in entrypoint() + service["command"]]
    server = Deployed(tmp_path / "cwd", command=command, environment=inside | service["environment"])

    def health():
        check = json.loads(instructions("HEALTHCHECK CMD")[0].replace("8000", str(server.port)))
        return subprocess.run(check, env=inside, capture_output=True, timeout=60).returncode

    with server:
        anna = unlock(server.phone()).open().join("red")
        assert (health(), anna.state["url"]) == (0, f"https://{DOMAIN}/t/{anna.code}")
        # Loopback is not Caddy's address there.
        cookie = server.phone().client.get("/", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
        assert "Secure" not in cookie
        assert (server.kill(signal.SIGTERM), health(), list(server.folder.iterdir())) == (0, 1, [])
        server.start()
        assert anna.car["name"] == "Anna"
