"""An event's format, rounds and standings in words."""

from collections.abc import Iterable
from datetime import date, timedelta

from babel.dates import format_date

from rules.clock import clock
from rules.club.club import Club
from rules.club.events import rally
from rules.club.events.formats import table_sizes
from rules.club.events.standings import Difference, Places, Row, Standings, TableStatus
from rules.club.stored import Member, Result
from rules.club.stored_events import Format, Tournament, WeeklyRally
from views.club import words
from views.table.games import presenters
from views.words import language
from views.words.days import day
from views.words.language import N_, _, ngettext
from views.words.names import isolated
from views.words.shared import and_joined, colon, listed

TABLE_STATUSES: dict[TableStatus, str] = {
    "empty": N_("empty"),
    "racing": N_("still racing"),
    "logging": N_("racing with the app"),
    "reported": N_("result not confirmed"),
    "disputed": N_("the drivers disagree"),
    "finished": N_("finished"),
}
ENTRANT_STATUSES: dict[rally.Status, str] = {
    "waiting": N_("has not started"),
    "driving": N_("is driving"),
    "driven": N_("has driven"),
}


def format_sentence(plan: Format, people: int | None) -> str:
    """For example "3 rounds at tables of 4 or 5, then a final of 6"."""
    sizes = table_sizes(people, plan.table_size) if people and people > 1 else [plan.table_size] * 2
    size = _("%(fewer)d or %(more)d", fewer=sizes[-1], more=sizes[0]) if sizes[0] != sizes[-1] else sizes[0]
    if len(sizes) == 1:
        first = ngettext("%(num)d round at one table", "%(num)d rounds at one table", plan.rounds)
    else:
        first = ngettext(
            "%(num)d round at tables of %(size)s",
            "%(num)d rounds at tables of %(size)s",
            plan.rounds,
            size=size,
        )
    return ", ".join(
        [
            first,
            *(_("then a round of %(people)d", people=cut) for cut in plan.cuts[:-2]),
            *(_("then a semi-final of %(people)d", people=cut) for cut in plan.cuts[-2:-1]),
            *(_("then a final of %(people)d", people=cut) for cut in plan.cuts[-1:]),
        ]
    )


def round_name(plan: Format, number: int) -> str:
    if number <= plan.rounds:
        return _("Round %(round)d of %(rounds)d", round=number, rounds=plan.rounds)
    if number == plan.all_rounds:
        return _("Final")
    if number == plan.all_rounds - 1:
        return _("Semi-final")
    return _("Round of %(people)d", people=plan.cuts[number - plan.rounds - 1])


def track(game: str, title: str) -> str:
    is_boxed = game in presenters() and title in presenters()[game].titles
    return _(title) if is_boxed else title and isolated(title)


def round_and_track(event: Tournament, number: int) -> str:
    parts = round_name(event.format, number), track(event.game, event.format.track(number))
    return " · ".join(filter(None, parts))


def draw_label(plan: Format, number: int) -> str:
    if number == plan.all_rounds and plan.cuts:
        return _("Draw the final")
    if number > plan.rounds and number == plan.all_rounds - 1:
        return _("Draw the semi-final")
    return _("Draw round %(round)d", round=number)


def cut_sentence(plan: Format, number: int) -> str:
    people = plan.cuts[number - plan.rounds - 1]
    if number == plan.all_rounds:
        return _("The top %(people)d reach the final.", people=people)
    if number == plan.all_rounds - 1:
        return _("The top %(people)d reach the semi-final.", people=people)
    return _("The top %(people)d go through.", people=people)


def names(club: Club, members: Iterable[int]) -> str:
    return words.in_a_sentence([club.who(member) for member in members])


def order(club: Club, places: Places) -> str:
    """For example "1. Pia, 2. Gus, DNF Max"."""
    lines = (
        (f"{place}." if place else _("DNF"), isolated(club.who(at).name)) for at, place in places.items()
    )
    return ", ".join(map(" ".join, lines))


def progress(now: Standings) -> str:
    """How far the latest round has come."""
    if not now.event.rounds[-1].has_begun:
        return _("The tables are drawn")
    if racing := len(now.racing_tables):
        return ngettext("%(num)d table is racing", "%(num)d tables are racing", racing)
    return _("The round is over") if now.is_between_rounds else _("Results to confirm")


def waiting_for(now: Standings) -> str:
    """What the organiser waits for during a round."""
    if not (numbers := [str(number) for number in now.racing_tables]):
        return _("Confirm each result below, or let a second driver do it.")
    return ngettext(
        "Waiting for table %(tables)s.",
        "Waiting for tables %(tables)s.",
        len(numbers),
        tables=and_joined(numbers),
    )


def your_rank(rank: int, people: int, is_over: bool) -> str:
    if is_over:
        return _("You came %(place)s of %(people)d.", place=words.place(rank), people=people)
    return _("You are %(place)s of %(people)d.", place=words.place(rank), people=people)


