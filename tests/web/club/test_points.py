"""A league's own arithmetic: half points, a result's factor and a place's own points."""

import pytest

from tests.club import Keeper
from tests.phone import JSON

#: The 1984 Formula 1 season. The sixth race, at Monaco, was stopped early and gave half points.
PROST = (1, 2, None, 1, 7, 1, 3, 4, None, None, 1, None, 1, None, 1, 1)
LAUDA = (None, 1, None, None, 1, None, 2, None, None, 1, 2, 1, 2, 1, 4, 2)


def enter(club, day="2026-03-06", factor=1, **places):
    rows = [{"name": name, **(at if isinstance(at, dict) else {"place": at})} for name, at in places.items()]
    return club.do("results", date=day, game="heat", factor=factor, places=rows)["results"][-1]


def points(club):
    return {name: points for name, points, *_ in club.standings}


def test_half_points_at_monaco_make_lauda_the_champion_of_1984(club):
    club.season(best=11)
    for at, (prost, lauda) in enumerate(zip(PROST, LAUDA, strict=True), 1):
        enter(club, f"1984-06-{at:02}", 0.5 if at == 6 else 1, Prost=prost, Lauda=lauda)
    assert list(points(club).items()) == [("Lauda", 72), ("Prost", 71.5)]


def test_own_points_stand_in_for_the_scale_and_the_factor_multiplies_both(club):
    season = club.season(points="9, 4½, 0.1")
    result = enter(club, factor=2, Anna={"place": 1, "points": -2.5}, Bo=2, Cleo={"place": None, "points": 1})
    assert (points(club), result["factor"]) == ({"Bo": 9, "Cleo": 2, "Anna": -5}, 2)
    enter(club, "2026-03-13", 3, Dan=3)
    assert points(club)["Dan"] == 0.3
    for page in (
        f"/seasons/{season}",
        f"/results/{result['id']}",
        f"/members/{club.members['Anna']}",
        "/screen",
    ):
        assert "−5" in club.get(page).text


def test_a_fix_keeps_own_points_until_it_names_them_or_moves_the_place(club):
    club.season()
    path = f"results/{enter(club, Anna={'place': 1, 'points': 10}, Bo={'place': 2, 'points': 7})['id']}"
    club.do(path, places=[{"name": "Anna", "place": 1}, {"name": "Bo", "place": 2, "points": None}])
    assert points(club) == {"Anna": 10, "Bo": 6}
    club.do(path, places=[{"name": "Anna", "place": 2}, {"name": "Bo", "place": 1}], factor=0.5)
    assert points(club) == {"Bo": 4.5, "Anna": 3}
    club.do(path, follow=True)
    assert points(club) == {"Anna": 10, "Bo": 7}


def test_the_results_page_has_a_form_for_them_that_loses_nothing_on_a_mistake(club):
    club.season()
    path = f"/c/{club.code}/results/{enter(club, Anna=1, Bo=2)['id']}/points"
    form = {"_points": "true", f"points.m{club.members['Bo']}": "7,5", "factor": "two"}
    refused = club.client.post(path, data=form)
    assert (refused.status_code, 'value="7,5"' in refused.text) == (422, True)
    club.client.post(path, data={**form, "factor": "2"})
    assert points(club) == {"Anna": 18, "Bo": 15}


@pytest.mark.parametrize("wrong", ["nan", "inf", True, 10**6, "x"])
def test_what_is_no_number_of_points_is_refused(club, wrong):
    for more in ({"factor": wrong}, {"places": [{"name": "Bo", "place": 1, "points": wrong}]}):
        result = {"date": "2026-03-06", "game": "heat", "places": [{"name": "Bo", "place": 1}], **more}
        assert club.post("results", **result).status_code == 422


@pytest.mark.parametrize("language", ["en", "da", "fr"])
@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_they_outlast_an_export_with_the_edition_and_odd_names(club, phone, kind, language):
    club.season()
    enter(
        club,
        factor=0.5,
        **{"'=q": {"place": 1, "points": 10}, "_x000D_y": 2, "=1+1": {"place": 3, "points": -1}},
    )
    rally = club.table("rallyman", edition="gt", stages=1).join("red").join("blue")
    rally.log("start")
    for car, time in (("red", 100), ("blue", 110)):
        rally.log("tally", car=car, time=time)
    file, other = club.get(f"/export.{kind}", **{"Accept-Language": language}).data, Keeper(phone())
    if kind == "json":
        other.code = other.client.post("/import", data=file, headers=JSON).json["code"]
    else:
        other.season()
        assert other.upload(file, "").json == {"added": 2, "known": 0}
    assert points(other) == points(club) == {"'=q": 5, "_x000D_y": 3, "=1+1": -0.5}
    assert other.state["results"][-1]["game"] == "rallyman"
    assert "Rallyman: GT" in other.get("/export.csv").text
