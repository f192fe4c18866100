"""The words that headings use, and the role that each gives its column."""

import re
from functools import cache, lru_cache

from heavy.spreadsheet.cells import plain
from rules.club.stored import Role
from rules.names import normalised

#: The heading of a column that only a club's own export has, in each language.
RESULT_ID = "Result id, Resultat-id, Id du résultat"
#: The known headings, in the app's languages. docs/club.md lists them, and a test compares the two.
HEADINGS: dict[Role, str] = {
    "driver": "Driver, Kører, Koerer, Pilote, Pilotes, Player, Spiller, Joueur, Joueuse, Joueurs, Pseudo, "
    "Name, Navn, Nom, Deltager, Participant, Member, Medlem, Membre",
    "first_name": "First name, Forename, Given name, Fornavn, Prénom",
    "surname": "Surname, Last name, Family name, Efternavn, Nom de famille",
    "date": "Date, Dato, Spilledato, Day, Dag, Jour, Soirée",
    "race": "Race, Løb, Loeb, Course, Manche, Event, Épreuve, Title, Titel, Titre, Rally, Rallye, "
    "Grand Prix, Track, Bane, Circuit, Piste, Route, Rute, Parcours",
    "round": f"Round, Runde, Table, Bord, {RESULT_ID}",
    "stage": "Stage, SS, Etape, Prøve, Spéciale, ES",
    "game": "Game, Spil, Jeu",
    "place": "Slutplacering, Position, Placering, Placement, Placing, Place, Plads, Finish, Arrivée, "
    "Pos, Rank, Rang, Classement, Clt",
    "points": "Points, Point, Pts, Score",
    "own_points": "Own points, Egne point, Points propres",
    "status": "Status, Statut",
    "factor": "Factor, Faktor, Coefficient",
    "time": "Time, Tid, Temps, Chrono",
    "total": "Total, Totals, Totalt, Totaux, Sum, Somme, Samlet, I alt, Cumul, Net",
}
#: A column with one of these words in its heading holds no race's result, whatever else the heading says.
NO_RESULT = {
    *("quali", "qual", "qualif", "qualifs", "qualification", "kval", "pole", "dropped", "diff", "car"),
    *("grid", "start", "starts", "starter", "grille", "depart", "qualifying", "bonus", "penalty", "straf"),
    *(
        "penalite",
        "wins",
        "sejre",
        "victoires",
        "podiums",
        "races",
        "average",
        "avg",
        "gennemsnit",
        "moyenne",
    ),
    *("laps", "omgange", "tours", "gap", "ecart", "best", "bedste", "meilleur", "no", "nr", "id", "#"),
}
#: Headings of groups within a race. Drivers might be ranked across the groups or within each.
GROUPS = {"division", "class", "klasse", "classe", "group", "gruppe", "groupe", "category", "categorie"}
#: Headings of a column that can hold places, points or times.
ANY_RESULT = {"result", "resultat"}
_MEANING_LITTLE = {
    *(
        "final",
        "finale",
        "finishing",
        "overall",
        "raw",
        "full",
        "official",
        "of",
        "de",
        "du",
        "la",
        "et",
        "and",
    ),
    *("s", "sec", "seconds", "sek", "ss", "mm", "number", "nummer", "numero"),
}
#: When a heading's words have two roles, as in Race position, the role that is earlier here wins.
_STRONGEST: tuple[Role, ...] = ("time", "place", "total", "points", "date", "stage", "round", "race", "game")
_STAGE = re.compile(r"\b(?:ss|es|sp|stage|[eé]tape|prøve|sp[eé]ciale) ?\d+\b")
#: What a row or a column that adds up the rest is called.
_SUM = re.compile(
    r"(?:totals?|totalt|antal|number of|i ?alt|samlet|points?|pts|average|gennemsnit)\b.*"
    r"|(?:totaux|cumul|moyenne|(?:nombre|nb\.?) de)\b.*"
    r"|(?:sum|players|drivers|starters|deltagere|kørere|spillere|laps|omgange)\W*"
    r"|(?:somme|joueurs|pilotes|participants|partants|tours)\W*"
)


@lru_cache(4096)
def role_of(text: str) -> Role | None:
    """The role that a heading gives. Every word of it must be known, so Start position is no place."""
    if not 0 < len(text) < 40:
        return None
    if whole := _known().get(plain(text)):
        return whole
    words = _words(re.sub(r"\bi alt\b", "total", _STAGE.sub("", normalised(text))))
    roles = {_known().get(word) for word in words - _MEANING_LITTLE}
    if None in roles or not roles:
        return None
    return next((role for role in _STRONGEST if role in roles), "driver")


def priority_of(text: str) -> int:
    """A sort key for columns with one role: Total time goes before Time, and Driver before Name."""
    words, listed = _words(text), list(_known())
    if is_overall(text):
        return -1
    return min((listed.index(word) for word in words if word in _known()), default=0)


def is_overall(text: str) -> bool:
    return bool(_words(text) & {"total", "samlet", "alt", "final", "finale"})


def is_a_stage(text: str) -> bool:
    return bool(_STAGE.search(normalised(text)))


def is_no_result(text: str) -> bool:
    return bool((_words(text) | {text}) & NO_RESULT) or plain(text).startswith("start")


def may_split_a_race(text: str) -> bool:
    return plain(text) in GROUPS


def is_any_result(text: str) -> bool:
    return plain(text) in ANY_RESULT


def is_a_sum(text: str) -> bool:
    return bool(_SUM.fullmatch(normalised(text)))


def speaks_of_points(text: str) -> bool:
    return any(_known().get(word) == "points" for word in _words(text))


def _words(text: str) -> set[str]:
    return set(map(plain, re.findall(r"\w+", normalised(text))))


@cache
def _known() -> dict[str, Role]:
    return {plain(name): role for role, names in HEADINGS.items() for name in names.split(",")}
