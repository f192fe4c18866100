import os
import re

from tests.running import ROOT, newest_python, run


def test_the_rules_hold_on_the_newest_python(tmp_path):
    """The property tests are left out. They take most of the time, and try the same code on more inputs."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    options = ("-q", "-p", "no:cacheprovider", "--basetemp", tmp_path, "-W", "error::DeprecationWarning")
    options += ("--ignore-glob", "*_properties.py")
    report = run(newest_python(), "-m", "pytest", *options, "tests/rules", cwd=ROOT, env=environment)
    assert re.search(r"^\d+ passed(, \d+ warnings?)? in ", report, re.MULTILINE), report
