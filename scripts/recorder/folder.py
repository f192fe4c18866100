"""The folder that a recording is kept in."""

import gzip
import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from scripts.recorder.table import Table

DATABASE = "codriver.sqlite3"


def write(target: Path, data: Path, tables: Mapping[str, Table], commit: str, host_cookie: str) -> None:
    nights = {name: table.results() for name, table in tables.items()}
    results = {"commit": commit, "host_cookie": host_cookie, "nights": nights}
    files = {f"{name}.json": table.export("json") for name, table in tables.items()}
    files |= {"results.json": json.dumps(results, ensure_ascii=False).encode()}
    keep(target, data, files)


def keep(target: Path, data: Path, files: Mapping[str, bytes]) -> None:
    """With the database. A folder that exists is an error, as a recording is never made again."""
    target.mkdir(parents=True)
    for name, content in {**files, DATABASE: _whole(data)}.items():
        (target / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def _whole(data: Path) -> bytes:
    """The latest entries are still in the write-ahead log, which the file alone would lose."""
    copy = data / "whole.sqlite3"
    with closing(sqlite3.connect(data / DATABASE)) as live, closing(sqlite3.connect(copy)) as whole:
        live.backup(whole)
    return copy.read_bytes()
