import json
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.heat.actions import TurnFields
from tests.games import GAMES, PRESENTERS
from tests.phone import JSON
from tests.web.nights import NIGHTS

# These get an action past its required fields, so that the arbitrary ones reach the rules.
LIKELY = {"car": "red", "entry": 7, "gear": 3, "speed": 5, "override": True}
ANSWERS = (200, 201, 302, 303, 403, 404, 409, 413, 422)
words = st.sampled_from(
    ["red", "blue", "black", "1", "3 4", "6:16", "true", "usa", "full", "dirt", "\ud800", "\0", ""]
)
leaves = st.one_of(
    st.integers(-1, 7), words, st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=8)
)
keys = st.sampled_from(
    ["0", "1", "red", "track", "stages", "cards", "edition", "road", "laps", "points", "corners"]
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=6
)


def mid_game(game, phone):
    host = phone()
    for step, _ in enumerate(NIGHTS[game](host)):
        if step == 6:
            return host
    raise AssertionError


ACTIONS = {
    f"{id}-{action.kind}": (id, action) for id, game in GAMES.items() for action in game.action_types.values()
}


@pytest.mark.parametrize(("game", "action"), ACTIONS.values(), ids=ACTIONS)
@pytest.mark.sweep
def test_no_body_makes_an_action_fail_on_the_server(game, action, phone):
    host = mid_game(game, phone)
    likely = {name: value for name, value in LIKELY.items() if name in action.model_fields}

    @settings(max_examples=50)
    @given(st.dictionaries(st.sampled_from(sorted(action.model_fields)), values, max_size=3), st.booleans())
    def send(fields, as_form):
        body = {"kind": action.kind, **likely, **fields}
        form = {name: json.dumps(value).strip('"') for name, value in body.items()}
        sent = {"data": form} if as_form else {"json": body, "headers": JSON}
        assert host.client.post(f"/t/{host.code}/actions", **sent).status_code in ANSWERS

    send()
    assert [host.page(path).status_code for path in ("?car=red", "/log", "/results", "/screen")] == [200] * 4


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sweep
def test_no_form_or_query_makes_another_route_fail_on_the_server(game, phone):
    host = mid_game(game, phone)
    own = [
        *PRESENTERS[game].panels,
        "entry",
        "log",
        "results",
        "setup",
        "claim",
        "answer",
        "lock",
        "address",
        "again",
    ]
    paths = [f"/t/{host.code}/{name}" for name in own]
    paths += [
        f"/{game}/new",
        f"/{game}/corner",
        "/rallyman/odds",
        "/heat/tracks",
        "/tables",
        "/import",
        "/join",
    ]
    names = (
        "car entry speed gear limits limits.0 limits.a corners corners.0.limit engine dice part track _stages"
    )
    names += " stages.0.route _corners inner faces.0 settings game code tap press road.0 _road overheat"
    text = st.one_of(
        st.sampled_from(["red", "0", "3", "7", "-1", "9" * 30, "usa", "enter", game]), st.text(max_size=5)
    )

    @settings(max_examples=500)
    @given(
        st.sampled_from(paths),
        st.dictionaries(st.sampled_from(names.split()), text, max_size=4),
        st.booleans(),
    )
    def send(path, fields, post):
        fields = {"car": "red", **fields}
        headers = {"HX-Request": "true"} if len(fields) % 2 else {}
        response = (
            host.client.post(path, data=fields)
            if post
            else host.client.get(path, query_string=fields, headers=headers)
        )
        assert response.status_code in (*ANSWERS, 405, 429)

    send()


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff\xfe", b"[" * 50_000, b'{"kind": 1' + b"0" * 5000 + b"}"]
)
def test_a_body_that_is_not_an_object_is_invalid(host, body):
    response = host.client.post(
        f"/t/{host.code}/actions", data=body, headers=JSON, content_type="application/json"
    )
    assert (response.status_code, response.json["error"]) == (422, "invalid")


@pytest.mark.parametrize("depth", ["corners", "full"])
def test_any_draft_of_a_heat_turn_gets_a_preview_or_a_refusal(depth, phone):
    host = phone().open("heat", depth=depth).join("red")
    host.log("start")
    assert host.page("/turn?car=red&speed=5&corners=1").status_code == 200

    @settings(max_examples=300)
    @given(
        st.dictionaries(st.sampled_from(sorted(TurnFields.model_fields)), st.sampled_from("0149"), max_size=5)
    )
    def draft(fields):
        assert host.page(f"/turn?{urlencode({'car': 'red', **fields})}").status_code in (200, 422)

    draft()
