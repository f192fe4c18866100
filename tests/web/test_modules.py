"""Which script a page loads, and how its modules are joined."""

import re

import pytest

from tests.phone import Phone
from views.http.assets import STATIC, asset_url
from views.http.modules import joined

HTMX = asset_url("vendor/htmx.min.js")


def scripts_of(client, path):
    return re.findall(r'<script[^>]* src="([^"]+)"', client.get(path).text)


def join(folder, **modules):
    """The module `page`, joined with the others."""
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source)
    return joined(folder / "page.js")


@pytest.mark.parametrize(
    ("game", "page", "script"),
    [
        ("rallyman", "", "rallyman/table"),
        ("heat", "", "heat/table"),
        ("rallyman", "/screen", "pages/screen"),
        ("heat", "/screen", "heat/screen"),
    ],
)
def test_a_table_has_a_tag_for_each_file_that_it_needs_so_that_a_saved_page_keeps_them(
    app, game, page, script
):
    host = Phone(app.test_client()).open(game)
    own, library = scripts_of(host.client, f"/t/{host.code}{page}")
    assert (own, library) == (asset_url(f"js/{script}.js"), HTMX)
    imported = re.findall(r'\bfrom"(.+?)"', host.client.get(own).text)
    assert imported == [HTMX]


def test_the_offline_page_leaves_htmx_for_a_saved_page_to_start(app):
    assert scripts_of(app.test_client(), "/offline") == [asset_url("js/pages/offline.js")]


def test_a_games_script_imports_what_every_game_needs_on_that_kind_of_page():
    for kind in ("table", "screen", "page"):
        scripts = [path for path in STATIC.glob(f"js/*/{kind}.js") if path.parent.name != "pages"]
        assert scripts
        assert [
            path for path in scripts if f'import "../pages/{kind}.js";' not in path.read_text("utf-8")
        ] == []


def test_each_module_runs_once_and_after_all_that_it_imports(tmp_path):
    script = join(
        tmp_path,
        page='import "./left.js";\nimport "./right.js";\nrun("page");',
        left='import * as base from "./base.js";\nrun("left");',
        right='import {\n  one,\n  two,\n} from "./base.js";\nrun("right");',
        base='export const one = 1;\nexport async function two() {}\nrun("base");',
    )
    assert re.findall(r'run\("(\w+)"\)', script) == ["base", "left", "right", "page"]
    assert "={one,two};" in script


@pytest.mark.parametrize(
    "statement",
    [
        "export let count = 0;",
        "export default 1;",
        "export { one };",
        'export * from "./base.js";',
        'import { one as two } from "./base.js";',
    ],
)
def test_a_statement_that_would_mean_something_else_when_joined_is_an_error(tmp_path, statement):
    with pytest.raises(ValueError, match="cannot be joined"):
        join(tmp_path, page=statement, base="export const one = 1;")
