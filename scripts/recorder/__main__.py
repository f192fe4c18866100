"""Plays untidy nights with a commit's app, and keeps them with their results for its stored format."""

import argparse
import sys
import tempfile
from pathlib import Path

from scripts.recorder import club, commit, folder, plans
from scripts.recorder.night import play
from scripts.recorder.table import format_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/record", description=__doc__)
    parser.add_argument("commit", help="the commit whose app plays the nights")
    parser.add_argument(
        "--into", type=Path, default=commit.ROOT / "tests" / "recorded", help="where format-N is made"
    )
    parser.add_argument("--club", action="store_true", help="record a club instead, in club-N")
    options = parser.parse_args()
    name = commit.full_name(options.commit)
    with tempfile.TemporaryDirectory() as scratch:
        create_app = commit.app_factory(name, Path(scratch, "source"))
        if options.club:
            data = Path(scratch, "club")
            print(club.record(create_app({"DATA_DIR": data}), data, options.into))
            return
        version = format_of(create_app({"DATA_DIR": Path(scratch, "probe")}))
        target = options.into / f"format-{version}"
        if target.exists():
            sys.exit(f"{target} exists, and a recording is never made again.")
        app, data = create_app({"DATA_DIR": Path(scratch, "data")}), Path(scratch, "data")
        host = app.test_client()
        tables = {plan.name: play(plan, app, host) for since, plan in plans.ALL if since <= version}
        cookie = host.get_cookie("phone")
        assert cookie
        folder.write(target, data, tables, name, cookie.value)
    entries = sum(table.latest for table in tables.values())
    size = sum(file.stat().st_size for file in target.iterdir())
    print(f"{target}: {len(tables)} nights, {entries} entries, {size // 1000} kB")


if __name__ == "__main__":
    main()
