"""The worker processes: their limits, their queue and their end."""

import asyncio
import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from flask import abort

from app import create_app
from heavy import pool
from heavy.pool import in_a_worker
from rules.refusal import TooLarge, Unavailable
from scripts.benchmark import largest
from server.gateway import Gateway
from server.slow_requests import QUEUE
from tests.club import Keeper
from tests.running import until


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def a_worker():
    return psutil.Process(in_a_worker(os.getpid))


@pytest.mark.parametrize(
    ("limit", "lowered", "job"),
    [
        ("MOST_SECONDS", 0.2, (sum, range(10**12))),
        ("WALL_CLOCK_FACTOR", 0.01, (time.sleep, 600)),
        ("MOST_BYTES", 100 * 2**20, (sorted, range(2 * 10**7))),
    ],
    ids=["processor time", "time by the clock", "memory"],
)
def test_a_job_past_a_limit_is_stopped_and_the_next_one_runs(monkeypatch, limit, lowered, job):
    worker = a_worker()
    with monkeypatch.context() as patched:
        patched.setattr(pool, limit, lowered)
        with pytest.raises(TooLarge, match="too_much_work"):
            in_a_worker(*job)
    assert has_ended(worker)
    assert in_a_worker(abs, -3) == 3


def test_a_worker_that_dies_gives_try_again_and_is_replaced():
    with pytest.raises(Unavailable):
        in_a_worker(os._exit, 1)
    assert in_a_worker(abs, -3) == 3


def test_a_worker_that_was_ended_between_jobs_costs_no_request():
    (worker := a_worker()).kill()
    until(lambda: has_ended(worker))
    assert in_a_worker(abs, -3) == 3


def test_a_worker_serves_again_and_ends_when_it_is_idle(monkeypatch):
    assert a_worker() == a_worker()
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.1)
    worker = a_worker()
    assert until(lambda: has_ended(worker))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_workers_start_on_demand_and_end_with_their_server(server, how):
    process = psutil.Process(server.process.pid)
    assert process.children() == []
    assert server.phone().open().page("/card.png").status_code == 200
    children = process.children()
    server.kill(how)
    assert children
    until(lambda: all(map(has_ended, children)))


def test_a_full_queue_says_to_try_again(tmp_path, monkeypatch):
    gateway, done = Gateway(create_app({"DATA_DIR": tmp_path})), threading.Event()
    monkeypatch.setattr(
        "views.rallyman.calculators.best_line.in_a_worker", lambda *_: done.wait(60) and abort(404)
    )

    async def ask():
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "GET", "http_version": "1.1", "path": "/rallyman/plan"}
        scope |= {"query_string": b"road=...", "headers": [(b"accept", b"application/json")]}
        await gateway(scope, None, send)
        return sent[0]["status"], dict(sent[0]["headers"]).get(b"retry-after"), json.loads(sent[1]["body"])

    async def crowd():
        admitted = [asyncio.create_task(ask()) for _ in range(pool.WORKERS + QUEUE)]
        refused = await asyncio.create_task(ask())
        done.set()
        return refused, {status for status, *_ in await asyncio.gather(*admitted)}

    (status, retry, reply), others = asyncio.run(crowd())
    assert (status, retry, "Try again" in reply["message"], others) == (503, b"1", True, {404})


@pytest.mark.parametrize("seconds", [0.1, 1.5])
def test_ctrl_c_during_a_long_import_stops_quietly(server, seconds):
    club, process = Keeper(server.phone()), psutil.Process(server.process.pid)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(club.client.post, f"/c/{club.code}/import?game=heat", content=largest.workbook(900, 50))
        until(lambda: process.children()[1:])
        time.sleep(seconds)
        # A terminal sends it to the workers too.
        for one in (*process.children(), process):
            one.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert "Traceback" not in server.output
