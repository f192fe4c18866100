"""The app as one commit had it."""

import importlib
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

from flask import Flask

ROOT = Path(__file__).parents[2]
Factory = Callable[[Mapping[str, Any]], Flask]


def full_name(commit: str) -> str:
    command = ["git", "rev-parse", "--quiet", "--verify", "--end-of-options", f"{commit}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True).stdout.strip()
    return found or sys.exit(f"{commit} is not a commit.")


def app_factory(commit: str, folder: Path) -> Factory:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-f", "-"], input=archive, cwd=folder, check=True)
    # The working tree leaves the path, so that none of its modules can stand in for the commit's.
    sys.path[:] = [str(folder), *(path for path in sys.path if Path(path).resolve() != ROOT.resolve())]
    app = importlib.import_module("app")
    assert Path(str(app.__file__)).parent == folder
    return cast(Factory, app.create_app)
