import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pkgutil import resolve_name

import httpx
import pytest
from flask import abort, request

from app import create_app
from rules.colours import COLOURS
from rules.refusal import SlowDown
from server.gateway import Gateway
from server.stream_limits import STREAMS_A_TABLE, STREAMS_IN_ALL, StreamLimits
from server.wsgi_threads import THREADS
from tests.phone import Phone
from tests.running import until
from tests.server.following import Following


def raw(server, text):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(text.encode())
    return connection


def test_each_phone_gets_its_own_view_on_connect_and_after_each_change(server):
    host = server.phone().open()
    anna, bo = server.phone(host.code).join("red"), server.phone(host.code).join("blue")
    host.log("start")
    streams = [Following(anna), Following(bo)]
    entry = anna.log("turn", gear=4)["entry"]
    annas, bos = (stream.wait_for_entry(entry) for stream in streams)
    assert ("Turn 1: gear 4" in annas, "Turn 1: gear 4" in bos, "0:20" in bos) == (True, False, True)
    assert until(lambda: streams[0].beats)


def test_six_phones_tapping_at_once_lose_nothing(server):
    host = server.phone().open(edition="dirt")
    drivers = [server.phone(host.code).join(colour) for colour in COLOURS[:6]]
    seen, watching = host.log("start")["entry"], Following(host)

    def drive(driver):
        for turn in range(20):
            driver.log("turn", gear=3, seen=seen, id=f"{driver.colour}-{turn // 2}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(drive, drivers))
    assert [car["total"] for car in host.state["cars"].values()] == [300] * 6
    assert watching.wait_for_entry(seen + 60).count("5:00") == 6


def test_a_table_refuses_watchers_past_its_limit_but_not_its_drivers_and_frees_closed_ones(server):
    host = server.phone().open()

    def status():
        with httpx.stream("GET", f"{server.url}/t/{host.code}/events", trust_env=False) as response:
            return response.status_code

    with ExitStack() as open_streams:
        for _ in range(STREAMS_A_TABLE):
            stream = open_streams.enter_context(
                raw(server, f"GET /t/{host.code}/events HTTP/1.1\r\nHost: x\r\n\r\n")
            )
            assert stream.recv(12) == b"HTTP/1.1 200"
        assert status() == 429
        anna = server.phone(host.code).join("red")
        assert Following(anna).wait_for_entry(host.log("start")["entry"])
    assert until(lambda: status() == 200)


def test_watchers_and_single_addresses_leave_room_for_seated_phones():
    def fill(room, seated, addresses):
        taken = 0
        for at in range(2 * STREAMS_IN_ALL):
            with suppress(SlowDown):
                taken += bool(room.take(f"table {at}", seated, f"address {at % addresses}"))
        return taken

    room = StreamLimits()
    assert fill(room, None, 100) + fill(room, "a host", 1) < STREAMS_IN_ALL
    place = room.take("ours", "a driver", "elsewhere")
    assert fill(room, "a host", 100) > 0
    with pytest.raises(SlowDown):
        room.take("ours", "another driver", "elsewhere")
    room.release(place)
    assert room.take("ours", "another driver", "elsewhere")


@pytest.mark.parametrize(
    ("slow", "work"),
    [
        ("/import", "export_routes.in_a_worker"),
        ("/t/AAAAAA/withdraw", "table.routes.withdraw"),
        ("/t/AAAAAA/preview", "table.routes.store"),
    ],
)
def test_an_import_or_a_table_that_never_answers_holds_up_no_other_table(tmp_path, monkeypatch, slow, work):
    app, done = create_app({"DATA_DIR": tmp_path}), threading.Event()
    gateway, host = Gateway(app), Phone(app.test_client()).open()

    def stuck_for_other_tables(*values):
        if host.code in request.path:
            return as_usual(*values)
        return done.wait(60) and abort(404)

    as_usual = resolve_name(f"views.{work}")
    monkeypatch.setattr(f"views.{work}", stuck_for_other_tables)

    async def status(path, body):
        sent = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "POST", "query_string": b"", "http_version": "1.1", "headers": []}
        await gateway({**scope, "path": path}, receive, send)
        return sent[0]["status"]

    async def night():
        stuck = [asyncio.create_task(status(slow, b'{"tap_id": "x"}')) for _ in range(2 * THREADS)]
        await asyncio.sleep(0.5)
        join = b'{"kind": "join", "car": "red", "name": "Anna"}'
        answers = [await status(f"/t/{host.code}/{route}", join) for route in ("preview", "actions")]
        waiting = sum(not task.done() for task in stuck)
        done.set()
        await asyncio.gather(*stuck)
        return answers, waiting

    assert asyncio.run(night()) == ([200, 303], 2 * THREADS)


def test_phones_that_stall_in_the_middle_of_a_post_hold_up_nobody(server):
    host = server.phone().open()
    half = f"POST /t/{host.code}/actions HTTP/1.1\r\nHost: x\r\nContent-Length: 90\r\n\r\nkind=jo"
    with ExitStack() as stalled:
        for _ in range(THREADS * 3):
            stalled.enter_context(raw(server, half))
        host.client.timeout = 10
        assert host.join("red").car["name"] == "Anna"


def test_a_body_with_no_stated_length_is_still_bounded(server):
    host = server.phone().open()
    response = host.client.post(f"/t/{host.code}/actions", content=(b"x" * 10_000 for _ in range(20)))
    assert response.status_code == 413


def test_a_stalled_stream_keeps_only_the_newest_view_and_delays_no_other(tmp_path):
    app = create_app({"DATA_DIR": tmp_path})
    gateway, host = Gateway(app), Phone(app.test_client()).open().join("red")
    host.log("start")
    scope = {
        "type": "http",
        "method": "GET",
        "path": f"/t/{host.code}/events",
        "query_string": b"",
        "http_version": "1.1",
    }

    async def night():
        flowing, stalled, well = asyncio.Event(), [], []

        def follow(received, gate):
            async def send(message):
                received.append(message.get("body", b""))
                if gate and len(received) > 1:
                    await gate.wait()

            return asyncio.create_task(gateway({**scope, "headers": []}, asyncio.Event().wait, send))

        async def arrival(received, entry):
            while not any(b'data-entry="%d"' % entry in body for body in received):
                await asyncio.sleep(0.005)

        tasks = [asyncio.create_task(gateway.streams.run()), follow(stalled, flowing), follow(well, None)]
        await arrival(stalled, 2)
        for _ in range(30):
            entry = (await asyncio.to_thread(host.log, "turn", gear=1))["entry"]
            await arrival(well, entry)
        flowing.set()
        await arrival(stalled, entry)
        for task in tasks:
            task.cancel()
        return [sum(b"data-entry" in body for body in received) for received in (stalled, well)]

    assert asyncio.run(asyncio.wait_for(night(), 60)) == [2, 31]


def test_a_deleted_table_ends_its_streams(server):
    host = server.phone().open()
    stream = Following(host)
    host.client.get(server.owner_path)
    host.client.post(f"/owner/tables/{host.code}/delete")
    assert until(lambda: stream.ended)
