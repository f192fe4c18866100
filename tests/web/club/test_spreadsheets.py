"""The spreadsheets that people bring."""

import io
import re
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from heavy.spreadsheet import cells
from views.words.language import LANGUAGES

LONG = """Date,Race,Driver,Place
2026-03-06,USA,Søren,1
2026-03-06,USA,Bo,2
2026-03-13,Italy,Søren,1
2026-03-13,Italy,Bo,DNF
"""
WIDE = "Driver;06-03-2026;13-03-2026;Total\nSøren;1;1;18\nBo;2;DNF;6\nCleo;;-;0\n"
READ = [("2026-03-06", {"Søren": 1, "Bo": 2}), ("2026-03-13", {"Søren": 1, "Bo": None})]


def read(club):
    return [
        (result["date"], places) for result, places in zip(club.state["results"], club.places, strict=True)
    ]


def dated(first, second):
    return LONG.replace(",", ";").replace("2026-03-06", first).replace("2026-03-13", second)


def workbook(**sheets):
    excel_file, content = Workbook(), io.BytesIO()
    excel_file.remove(excel_file.active)
    for name, rows in sheets.items():
        sheet = excel_file.create_sheet(name)
        for row in rows:
            sheet.append(row)
    excel_file.save(content)
    return content.getvalue()


