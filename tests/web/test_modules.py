"""Which modules a page loads, and how they are served."""

import re
from urllib.parse import urljoin

import pytest

from tests.phone import Phone
from tests.running import ROOT
from views.http.assets import asset_url, module_urls


def scripts_of(client, path):
    return re.findall(r'<script[^>]* src="([^"]+)"', client.get(path).text)


def imports_of(client, url):
    return {urljoin(url, link) for link in re.findall(r'"(\.\.?/[^"]+)"', client.get(url).text)}


@pytest.mark.parametrize("game", ["rallyman", "heat"])
@pytest.mark.parametrize("page", ["", "/screen"])
def test_every_import_has_its_own_tag_so_that_a_saved_page_keeps_it(app, game, page):
    host = Phone(app.test_client()).open(game)
    scripts = scripts_of(host.client, f"/t/{host.code}{page}")
    imported = set().union(*(imports_of(host.client, url) for url in scripts))
    assert asset_url("js/dom.js") in imported
    assert imported <= set(scripts)
    assert len(scripts) == len(set(scripts))


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_a_tables_first_script_starts_all_that_a_tap_needs(app, game):
    host = Phone(app.test_client()).open(game)
    assert scripts_of(host.client, f"/t/{host.code}")[0] == asset_url(f"js/{game}/table.js")
    assert set(module_urls(("taps", "presses", "forms"))) <= set(module_urls((f"{game}/table",)))


def test_the_offline_page_runs_no_module_that_a_saved_page_must_run_again(app):
    names = {re.search(r"([\w-]+)\.js", url)[1] for url in scripts_of(app.test_client(), "/offline")}
    assert names == {"offline-page", "unsent-taps", "dom", "storage"}


def test_every_module_that_the_template_names_exists():
    """A missing one would be left out without an error, as a game's may be."""
    template = (ROOT / "templates/_scripts.html").read_text("utf-8")
    lists = " ".join(re.findall(r"\((.*?)\)", template.partition("set first")[2].partition("{% if")[0]))
    names = re.findall(r'"([a-z][\w/-]*)"', lists)
    assert "taps" in names
    assert [name for name in names if not module_urls((name,))] == []
