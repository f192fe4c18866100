"""The reading that the app proposes for a sheet, its doubts, and the keeper's answers."""

import io
import re
from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook

from heavy.spreadsheet.headings import HEADINGS
from tests.club import Keeper
from tests.running import ROOT
from tests.web.club.test_spreadsheets import SHEET, with_part, workbook

MAY_1, MAY_8 = "2026-05-01", "2026-05-08"
ONE_RACE = [{"Ida": 1, "Max": 2}]
TWO_RACES = [{"Ida": 1, "Max": 2}, {"Max": 1, "Ida": 2}]


def sheet(text):
    """A CSV file from short text, which has a slash between rows, and D1 and D2 for two dates."""
    return text.replace(" / ", "\n").replace("D1", MAY_1).replace("D2", MAY_8)


def points(club):
    return {name: points for name, points, *_ in club.standings}


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Date,Player name,Race position / D1,Ida,1 / D1,Max,2", ONE_RACE),
        ("Date,Track,Ida,Max / D1,USA,1,2 / D1,USA,2,1 / Total,,15,15", TWO_RACES),
        (",,D1,D2, / Pos,Driver,USA,Italy,Total / 1,Ida,1,2,15 / 1,Max,2,1,15", TWO_RACES),
        ("Driver,D1,,Total / ,USA,Italy, / Ida,1,2,15 / Max,2,1,15", TWO_RACES),
        ("Driver,D1,D2,Total / Ida,1,(2),9 / Max,[2],1,9", TWO_RACES),
        ("Driver,D1,D2,Total / Ida,1,2,9 / Max,2,1,9", TWO_RACES),
        ("Date,Round,Driver,Place / D1,1,Ida,1 / ,,Max,2 / ,2,Ida,2 / ,,Max,1", TWO_RACES),
        ("Date,Rally,Driver,Time / D1,Monte,Max,5:50 / D1,,Ida,5:44", ONE_RACE),
        (
            "Date,Rally,Stage,Driver,Time / D1,Monte,1,Ida,2:00 / ,,,Max,1:50 / "
            "D2,Monte,2,Ida,2:00 / ,,,Max,2:20",
            ONE_RACE,
        ),
        ("Date,Driver,SS1,SS2,Total / D1,Ida,2:00,2:00,4:00 / D1,Max,1:50,2:20,4:10", ONE_RACE),
        ("Date,Driver,Pos,Time / D1,Ida,1,5:44 / D1,Max,2,DNF", [{"Ida": 1, "Max": None}]),
        ("Driver,D1 / Ida,1 / Max,DNQ / Bo,DSQ", [{"Ida": 1, "Max": None, "Bo": None}]),
        ("Date,Name,Surname,Place / D1,Anna,Berg,1 / D1,Anna,Holm,2", [{"Anna Berg": 1, "Anna Holm": 2}]),
        ("Date,Race,Driver,Points / D1,USA,Ida,9 / ,,Max,6 / ,Total,Ida,9 / ,,Max,6", ONE_RACE),
        ("Driver,D1 Pts,D2 Pts,Total / Ida,9,0,9 / Max,6,0,6", ONE_RACE),
        ("Driver,D1,D2 / Ida,1PF,2 / Max,2,1P / Bo,WD,-", TWO_RACES),
        ("Date,Driver,Time,Status / D1,Ida,5:00,ok / D1,Max,2:00,DNF", [{"Ida": 1, "Max": None}]),
        ("Date,Driver,Time,Notes / D1,Ida,5:00, / D1,Max,2:00,Retired SS2", [{"Ida": 1, "Max": None}]),
        ("Date,Driver,Time,DNF / D1,Ida,5:00, / D1,Max,2:00,x", [{"Ida": 1, "Max": None}]),
        ("Date,Pos,Driver,Status / D1,1,Ida,Finished / D1,2,Max,+1 lap / D1,3,Bo,DNS", ONE_RACE),
        ("Date,Name,Place / D1,Søren,1 / D1,Иван,2", [{"Søren": 1, "Иван": 2}]),
        ("Date,Driver,Points / D1,Max,6.5 / D1,Ida,9 / Total,,15.5", ONE_RACE),
    ],
)
def test_a_plain_sheet_comes_in_with_no_question(club, text, places):
    assert club.upload(sheet(text)).json == {"added": len(places), "known": 0}
    assert club.places == places


