"""The yardstick: the same stack, committing one row and pushing a fixed fragment."""

import asyncio
import io
import sys
from typing import Any

import uvicorn
from flask import Flask, request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event

from server.gateway import Receive, Send
from server.launch import listen
from server.wsgi_threads import FlaskThreads, Message

FRAGMENT = "<p>lap</p>" * 500


def serve(port: int, database: str) -> None:
    app = Flask(__name__)
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{database}"
    db = SQLAlchemy(app)
    rows = db.Table("rows", db.Column("number", db.Integer, primary_key=True), db.Column("body", db.Text))
    streams: list[tuple[asyncio.AbstractEventLoop, asyncio.Queue[int]]] = []

    def make_durable(connection: Any, _record: object) -> None:
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")

    with app.app_context():
        event.listen(db.engine, "connect", make_durable)
        db.create_all()

    @app.post("/t/BARE/actions")
    def act() -> str:
        number = db.session.execute(
            rows.insert().returning(rows.c.number), {"body": request.get_data(as_text=True)}
        )
        latest = number.scalar_one()
        db.session.commit()
        for loop, queue in streams:
            loop.call_soon_threadsafe(queue.put_nowait, latest)
        return FRAGMENT

    flask = FlaskThreads(app)

    async def gateway(scope: Message, receive: Receive, send: Send) -> None:
        if not scope["path"].endswith("/events"):
            start, body = await flask.ask(scope, io.BytesIO((await receive())["body"]))
            await send(start)
            await send({"type": "http.response.body", "body": body})
            return
        queue: asyncio.Queue[int] = asyncio.Queue()
        queue.put_nowait(0)
        streams.append((asyncio.get_running_loop(), queue))
        await send(
            {
                "type": "http.response.start",
                "status": 200,
                "headers": [(b"content-type", b"text/event-stream")],
            }
        )
        while True:
            view = f'data: <div data-entry="{await queue.get()}" data-draft="">{FRAGMENT}\n\n'
            await send({"type": "http.response.body", "body": view.encode(), "more_body": True})

    listener = listen("127.0.0.1", port)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(gateway, log_level="warning", lifespan="off")).run([listener])


if __name__ == "__main__":
    serve(0, sys.argv[1])
