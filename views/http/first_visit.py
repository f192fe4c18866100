"""A phone's first visit to a table: the page carries its styles, so it is drawn while the scripts load.

Later pages link to the style sheets, which the browser then keeps. A cookie tells the two apart.
"""

from collections.abc import Iterable

from markupsafe import Markup

from views.http.assets import asset_text, release
from views.http.guards import allow_style
from views.http.phone import remember, remembered

#: Holds the release that the phone last opened a table with. A new release has new files to fetch.
COOKIE = "release"


def is_first_visit() -> bool:
    return remembered(COOKIE) != release()


def carried_styles(sheets: Iterable[str]) -> Markup:
    """These style sheets as one `<style>` element. The phone's next page is then no first visit."""
    css = "".join(map(asset_text, sheets))
    allow_style(css)
    remember(COOKIE, release())
    return Markup(f"<style>{css}</style>")
