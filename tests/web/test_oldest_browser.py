"""Nothing that a phone loads is newer than iOS 15.4. The versions are from MDN's compatibility data."""

import hashlib
import re

import pytest

from tests.running import ROOT

STATIC = ROOT / "static"
#: A word that is not here fails the test, until someone has looked it up and added it.
KNOWN = {
    "properties": """-webkit-box-orient -webkit-line-clamp -webkit-print-color-adjust
        -webkit-tap-highlight-color -webkit-text-size-adjust -webkit-user-select align-content align-items
        align-self animation appearance background border border-bottom border-collapse border-color
        border-left border-spacing
        border-radius border-right border-top bottom box-shadow box-sizing break-inside clear clip-path
        color color-scheme column-gap columns content cursor display dominant-baseline fill fill-opacity
        filter flex flex-direction flex-flow flex-grow flex-wrap float font font-display font-family
        font-size font-style font-variant-numeric font-weight gap grid-area grid-auto-columns grid-auto-flow
        grid-auto-rows grid-column grid-row grid-template grid-template-columns grid-template-rows height
        inset justify-content left letter-spacing line-height list-style margin margin-block margin-bottom
        margin-inline margin-left margin-right margin-top mask max-height max-width min-height min-width
        opacity order outline outline-offset overflow overflow-wrap overflow-x overflow-y padding
        padding-block padding-bottom padding-inline padding-left padding-right padding-top paint-order
        place-items pointer-events position print-color-adjust r right scroll-margin scroll-margin-bottom
        src stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width text-align
        text-anchor text-decoration text-decoration-color text-decoration-style text-decoration-thickness
        text-overflow text-transform text-underline-offset top touch-action transform vector-effect
        vertical-align visibility white-space width z-index""",
    "functions": """attr brightness calc clamp env format inset linear-gradient max min minmax repeat
        repeating-linear-gradient scale selector url var""",
    "selectors": """-webkit-inner-spin-button active after backdrop before checked disabled empty
        first-child first-letter focus-visible has invalid is lang last-child not nth-child placeholder root
        target""",
    "at-rules": """font-face keyframes media supports""",
    "units": "deg dvh em fr mm pt px rem s vh vmax vw",
}
#: These are newer, and a page is whole without them.
HARMLESS = {"accent-color", "overscroll-behavior", "resize", "user-select", "page"}
PATTERNS = {
    "properties": r"[{;]\s*(-?[a-z][a-z-]*):[^{};]*(?=[;}])",
    "functions": r"(?<![\w:-])([a-z][a-z-]*)\(",
    "selectors": r"(?<=:)([a-z-]+)",
    "at-rules": r"@([a-z-]+)",
    "units": r"(?<![\w#.-])-?\d*\.?\d+([a-z]+)",
}
#: Known words in a newer use.
NEWER_CSS = {
    "a nested rule": r"&|;[^{}]*\{",
    "a range in a media query": r"@media[^{]*[<>]",
    "a style or colour in text-decoration": r"text-decoration: [\w-]+ [^;}]",
    "align-content on a block": r"display: block;[^}]*align-content",
    "a newer value": r"subgrid|overflow(-[xy])?: clip|: safe |nth-[\w-]+\([^)]* of |\(from ",
}
NEWER_SCRIPT = re.compile(
    r"""\.(requestSubmit|checkVisibility|toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers|try
        |union|intersection|difference|isSubsetOf|canParse|showPicker|(show|hide|toggle)Popover|requestClose
        |startViewTransition|moveBefore|(set|parse)HTMLUnsafe|computedStyleMap|isWellFormed|bytes)\(
    | AbortSignal\.(timeout|any) | URL\.parse | RegExp\.escape | Response\.json | Iterator\.
    | \.(keys|values|entries)\(\)\.(map|filter|find|some|every|take|drop|flatMap|reduce|toArray|forEach)\(
    | \b(requestIdleCallback|OffscreenCanvas|CompressionStream|adoptedStyleSheets|userActivation|scrollend)\b
    | \.inert\b | \(\?<[=!] | \bstatic\s*\{ | new\ FormData\(\w+,""",
    re.VERBOSE,
)
NEWER_MARKUP = re.compile(r"<search\b|<details[^>]* name=|<[^>]* (popover|inert|closedby|commandfor)[ =>]")


def newer_css(css):
    css = re.sub(r'/\*.*?\*/|"[^"]*"', "", css, flags=re.DOTALL)
    # What is inside @supports is left out by a browser that lacks it.
    css = re.sub(r"@supports \(.*?\n\}", "", css, flags=re.DOTALL)
    found = {name for name, pattern in NEWER_CSS.items() if re.search(pattern, css)}
    for kind, pattern in PATTERNS.items():
        found |= set(re.findall(pattern, css)) - set(KNOWN[kind].split()) - HARMLESS
    return found


def in_each(folder, files, find):
    found = {file.name: find(file.read_text("utf-8")) for file in folder.glob(files)}
    assert found
    return {name: words for name, words in found.items() if words}


def test_the_style_sheets_use_nothing_newer():
    assert in_each(STATIC, "css/*.css", newer_css) == {}


@pytest.mark.parametrize(
    "css",
    [
        "a { color: color-mix(in srgb, red, blue); }",
        "a { text-wrap: balance; }",
        "a { height: 2lh; }",
        "a:user-invalid { color: red; }",
        "a { color: red; b { color: blue; } }",
        "@container (min-width: 1px) { a { color: red; } }",
        "@media (width < 20rem) { a { color: red; } }",
    ],
)
def test_newer_css_is_noticed(css):
    assert newer_css(css)


def test_the_scripts_and_templates_use_nothing_that_is_known_to_be_newer():
    assert in_each(STATIC, "js/**/*.js", NEWER_SCRIPT.search) == {}
    assert in_each(ROOT, "templates/**/*.html", NEWER_MARKUP.search) == {}


def test_htmx_is_the_release_that_was_checked():
    """It tests for each newer thing before using it. Another release needs the same reading."""
    htmx = (STATIC / "vendor" / "htmx.min.js").read_bytes().strip()
    assert hashlib.sha256(htmx).hexdigest()[:16] == "a0abb04f2f45a1f8"
