"""Codriver: a phone companion for racing board games at a real table."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask

import views
from models.club.store import Clubs
from models.database.connection import CannotOpen, close_database, open_database
from models.table.store import Store
from server import addresses, backup, data_folder, demo, demo_folder, launch
from server.stopping import StopSignal
from views.http import address
from views.table import games

VERSION = "1.0.0"
#: Each game is a package with a `PRESENTER`. docs/architecture.md says how to add one.
GAMES = ("views.rallyman", "views.heat")


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Build the Flask app, with its database open and up to date.

    `config` may set DATA_DIR, SQLALCHEMY_DATABASE_URI, SECRET_KEY, PUBLIC_URL, HOST, PORT, GAMES, and
    PASSPHRASE or OPEN.
    """
    app = Flask(__name__, root_path=str(Path(__file__).parent), static_folder=None)
    app.config.update(
        DATA_DIR=data_folder.default_folder(), PUBLIC_URL=None, HOST="0.0.0.0", PORT=data_folder.DEFAULT_PORT
    )
    app.config.update(config or {})
    home = Path(app.config["DATA_DIR"])
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    app.config["SECRET_KEY"] = app.config["SECRET_KEY"] or data_folder.secret(home)
    app.config["SQLALCHEMY_DATABASE_URI"] = app.config.get(
        "SQLALCHEMY_DATABASE_URI"
    ) or data_folder.database_url(home)
    _choose_passphrase(app, home)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["addresses"] = addresses.found
    presenters = games.load(app.config.get("GAMES", GAMES))
    open_database(app)
    Store(app, (presenter.rules for presenter in presenters))
    Clubs(app)
    views.init_app(app, presenters)
    return app


def _choose_passphrase(app: Flask, home: Path) -> None:
    """A server on the internet that is given none makes its own, unless it is told to be open."""
    given = app.config.setdefault("PASSPHRASE", os.environ.get("CODRIVER_PASSPHRASE", ""))
    with app.app_context():
        if address.is_https() and not given.strip() and not app.config.get("OPEN"):
            app.config.update(PASSPHRASE=data_folder.passphrase(home), PASSPHRASE_FILE=home / "passphrase")


def _host(text: str) -> str:
    """An address has many spellings, such as `::0` for `::`."""
    with suppress(ValueError):
        return str(ip_address(text))
    return text


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _public_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query:
        raise argparse.ArgumentTypeError(
            "give a whole address with no path, such as https://rally.example.org"
        )
    return text


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="codriver", description=__doc__)
    option = parser.add_argument
    option("--host", type=_host, default="0.0.0.0", help="the address to listen on (default: all of them)")
    option("--port", type=_port, help="the port to listen on (default: the one used last, at first 8000)")
    option(
        "--data-dir", type=Path, default=data_folder.default_folder(), help="where data is kept (%(default)s)"
    )
    option(
        "--database-url", default=os.environ.get("DATABASE_URL"), help="use this database, such as PostgreSQL"
    )
    option("--public-url", type=_public_url, help="the address that goes into the QR code")
    option("--open", action="store_true", help="make no passphrase, though the public address is HTTPS")
    option("--version", action="version", version=f"%(prog)s {VERSION}")
    option("--no-browser", action="store_true", help="do not open a browser")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead(
        "--backup", metavar="FILE", help="copy the database to this file, also while it is in use, and exit"
    )
    instead(
        "--demo", action="store_true", help="open a rally, a race and a club part-way through; keep nothing"
    )
    return parser.parse_args(argv)


def _back_up(options: argparse.Namespace) -> None:
    try:
        print(backup.write(options.data_dir.expanduser(), options.database_url, options.backup))
    except backup.NoBackup as error:
        sys.exit(f"Codriver made no backup. {error}")


def _serve(options: argparse.Namespace) -> None:
    demo_folder.sweep()
    stop = StopSignal()
    with ExitStack() as stack:
        try:
            if options.demo:
                # The demo must delete its folder, so from here on Ctrl-C may not interrupt its start.
                stack.enter_context(stop.noted())
                options.data_dir, options.database_url = stack.enter_context(demo_folder.folder()), None
            home = options.data_dir.expanduser()
            port = data_folder.last_port(home) if options.port is None else options.port
            listener = stack.enter_context(launch.listen(options.host, port))
            config = {"DATA_DIR": home, "HOST": options.host, "PORT": listener.getsockname()[1]}
            config |= {"PUBLIC_URL": options.public_url, "OPEN": options.open}
            app = create_app({**config, "SQLALCHEMY_DATABASE_URI": options.database_url})
        except (CannotOpen, OSError) as error:
            sys.exit(f"Codriver cannot start. {error}")
        stack.enter_context(stop.noted())
        stack.callback(close_database, app)
        data_folder.keep_port(home, app.config["PORT"])
        path = demo.install(app) if options.demo else ""
        if not stop.asked:
            launch.serve(app, listener, stop, browser=not options.no_browser, path=path)


def main(argv: Sequence[str] | None = None) -> None:
    options = _options(argv)
    if options.backup is None:
        _serve(options)
    else:
        _back_up(options)


if __name__ == "__main__":
    main()