def with_part(content, name, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return packed.getvalue()


AS_SAVED = {
    "clean": lambda text: text,
    "tabs": lambda text: re.sub("[,;]", "\t", text),
    "semicolons and sep": lambda text: "sep=;\r\n" + text.replace(",", ";").replace("\n", "\r\n"),
    "utf-8 with its mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "one race spelt two ways": lambda text: text.replace("USA", "u.s.a.", 1),
    "old mac line ends": lambda text: text.replace("\n", "\r"),
    "title and empty rows": lambda text: "Our club, 2026; results\n;;;\n\n" + text.replace("\n", "\n\n"),
    "stray spaces": lambda text: re.sub("([,;\n])", r" \1 ", text),
    "lines padded with NUL": lambda text: text.replace("\n", "\0\n"),
    "a line of NUL": lambda text: "\n\0\n".join(text.rstrip().rsplit("\n", 1)),
    "quoted": lambda text: re.sub("[^,;\n]+", r'"\g<0>"', text),
    "danish": lambda text: (
        text.replace("Date", "DATO")
        .replace("Driver", "kører")
        .replace("Place", "Plads")
        .replace("DNF", "Udgået")
    ),
    "other ways to write a place": lambda text: (
        re.sub("(?<=[,;])2(?=[;\n])", '"2,0"', text).replace(",1\n", ",1st\n").replace(";1;", ";1.;")
    ),
    "headings again and a total": lambda text: text + text.partition("\n")[0] + "\n",
}


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize("text", [LONG, WIDE], ids=["long", "wide"])
def test_a_file_as_people_save_it_reads_as_the_clean_one_and_twice_adds_nothing(club, text, saved):
    assert club.upload(saved(text)).json == {"added": 2, "known": 0}
    assert (read(club), list(club.members)) == (READ, ["Bo", "Søren"])
    assert (club.upload(LONG).json, club.upload(WIDE).json) == ({"added": 0, "known": 2},) * 2


@pytest.mark.parametrize(
    "days",
    [
        ("6.3.2026", "13.3.2026"),
        ("6/3/26", "13/3/26"),
        ("3/6/26", "3/13/26"),
        ("03-06-2026", "03-13-2026"),
        ("6. marts 2026", "fredag den 13. mar. 2026"),
        ("Mar 6, 2026", "Friday, March 13th 2026"),
        ("6-Mar-26", "2026/03/13"),
        ("2026-03-06 19:30:00", "2026-03-13T00:00:00Z"),
        ("46087", "20260313"),
    ],
)
def test_dates_as_people_write_them(club, days):
    assert club.upload(dated(*days)).json == {"added": 2, "known": 0}
    assert read(club) == READ


def test_slashes_that_nothing_settles_are_asked_about(club):
    asked = club.upload(dated("6/3/26", "7/3/26"))
    assert (asked.status_code, asked.json["field"], club.places) == (422, "dates", [])
    for order in ("dmy", "mdy"):
        club.upload(dated("6/3/26", "7/3/26"), f"game=heat&dates={order}")
    assert [day for day, _ in read(club)] == ["2026-03-06", "2026-03-07", "2026-06-03", "2026-07-03"]
    assert club.upload(dated("3/3/25", "4/4/25")).json["added"] == 2


def test_columns_in_any_order_a_game_column_and_a_rally_ranked_by_time(club):
    rows = ["Tid;Note;Navn;Spil;Dato", "5:44;x;Anna;Rallyman;6.3.2026", "344;;Bo;rallyman;6.3.2026"]
    rows += [
        "10:02;;Cleo;Rallyman;6.3.2026",
        "DNF;;Dan;Rallyman;6.3.2026",
        "0:04:59;;Eva;Rallyman;6.3.2026",
        "9;;Eva;Heat;6.3.2026",
    ]
    assert club.upload("\n".join(rows), "accept=true").json["added"] == 2
    assert club.places == [{"Eva": 1, "Anna": 2, "Bo": 2, "Cleo": 4, "Dan": None}, {"Eva": 1}]
    assert [result["game"] for result in club.state["results"]] == ["rallyman", "heat"]


def test_a_wide_sheet_with_an_empty_corner_titles_and_a_sum(club):
    club.upload(";USA 6.3.2026;6.3.2026 (Italy)\nAnna;1;2\nBo;2;1\nI alt;15;15\n")
    assert [result["title"] for result in club.state["results"]] == ["USA", "Italy"]
    assert club.places == [{"Anna": 1, "Bo": 2}, {"Bo": 1, "Anna": 2}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Title\n\n" + LONG.replace(",Bo,2", ",Bo,second"), "Line 5: “second” is not a place"),
        (LONG.replace(",Bo,2", ",Bo,0"), "Line 3: “0” is not a place"),
        (LONG.replace(",Bo,2", ",Bo,2.5"), "Line 3: “2.5” is not a place"),
        (LONG.replace(",Bo,2", ",,2"), "Line 3 has no driver"),
        (LONG.replace(",Bo,2", ",SØREN,2"), "Line 3: SØREN is in that race twice"),
        (LONG.replace(",Bo,2", f",{'B' * 41},2"), "Line 3: “BBB"),
        (LONG.replace(",Bo,2", ',"Bo,2'), "Line 3 opens a quotation mark"),
        (LONG.replace("2026-03-06", "", 1), "Line 2 has no date"),
        (LONG + "2026-02-30,USA,Cleo,3", "Line 6: “2026-02-30” is not a date"),
        (dated("13/3/26", "3/14/26"), "Line 4: “3/14/26” has its day and month the other way"),
        (WIDE.replace("13-03-2026", "13/3"), "The date “13/3” has no year"),
        (WIDE.replace("13-03-2026", "13-03-20266"), "Line 1: “13-03-20266” is not a date"),
        (WIDE.replace("DNF", "?"), "Line 3: “?” is not a place"),
        ("Date,Name,Time\n2026-03-06,Anna,5.44", "Line 2: “5.44” is not a time"),
        (
            "Date,Name,Time,Pos\n2026-03-06,Anna,5:44,1\n2026-03-06,Bo,5:00,",
            "Line 3: Bo has no place",
        ),
        (LONG.replace("1\n", "x\n").replace("DNF", "y"), "absent. Line 5: “y”"),
        ("Date,Name,Time\n2026-03-06,Anna,0:00", "Line 2: “0:00” is not a time"),
        ("Dato;Navn;Tid\n" + "".join(f"6.3.26;{n};19:00\n" for n in "ABC"), "Line 2: everyone in that race"),
        ("Navn;6.3.2026;;13.3.2026\nAnna;1;2;1", "not know what column C holds"),
        (WIDE.replace("13-03-2026", "13 marst 2026"), "Line 1: “13 marst 2026” is not a date"),
        (LONG.replace(",2\n", ',2,"\n').replace(",3\n", ',3,"\n'), "Line 3 opens a quotation mark"),
        ("Who,When\nAnna,2026-03-06,1", "No results were found"),
        ("Date,Driver,Place\n", "no places under them"),
        (b" \n", "empty"),
        (b"PK\x03\x04broken", "cannot be read as a spreadsheet"),
        (b"\xd0\xcf\x11\xe0old", "an old .xls workbook"),
        (b'{"format": "codriver", "entries": []}', "That is a JSON file"),
        (LONG.replace("2026", "1964"), "“1964-03-06” is not between the years 1970 and 2199"),
        (LONG.replace(",Bo,2", ",#REF!,2"), "Cell C3 holds the error #REF!"),
        (WIDE.replace("DNF", "#N/A"), "Cell C3 holds the error #N/A"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_row_that_cannot_be_read_is_named_with_its_cause_and_nothing_is_saved(club, text, said):
    reply = club.upload(text)
    assert (reply.status_code, club.places, club.members) == (422, [], {})
    assert said in reply.json["message"]


def test_a_file_with_no_game_and_one_that_differs_are_asked_about(club):
    assert "Choose the game" in club.upload(LONG, "").json["message"]
    club.upload(LONG)
    mended = LONG.replace("Bo,DNF", "Bo,2")
    assert club.upload(mended).json["field"] == "differing"
    assert club.upload(mended, "game=heat&differing=replace").json == {"added": 1, "known": 1}
    assert club.places == [{"Søren": 1, "Bo": 2}, {"Søren": 1, "Bo": 2}]


def test_a_preview_says_what_was_understood_and_saves_nothing(club):
    club.do("members", name="Soren")
    form = {"game": "heat", "preview": "true", "file": (io.BytesIO(WIDE.encode()), "last year.csv")}
    page = club.client.post(f"/c/{club.code}/import", data=form).text
    for words in (
        "2 results to add",
        "2 new names",
        "perhaps Soren",
        "All 2 totals match",
        "Søren would lead with 18 points",
        "1. Søren  DNF Bo",
    ):
        assert words in page
    assert (club.places, list(club.members)) == ([], ["Soren"])


def test_a_workbook_with_real_dates_and_several_sheets(club):
    wide = [
        ["Season 2026"],
        [],
        [None, "Kører", datetime(2026, 3, 6), date(2026, 3, 13)],
        [None, "Søren", 1, 1.0],
    ]
    long = [line.split(",") for line in LONG.splitlines()]
    content = workbook(Notes=[["Bring snacks"]], Wide=[*wide, [None, "Bo", "2.", "udgået"]], Long=long)
    assert (club.upload(content).json, read(club)) == ({"added": 2, "known": 2}, READ)
    assert (
        "Line 5 (Wide)" in club.upload(workbook(Long=long, Wide=[*wide, [None, "Bo", "?"]])).json["message"]
    )


def test_a_time_that_excel_took_for_hours_is_read_as_it_shows(club):
    content = workbook(
        One=[["Date", "Race", "Driver", "Time"], [date(2026, 3, 6), "J0-J4", "Anna", time(5, 44)]]
    )
    club.upload(
        with_part(content, "xl/styles.xml", lambda styles: styles.replace(b'numFmtId="21"', b'numFmtId="20"'))
    )
    assert ">5:44<" in club.get("/members/1").text


HEADINGS = [["Date", "Driver", "Place"]]
SHEET = "xl/worksheets/sheet1.xml"
TOO_MUCH = {
    "bytes": lambda: b"," * (8 * 2**20 + 1),
    "rows": lambda: "Date,Driver,Place\n" + "x\n" * 60_000,
    "one line": lambda: "Date,Driver,Place\n" + "x," * 10**6,
    "unpacked": lambda: with_part(workbook(One=HEADINGS), SHEET, lambda xml: xml + b" " * 41 * 2**20),
    "one row of a million cells": lambda: with_part(
        workbook(One=HEADINGS), SHEET, lambda xml: xml.replace(b"</row>", b"<c/>" * 9 * 10**6 + b"</row>")
    ),
}


@pytest.mark.parametrize("content", TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_file_past_a_limit_is_refused_as_too_large(club, content):
    reply = club.upload(content())
    assert (reply.status_code, reply.json["error"], club.places) == (413, "too_large", [])


def test_months_are_known_in_each_of_the_apps_languages():
    assert set(cells.LANGUAGES) == set(LANGUAGES)


MESSY = {
    "rows below": WIDE + "Antal deltagere;2;2\nTotals:;3;3\n\n1. plads;9\n",
    "points beside places": "Navn;Plads 6.3.2026;Point 6.3.2026;13.3.2026;Total pr. 14.3.2026\n"
    "Søren;1;9;1;18\nBo;2;6;DNF;6",
    "a second row of headings": "Navn;6.3.2026;;13.3.2026;\n;Plads;Point;Plads;Point\n"
    "Søren;1;9;1;9\nBo;2;6;DNF;0",
    "a block for each date": "Navn;6.3.2026\nSøren;1\nBo;2\n\nNavn;13.3.2026\nSøren;1\nBo;DNF",
    "a title that has a date": ",14-03-2026\nResults,Name,6. marts 2026\n" + LONG,
    "a venue called Place": LONG.replace("Race", "Place").replace("Driver,Place", "Driver,Position"),
}


@pytest.mark.parametrize("text", MESSY.values(), ids=MESSY)
def test_what_stands_around_the_places_is_not_taken_for_them(club, text):
    assert (club.upload(text).json, read(club), len(club.members)) == ({"added": 2, "known": 0}, READ, 2)


def test_a_second_row_names_a_nights_two_races_and_a_total_time_goes_first(club):
    club.upload("Navn;6.3.2026;\n;USA;Italien\nAnna;1;2\nBo;2;1")
    club.upload(
        "Date,Driver,Time,Total time\n2026-03-13,Anna,5:00,6:00\n2026-03-13,Bo,5:30,5:30",
        "game=heat&accept=true",
    )
    assert [result["title"] for result in club.state["results"]] == ["USA", "Italien", ""]
    assert club.places == [{"Anna": 1, "Bo": 2}, {"Bo": 1, "Anna": 2}, {"Bo": 1, "Anna": 2}]


def test_a_cell_that_is_merged_downwards_holds_for_each_of_its_rows(club):
    rows = [["Date", "Race", "Driver", "Place"], ["6.3.2026", "USA", "Anna", 1], [None, None, "Bo", 2]]
    content = workbook(One=[*rows, [None, None, "Cleo"], ["13.3.2026", None, "Dan", 1]])
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in ("A2:A4", "B2:B4", "D3:D4"))
    after = f"</sheetData><mergeCells>{merged}</mergeCells>".encode()
    club.upload(with_part(content, SHEET, lambda xml: xml.replace(b"</sheetData>", after)))
    assert club.places == [{"Anna": 1, "Bo": 2, "Cleo": 2}, {"Dan": 1}]
    assert [result["title"] for result in club.state["results"]] == ["USA", ""]


def test_sheets_can_be_games_or_other_races_of_a_day(club):
    first, second = ([["Name", "6.3.2026"], [one, 1], [other, 2]] for one, other in ("AB", "BA"))
    assert club.upload(workbook(USA=first, Italy=second, Rallyman=first)).json == {"added": 3, "known": 0}
    assert [result["game"] for result in club.state["results"]] == ["heat", "heat", "rallyman"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_tables_standings_are_no_result(club, language):
    table = club.table().join("red")
    table.log("result", order=["red"])
    standings = table.page("/export.xlsx", **{"Accept-Language": language}).data
    assert club.upload(standings).json["field"] == "columns"


@pytest.mark.parametrize("blank", ["\n", "\r\n", ";;\n", '"",""\n', " \t\r"])
def test_any_number_of_blank_rows_is_passed_over_and_still_counted(club, blank):
    rows = ["Date,Driver,Place\n", "2026-03-06,Anna,1\n", "2026-03-06,Bo,2\n", ""]
    content = (blank * 100_000).join(rows)
    assert "Line 200003" in club.upload(content.replace("Bo,2", "Bo,x")).json["message"]
    assert club.upload(content).json == {"added": 1, "known": 0}


def test_a_file_that_curl_labels_as_a_form_is_not_read_for_fields(club):
    content = "Date,Driver,Place,Note\n2026-03-06,Anna,1,a&preview=maybe&game=chess&" + "\n" * 700_000
    reply = club.client.post(
        f"/c/{club.code}/import?game=heat",
        data=content,
        content_type="application/x-www-form-urlencoded",
        headers={"Accept": "application/json"},
    )
    assert (reply.json, club.state["results"][0]["game"]) == ({"added": 1, "known": 0}, "heat")
