"""A club's games and results in words. A game that the app does not play is only a name."""

from collections.abc import Callable, Iterable
from datetime import date

from flask_babel import format_decimal

from rules.clock import clock
from rules.club.club import Club
from rules.club.seasons import Standings
from rules.club.stored import Member, Place, Points, Result, Season
from rules.names import letters
from views.club.tonights_tables import Seating
from views.table.games import presenter_of, presenters
from views.table.presenter import Box
from views.words.days import day
from views.words.language import LANGUAGES, _, ngettext, speaking
from views.words.names import isolated
from views.words.shared import ordinal

#: A sentence names this many of the members who share the lead.
LEADERS_NAMED = 5


def own_games() -> dict[str, tuple[str, str]]:
    """The id and the edition of the app's own games, by the letters of each name that they go by."""
    found: dict[str, tuple[str, str]] = {}
    for one in presenters().values():
        found |= {letters(box.name): (one.id, edition) for edition, box in one.boxes.items()}
        for language in LANGUAGES:
            with speaking(language):
                found |= {letters(name): (one.id, "") for name in (one.id, one.box().name, _(one.name))}
    return found


def own_game(name: str) -> str | None:
    """The id of the app's own game with this name, or None.

    A name with an edition also gives None, so that a season can be for that edition alone.
    """
    game, edition = own_games().get(letters(name), (None, ""))
    return None if edition else game


def known_as() -> Callable[[str], str]:
    """A function that finds the title that a table gives a race, from any translation of that title."""
    titles: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            titles |= {letters(_(title)): title for one in presenters().values() for title in one.titles}
    return lambda title: "" if (found := titles.get(letters(title), "")) == title else found


def source(result: Result) -> str:
    if result.event and not result.played and result.event_part != "race":
        return _("the result of an event")
    return (
        _("played with the app")
        if result.played
        else _("from a spreadsheet")
        if result.sheets
        else _("entered by hand")
    )


def game_name(game: str) -> str:
    return _(presenters()[game].name) if game in presenters() else game


def games(club: Club) -> list[tuple[str, str]]:
    """The id and the name of each game that a form offers, the latest played first."""
    return [(game, game_name(game)) for game in dict.fromkeys([*club.games[:10], *presenters()])]


def box(result: Result) -> Box:
    if result.game in presenters():
        return presenters()[result.game].box(result.box)
    boxes = (box for presenter in presenters().values() for box in presenter.boxes.values())
    return next((box for box in boxes if letters(box.name) == letters(result.game)), Box(result.game))


def title(result: Result) -> str:
    return isolated(result.title or game_name(result.game))


def when(result: Result) -> str:
    """A result's day, and also its game unless `title` already shows the game."""
    return f"{day(result.day)} · {isolated(game_name(result.game))}" if result.title else day(result.day)


def place(number: int | None) -> str:
    return ordinal(number) if number else _("DNF")


def time(of: Place) -> str:
    return "" if of.seconds is None else clock(of.seconds)


def placings(club: Club, result: Result) -> list[str]:
    lines = (
        (f"{at.place}." if at.place else _("DNF"), isolated(person.name), time(at))
        for person, at in club.places(result)
    )
    return [" ".join(line).strip() for line in lines]


def span(season: Season) -> str:
    first, last = (day(end) if end else "" for end in (season.first, season.last))
    if first and last:
        return f"{first} – {last}"
    return (
        _("from %(day)s", day=first) if first else _("until %(day)s", day=last) if last else _("all results")
    )


def so_far(standings: Standings) -> str:
    if not standings.rounds:
        return span(standings.season)
    rounds = ngettext("After %(num)d round", "After %(num)d rounds", len(standings.rounds))
    return f"{rounds} · {day(standings.rounds[-1][0].day)}"


def about_the_season(club: Club, season: Season) -> str:
    return " · ".join((isolated(club.name), isolated(game_name(season.game)), span(season)))


def who_leads(standings: Standings, today: date) -> str:
    """Who leads a season that has results, or who won it once its last day has passed."""
    first = [row.member for row in standings.rows if row.rank == 1]
    is_over = bool(standings.season.last and standings.season.last < today)
    if len(first) == 1:
        name = isolated(first[0].name)
        return _("%(name)s is the champion", name=name) if is_over else _("%(name)s leads", name=name)
    if len(first) > LEADERS_NAMED:
        return _("%(count)d drivers share first place", count=len(first))
    return _("%(names)s share first place", names=in_a_sentence(first))


def size(club: Club) -> str:
    members = ngettext("%(num)d member", "%(num)d members", len(club.people))
    results = ngettext("%(num)d result", "%(num)d results", len(club.history))
    return f"{members} · {results}"


def names(people: Iterable[Member]) -> str:
    return ", ".join(isolated(person.name) for person in people)


def in_a_sentence(people: list[Member]) -> str:
    """For example "Ivan, Eva and Søren"."""
    if len(people) < 2:
        return names(people)
    return _("%(names)s and %(last)s", names=names(people[:-1]), last=names(people[-1:]))


def table_name(seating: Seating) -> str:
    if seating.number or seating.table is None:
        return _("Table %(number)d", number=seating.number)
    return isolated(seating.table.game.settings.title) or game_name(seating.table.game.id)


def table_state(seating: Seating) -> str:
    """How far a table has come, or "" if it is not open yet."""
    if seating.by_hand:
        return _("finished")
    if seating.table is None:
        return ""
    game = seating.table.game
    if game.phase == "finished":
        return _("Final standings")
    part = presenter_of(seating.table).title_of(0 if game.phase == "lobby" else game.parts)
    return " · ".join((part, _("finished"))) if game.phase == "between" else part


def game_with_its_edition(result: Result) -> str:
    """A result's game as an exported spreadsheet names it, with its edition unless that is the usual one."""
    has_an_edition = result.game in presenters() and box(result) != presenters()[result.game].box()
    return box(result).name if has_an_edition else game_name(result.game)


def number(points: Points) -> str:
    return (
        str(points).replace("-", "−")
        if points % 1 == 0
        else format_decimal(points, "0.####").replace("-", "−")
    )


def gain(points: Points) -> str:
    return f"+{number(points)}" if points > 0 else number(points)


def points(count: Points) -> str:
    if isinstance(count, int) and count >= 0:
        return ngettext("%(num)d point", "%(num)d points", count)
    return _("%(points)s points", points=number(count))
