"""What iOS 15.4 lacks, and no checker in scripts/lint-front-end looks for."""

import hashlib
import re

from tests.running import ROOT

NEWER_MARKUP = re.compile(r"<search\b|<details[^>]*\sname=|<[^>]*\s(popover|inert|closedby|commandfor)[\s=>]")
ALIGNED_BLOCK = re.compile(r"display: block;[^}]*align-content")


def files_with(pattern, files):
    paths = list(ROOT.glob(files))
    assert paths
    return [path.name for path in paths if pattern.search(path.read_text("utf-8"))]


def test_the_templates_use_no_newer_element_or_attribute():
    assert files_with(NEWER_MARKUP, "templates/**/*.html") == []


def test_no_style_aligns_the_content_of_a_block():
    assert files_with(ALIGNED_BLOCK, "static/css/**/*.css") == []


def test_htmx_is_the_release_that_was_checked():
    """It tests for each newer thing before using it. Another release needs the same reading."""
    htmx = (ROOT / "static/vendor/htmx.min.js").read_bytes().strip()
    assert hashlib.sha256(htmx).hexdigest()[:16] == "df982506d1529a19"
