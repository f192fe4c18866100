"""The spreadsheets that a French club brings."""

import pytest

from tests.web.club.test_spreadsheets import READ, dated, read

LONG = """Date;Course;Pilote;Place
06/03/2026;États-Unis;Søren;1
06/03/2026;États-Unis;Bo;2
13/03/2026;Italie;Søren;1
13/03/2026;Italie;Bo;DNF
"""


@pytest.mark.parametrize(
    "headings",
    [
        "Date;Course;Pilote;Place",
        "Jour;Circuit;Joueur;Position",
        "Date de la course;Épreuve;Nom;Classement",
        "DATE;EPREUVE;PRENOM;RESULTAT",
        "Soirée;Spéciale;Pseudo;Rang",
        "Date;Rallye;Joueurs;Arrivée",
    ],
)
def test_french_headings_are_read_as_excel_saves_them_with_or_without_accents(club, headings):
    text = LONG.replace("Date;Course;Pilote;Place", headings)
    assert (club.upload(text.encode("cp1252")).json, read(club)) == ({"added": 2, "known": 0}, READ)
    assert [result["title"] for result in club.state["results"]] == ["États-Unis", "Italie"]


def test_a_surname_and_a_first_name_make_one_name(club):
    club.upload("Date;Nom;Prénom;Place\n13/03/2026;Dupont;Marie;1\n13/03/2026;Dupont;Paul;2")
    assert club.places == [{"Marie Dupont": 1, "Paul Dupont": 2}]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("6 mars 2026", "2026-03-06"),
        ("vendredi 6 février 2026", "2026-02-06"),
        ("6 FÉVRIER 2026", "2026-02-06"),
        ("6 fevrier 2026", "2026-02-06"),
        ("06-févr.-26", "2026-02-06"),
        ("6 fév 2026", "2026-02-06"),
        ("le 1er août 2025", "2025-08-01"),
        ("mar. 2 déc. 2025", "2025-12-02"),
        ("14 juil. 2025 à 20h30", "2025-07-14"),
        ("14/06/2025 20 h", "2025-06-14"),
    ],
)
def test_french_dates(club, written, day):
    assert club.upload(dated(written, "13/03/2026")).json == {"added": 2, "known": 0}
    assert [day for day, _places in read(club)] == [day, "2026-03-13"]


def test_french_places_retirements_absences_and_sums(club):
    places = ["1er", "1ère", "1re", "4e", "5ème", "6EME", "7ᵉ ex æquo", "7 ex-aequo", "Abd", "abandon", "NC"]
    rows = [f"Pilote {at};{place};0" for at, place in enumerate([*places, "abs.", "Absente", "forfait"])]
    sums = ["Moyenne;4;0", "Nombre de joueurs;11;0", "Participants;11;0", "Totaux;36;0"]
    reply = club.upload(
        "\n".join(["Nom;Soirée du 6 mars 2026;Cumul au 7 mars 2026", *rows, *sums]), "game=heat&cells=places"
    )
    assert reply.json == {"added": 1, "known": 0}
    assert list(club.places[0].values()) == [1, 1, 1, 4, 5, 6, 7, 7, None, None, None]
    assert club.state["results"][0]["title"] == "Soirée"


@pytest.mark.parametrize("heading", ["Temps", "Chrono", "Temps total"])
def test_a_french_rally_is_ranked_by_its_times(club, heading):
    times = {
        "A": "5:44",
        "B": "5'44",
        "C": "5’44''",
        "D": "5 min 44 s",
        "E": "5mn43",
        "F": "6 min",
        "G": "Abd",
    }
    rows = [f"13/03/2026;Rallyman;{name};{time}" for name, time in times.items()]
    assert club.upload("\n".join([f"Date;Jeu;Pilote;{heading}", *rows]), "").json["added"] == 1
    assert club.places == [{"E": 1, "A": 2, "B": 2, "C": 2, "D": 2, "F": 6, "G": None}]
    assert club.state["results"][0]["game"] == "rallyman"