@pytest.mark.parametrize(
    ("text", "field", "said", "answer", "places"),
    [
        ("Driver,D1,D2,Total / Ida,9,6,15 / Max,6,9,15", "cells", "adds up", "cells=points", TWO_RACES),
        (
            "Driver,D1 / Ida,3 / Max,2 / Bo,1",
            "cells",
            "could be",
            "cells=points",
            [{"Ida": 1, "Max": 2, "Bo": 3}],
        ),
        ("Date,Driver,Place / D1,Ida,9 / D1,Max,6", "cells", "has place 9", "cells=points", ONE_RACE),
        (
            "Date,Driver,Place / D1,Ida,1 / D1,Max,7",
            "cells",
            "has place 7",
            "cells=places",
            [{"Ida": 1, "Max": 7}],
        ),
        ("Driver,D1 / Ida,344 / Max,350", "cells", "could be", "cells=times", ONE_RACE),
        (
            "Driver,D1,Total / Ida,1,25 / Max,2,18",
            "cells",
            "total of 25 in the sheet, but we make it 9",
            "cells=places",
            ONE_RACE,
        ),
        ("Pos,Driver,D1 / 1,Max,2 / 2,Ida,1", "cells", "Max is ahead of Ida", "cells=places", ONE_RACE),
        ("Driver,D1,D2, / Ida,1,,2 / Max,2,,1", "columns", "column D", "columns=,,,place", TWO_RACES),
        ("Driver,D1, / ,Grid,Finish / Ida,2,1 / Max,1,2", "columns", "Grid", "columns=,ignore", ONE_RACE),
        ("Päivä,Nimi,Sija / D1,Ida,1 / D1,Max,2", "columns", "guess", "columns=date,driver,place", ONE_RACE),
        ("D1,Ida,1 / D1,Max,2", "columns", "guess", "heading=0&accept=true", ONE_RACE),
        ("Driver,D1 / Round,1 / Ida,1 / Max,2", "accept", "“Round”", "accept=true", ONE_RACE),
        ("Driver,D1 / Ida,1 / Max,1", "accept", "only 1s", "accept=true", [{"Ida": 1, "Max": 1}]),
        ("Driver,2052-05-01 / Ida,1 / Max,2", "accept", "2052", "accept=true", ONE_RACE),
        ("Driver,D1 / Ida,1 / Max,2 / Guest,?", "file", "“?”", "skip_rows=4", ONE_RACE),
        ("USA D1 / Pos,Driver / 1,Ida / 2,Max", "accept", "title", "accept=true", ONE_RACE),
        (
            "Date,Stage,Driver,Time / D1,1,Ida,2:00 / ,,Max,1:50 / ,2,Ida,2:00",
            "accept",
            "no time for a stage",
            "accept=true",
            [{"Ida": 1, "Max": None}],
        ),
        (
            "Date,Driver,Time / D1,Ida,1:05:00 / D1,Max,1:10:00",
            "times",
            "minutes or",
            "times=hours",
            ONE_RACE,
        ),
    ],
)
def test_a_doubt_asks_and_saves_nothing_until_it_is_answered(club, text, field, said, answer, places):
    asked = club.upload(sheet(text))
    assert (asked.status_code, asked.json["field"], club.places, club.members) == (422, field, [], {})
    assert said in asked.json["message"]
    assert club.upload(sheet(text), f"game=heat&{answer}").json == {"added": len(places), "known": 0}
    assert club.places == places


