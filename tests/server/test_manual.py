"""The manual's examples, read from its pages and run against the real server."""

import json
import os
import re
import shutil
import subprocess

from tests.phone import JSON
from tests.running import ROOT, missing

HOST, CODE = "localhost:8000", "KXQ7MA"


def found(pattern, page):
    examples = re.findall(pattern, (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE)
    assert examples, f"{page} has nothing like {pattern}"
    return examples


def blocks(language, page):
    return found(rf"^```{language}\n((?:.*\n)+?)```$", page)


def test_the_shell_example_logs_a_turn(server, tmp_path):
    shutil.which("curl") or missing("curl")
    (block,) = blocks("sh", "api.md")
    definition, opening, *calls = block.splitlines()
    # Without a proxy or a .curlrc, curl goes where the example says.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}

    def run(line, code=CODE):
        assert HOST in line
        script = f"{definition}\n{line.replace(HOST, f'127.0.0.1:{server.port}').replace(CODE, code)}"
        answer = subprocess.check_output(["sh", "-c", script], cwd=tmp_path, env=environment, timeout=30)
        state = json.loads(answer)
        assert "error" not in state, (line, state)
        return state

    code = run(opening)["code"]
    states = [run(line, code) for line in calls]
    assert [state["entry"] for state in states] == list(range(1, len(calls) + 1))
    assert (states[-1]["you"]["cars"], states[-1]["cars"]["red"]["total"]) == (["red"], 30)


def test_each_check_gives_the_answer_in_its_row(server):
    client = server.phone().client
    (table,) = found(r"^\| Request \| Answer \|\n\|[-|]+\n((?:\|.*\n)+)", "api.md")
    for row in table.splitlines():
        example = re.fullmatch(r"\| `GET (/\S+)` \| (?:`(.+)`|(\d{3}) .*) \|", row)
        assert example, row
        path, body, status = example.groups()
        reply = client.get(path, headers=JSON)
        assert reply.status_code == int(status or 200), row
        if body:
            assert reply.json() == json.loads(body), row


def test_the_example_export_is_of_the_present_version_and_imports(server):
    block, _club = blocks("json", "export.md")
    example, host = json.loads(block), server.phone()
    reply = host.client.post("/import", content=block, headers=JSON)
    assert reply.status_code == 201, reply.text
    host.code = reply.json()["code"]
    assert (host.state["entry"], host.state["cars"]["red"]["total"]) == (len(example["entries"]), 30)
    assert host.page("/export.json").json()["version"] == example["version"]


def test_the_example_club_is_of_the_present_version_and_imports(server):
    _table, block = blocks("json", "export.md")
    client = server.phone().client
    club = client.post("/import", content=block, headers=JSON).json()
    assert [tuple(row.values()) for row in club["seasons"][0]["standings"]] == [("Søren", 9, 1), ("Bo", 0, 2)]
    assert client.get(f"/c/{club['code']}/export.json").json() == json.loads(block) | {"latest": 5}