def where_you_stand(row: rally.Row, finishers: int, is_over: bool, by_name: bool) -> str:
    """With `by_name`, for a phone that has kept score for several people."""
    said = _("You did not finish.") if row.rank is None else your_rank(row.rank, finishers, is_over)
    return f"{isolated(row.person.name)}{colon()}{said}" if by_name else said


def difference(now: Standings, found: Difference) -> str:
    """What a correction would have changed, had it come before a round began."""
    name = round_name(now.event.format, found.round)
    missing, extra = names(now.club, found.missing), names(now.club, found.extra)
    if missing and extra:
        what = _(
            "With the corrected results, %(missing)s would be in it, and not %(extra)s.",
            missing=missing,
            extra=extra,
        )
    else:
        what = _("With the corrected results, it would have been drawn differently.")
    return " ".join((_("%(round)s: it had begun, so its draw stays.", round=name), what))


def score(plan: Format, row: Row) -> str:
    """The figure that the qualifying order goes by."""
    if plan.rank_by == "wins":
        return ngettext("%(num)d win", "%(num)d wins", row.wins)
    return words.points(row.points)


def what_scores_are(event: Tournament) -> str:
    """Past a cut, the standings no longer go by `score`, so it needs a label."""
    if len(event.rounds) <= event.format.rounds:
        return ""
    by_wins = event.format.rank_by == "wins"
    return _("The wins are from qualifying.") if by_wins else _("The points are from qualifying.")


def round_and_table(club: Club, race: Result) -> str:
    """Where in its tournament one of the club's races was driven."""
    event = club.events.get(race.event or 0)
    if isinstance(event, Tournament):
        for number, drawn in enumerate(event.rounds, 1):
            for at, table in enumerate(drawn.tables, 1):
                if race.id in (table.played, table.entered):
                    return round_name(event.format, number) + " · " + _("Table %(number)d", number=at)
    return _("tournament race")


def figure_and_note(plan: Format, row: Row, short_figure: bool = False) -> tuple[str, str]:
    """What a person's rank goes by, and the rest of their results.

    For example "13 points" and "1st, 3rd", or after the final "Final: 2nd" and "1st, 3rd · 13 points".
    A picture has room only for a `short_figure`, so there the final's place goes in the note.
    """
    own = [(number, words.place(place)) for number, place in row.places.items()]
    qualifying = ", ".join(place for number, place in own if number <= plan.rounds)
    later = [f"{round_name(plan, number)}{colon()}{place}" for number, place in own if number > plan.rounds]
    figures = [score(plan, row), *later[-1:]]
    figure = figures.pop(0 if short_figure else -1)
    return figure, " · ".join(filter(None, (qualifying, *figures, _("gone home") if row.has_left else "")))


def winners(people: list[Member]) -> str:
    if len(people) == 1:
        return _("%(name)s is the champion", name=isolated(people[0].name))
    if len(people) > words.LEADERS_NAMED:
        return _("%(count)d drivers share first place", count=len(people))
    return (
        _("%(names)s share first place", names=words.in_a_sentence(people))
        if people
        else _("Nobody finished")
    )


def closing(event: WeeklyRally, today: date) -> str:
    if event.closed:
        return _("closed on %(day)s", day=day(event.closes))
    if event.closes == today:
        return _("closes tonight")
    is_near = event.closes < today + timedelta(days=7)
    when = format_date(event.closes, "EEEE", language.current()) if is_near else day(event.closes)
    return _("closes on %(day)s", day=when)


def have_driven(event: WeeklyRally) -> str:
    count = sum(attempt.is_over for attempt in event.attempts)
    return (
        ngettext("%(num)d has driven", "%(num)d have driven", count) if count else _("Nobody has driven yet")
    )


def checked_in(count: int) -> str:
    return ngettext("%(num)d person has checked in", "%(num)d people have checked in", count)


def marks(is_corrected: bool, attempt: int, is_fixed: bool = False, brief: bool = False) -> str:
    """What everyone should know about an entrant's time. `brief` is for a picture or a big screen."""
    how = _("corrected by the organiser") if is_fixed else _("corrected after seeing the others' times")
    return listed(
        _("attempt %(number)d", number=attempt) if attempt > 1 else "",
        (_("corrected") if brief else how) if is_corrected or is_fixed else "",
    )


def stage_time(stage: rally.Stage) -> str:
    time = "" if stage.seconds is None else clock(stage.seconds)
    return " ".join(filter(None, (time, _("(retired)") if stage.retired else "")))


def total(event: WeeklyRally, row: rally.Row) -> str:
    if row.seconds is not None:
        return clock(row.seconds)
    if row.rank:
        return ""
    return _("DNF") if row.is_over or event.closed else _("is driving")