@pytest.mark.parametrize(
    ("text", "answer", "wanted"),
    [
        ("Date,Driver,Place,,Standings,Points / D1,Ida,1,,Max,15 / D1,Max,2,,Ida,13", "accept=true", (9, 6)),
        ("Date,Driver,Place,Fastest lap / D1,Ida,1, / D1,Max,2,x", "accept=true", (9, 6)),
        ("Date,Division,Driver,Points / D1,A,Ida,9 / D1,B,Max,8", "accept=true", (9, 8)),
        ("Date,Name,Driver,Place / D1,Ida,Senna,1 / D1,Max,Prost,2", "columns=,driver", (9, 6)),
        ("Date,Driver,Penalty,Total time / D1,Ida,1:00,5:00 / D1,Max,,5:30", "columns=,,penalty", (9, 6)),
        ("Driver,Carried,D1,Total / Ida,20,1,29 / Max,12,2,18", "columns=,bonus", (29, 18)),
        ("Driver,D1 Quali,D1 Race / Ida,2,1 / Max,1,2", "accept=true", (9, 6)),
        (
            "Date,Driver,SS1,SS2,Penalty / D1,Ida,2:10,3:00,1:00 / D1,Max,2:20,3:10,",
            "columns=,,,,penalty",
            (6, 9),
        ),
        ("Date,Driver,Place,Points,Bonus / D1,Ida,1,9, / D1,Max,2,6,2", "columns=,,,,bonus", (9, 8)),
        ("Driver,D1,Bonus,Penalty,Total / Ida,1,,2,7 / Max,2,1,,7", "columns=,,bonus,penalty", (7, 7)),
    ],
)
def test_figures_beside_the_results_are_asked_about(club, text, answer, wanted):
    club.season()
    assert club.upload(sheet(text)).json["field"] == "columns"
    club.upload(sheet(text), f"game=heat&{answer}")
    assert (points(club)["Ida"], points(club)["Max"]) == wanted


@pytest.mark.parametrize(
    ("rows", "figures", "scoring"),
    [
        ("Ida,9,(1),9 / Max,6,(6),6", "points", "points=9,+6,+4,+3,+2,+1&amp;best=1"),
        ("Ida,1,1,50 / Max,2,2,36", "places", "points=25,+18,+15"),
    ],
)
def test_the_season_that_is_offered_scores_as_the_sheet_does(club, rows, figures, scoring):
    path = f"/c/{club.code}/import?game=heat&cells={figures}"
    page = club.client.post(path, data=sheet(f"Driver,D1,D2,Total / {rows}"), follow_redirects=True).text
    assert scoring in page.partition("/seasons/new?")[2].partition('"')[0]


def test_a_sheet_with_no_dates_that_comes_again_with_other_ones_is_asked_about(club):
    club.upload(sheet("Driver,USA,Italy / Ida,1,2 / Max,2,1"), f"game=heat&first={MAY_1}")
    longer = sheet("Driver,USA,Italy,Spain / Ida,1,2,1 / Max,2,1,2")
    assert "same places on May 1, 2026" in club.upload(longer, "game=heat&first=2026-05-02").json["message"]
    assert club.upload(longer, f"game=heat&first={MAY_1}").json == {"added": 1, "known": 2}


def test_sheets_that_are_named_for_their_years_need_none_in_their_dates(club):
    rows = [["Driver", "14 Mar"], ["Ida", 1], ["Max", 2]]
    club.upload(workbook(**{"2025": rows, "Season 2026": rows}))
    assert [result["date"] for result in club.state["results"]] == ["2025-03-14", "2026-03-14"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Driver,D1 Pts / Ida,9 / Max,6 / , / Teams / Lotus,15", "“Teams” may begin another table"),
        (
            "Date,Race,Driver,Points / D1,USA,Ida,9 / D1,USA,Max,6 / ,So far,Ida,9 / ,,Max,6",
            "“So far” has no date",
        ),
        (
            "Date,Driver,Place / D1,Ida,1 / D1,Max,2 / D2,Ida*,1 / D2,Max,2",
            "and Ida will be two different members",
        ),
        ("Date,Driver,Time,Status / D1,Ida,5:00,OK / D1,Max,2:00,Gearbox", "the status “Gearbox”"),
        ("Date,Driver,Score / D1,Ida,1 / D1,Max,2 / D1,Bo,3", "could be places"),
    ],
)
def test_what_may_change_the_standings_is_asked_about(club, text, said):
    assert said in club.upload(sheet(text)).json["message"]


def test_a_row_that_a_mistyped_race_leaves_alone_is_asked_about(club):
    asked = club.upload(sheet("Date,Race,Driver,Time / D1,USA,Ida,5:00 / D1,USA,Max,5:10 / D1,UAS,Bo,9:00"))
    assert "Bo is alone in that race" in asked.json["message"]


def test_a_clubs_own_export_comes_back_with_no_question_however_odd(club, phone):
    odd = [{"name": name, "place": place} for name, place in (("Driver", 2), ("Total", 2), ("Round", 12))]
    club.do("results", date=MAY_1, game="heat", places=odd)
    for kind in ("csv", "xlsx"):
        (other := Keeper(phone())).upload(club.get(f"/export.{kind}").data)
        assert other.places == club.places


def test_points_are_kept_as_written_and_checked_against_the_total(club):
    club.season()
    text = sheet("Driver,D1,D2,Total / Ida,4½,25,29.5 / Max,3,18,21 / Bo,0,-,1")
    asked = club.upload(text, "game=heat&cells=points").json
    assert (asked["field"], asked["message"]) == (
        "accept",
        "Bo has a total of 1 in the sheet, but we make it 0.",
    )
    club.upload(text, "game=heat&cells=points&skip_rows=4")
    assert points(club) == {"Ida": 29.5, "Max": 21}


def test_a_file_that_changes_only_points_is_asked_about(club):
    club.season()
    club.upload(text := sheet("Date,Driver,Place,Points / D1,Ida,1,9 / D1,Max,2,6"))
    assert club.upload(text.replace(",6", ",7")).json["field"] == "differing"
    for _twice in range(2):
        club.upload(text.replace(",6", ",7"), "game=heat&differing=replace")
        assert points(club) == {"Ida": 9, "Max": 7}


@pytest.mark.parametrize(
    ("text", "field", "answer", "days"),
    [
        (
            "Driver,USA,Italy,Spain",
            "first",
            "first=2026-05-01&every=14",
            ["2026-05-01", "2026-05-15", "2026-05-29"],
        ),
        ("Driver,1,2,3", "first", "days=2026-05-01,2026-06-03", ["2026-05-01", "2026-06-03", "2026-06-10"]),
        ("Driver,14 Nov,12 Dec,9 Jan", "year", "year=2025", ["2025-11-14", "2025-12-12", "2026-01-09"]),
    ],
)
def test_the_keeper_gives_the_dates_that_a_sheet_lacks(club, text, field, answer, days):
    text = sheet(f"{text} / Ida,1,2,1 / Max,2,1,2")
    assert club.upload(text).json["field"] == field
    club.upload(text, f"game=heat&{answer}")
    assert [result["date"] for result in club.state["results"]] == days


def test_the_club_remembers_a_reading_and_still_asks_when_the_next_sheet_differs(club, restarted):
    foreign = sheet("Päivä,Nimi,Sija,Kierrokset / D1,Ida,1,2 / D1,Max,2,2")
    club.upload(foreign, "game=heat&columns=date,driver,place,ignore")
    club.upload(sheet("Driver,2026-06-01,Total / Ida,9,9 / Max,6,6"), "game=heat&cells=points")
    club.client = restarted(club.phone).client
    assert club.upload(foreign.replace(MAY_1, MAY_8)).json["added"] == 1
    assert club.upload(sheet("Driver,2026-06-08,Total / Ida,9,9 / Max,6,6")).json["added"] == 1
    assert club.upload(sheet("Driver,2026-06-15 / Ida,1 / Max,2")).json["field"] == "cells"


def test_a_sheet_can_be_left_out_and_one_reading_serves_sheets_that_are_alike(club):
    first, second = (
        [["Päivä", "Nimi", "Sija"], [day, one, 1], [day, other, 2]]
        for day, one, other in ((MAY_1, "Ida", "Max"), (MAY_8, "Max", "Ida"))
    )
    content = workbook(One=first, Came=[["Name", MAY_1], ["Ida", 1], ["Max", 1]], Two=second)
    assert "(Came)" in club.upload(content, "game=heat&columns=date,driver,place").json["message"]
    club.upload(content, "game=heat&columns=date,driver,place&sheets=;skip")
    assert club.places == TWO_RACES


def typed_times(*times):
    excel_file, content = Workbook(), io.BytesIO()
    excel_file.active.append(["Date", "Race", "Driver", "Time"])
    for name, (value, style) in zip(("Ida", "Max"), times, strict=True):
        excel_file.active.append([datetime(2026, 5, 1), "Monte", name, value])
        excel_file.active.cell(excel_file.active.max_row, 4).number_format = style
    excel_file.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("times", "record"),
    [
        ([(time(5, 44), "hh:mm:ss"), (time(5, 50), "hh:mm:ss")], "5:44"),
        ([(timedelta(hours=58, minutes=30), "[h]:mm:ss"), (time(1, 2, 10), "h:mm:ss")], "58:30"),
        ([(time(5, 40), "hh:mm:ss"), (time(0, 5, 44, 500_000), "mm:ss.0")], "5:40"),
        ([(time(5, 40), "h:mm"), (time(0, 5, 44, 500_000), "mm:ss.0")], "5:40"),
        ([(time(1, 0), "h:mm:ss"), (time(1, 2, 10), "h:mm:ss")], "60:00"),
    ],
)
def test_minutes_or_hours_is_decided_once_for_a_column(club, times, record):
    club.upload(typed_times(*times))
    assert club.places == ONE_RACE
    assert f">{record}<" in club.get(f"/members/{club.members['Ida']}").text


def test_a_date_that_is_merged_downwards_beside_one_with_two_races(club):
    rows = [["Driver", MAY_1, MAY_8], [None, None, "USA", "Italy"], ["Ida", 1, 2, 1], ["Max", 2, 1, 2]]
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in ("A1:A2", "B1:B2", "C1:D1"))
    after = f"</sheetData><mergeCells>{merged}</mergeCells>".encode()
    club.upload(with_part(workbook(One=rows), SHEET, lambda xml: xml.replace(b"</sheetData>", after)))
    assert club.places == TWO_RACES + ONE_RACE


def test_a_workbook_that_cannot_be_read_is_told_why(club):
    content = workbook(One=[["Driver", MAY_1], ["Ida", 1], ["Max", "=B2+1"]])
    assert "Cell B3 has a formula but no saved value" in club.upload(content).json["message"]
    transitional, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    content = with_part(content, "xl/workbook.xml", lambda xml: xml.replace(transitional, strict))
    assert "Strict Open XML" in club.upload(content).json["message"]


@pytest.mark.parametrize("language", ["en", "da", "fr"])
def test_the_sample_sheet_imports(club, language):
    sample = club.get("/sample.csv", **{"Accept-Language": language}).data
    assert club.upload(sample).json == {"added": 2, "known": 0}


def test_the_manual_lists_every_heading():
    manual = (ROOT / "docs" / "club.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| [^|]+ \| `(\w+)` \| ([^|]+) \|$", manual, re.MULTILINE))
    assert {role: listed.get(role) for role in HEADINGS} == HEADINGS
