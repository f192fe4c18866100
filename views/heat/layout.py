"""What to lay out on the table before a race, in words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.colours import Colour
from rules.heat.game import Championship
from rules.heat.seasons import draft
from rules.heat.settings import DRAW, HeatSettings
from views.heat import event_words, following, words
from views.heat.maps import track_map
from views.words.language import _, ngettext
from views.words.shared import colon, listed


@dataclass(frozen=True)
class Layout:
    track: str
    laps: str
    depth: str
    map: track_map.Map
    #: The map shows more than the board does, such as tokens or press corners.
    map_has_news: bool
    #: The event's special rule, and whether the app or the players see to it.
    special: str
    who_applies_it: str
    #: The weather, each car's cards, the sponsors and the points.
    lines: list[str]
    #: What lies at each corner that has anything.
    corners: list[str]
    #: How to draft garage cards, and the order of each round. Both are empty if there is no draft.
    draft: str
    draft_rounds: list[tuple[Colour, ...]]
    notes: list[str]


@dataclass(frozen=True)
class NextRace:
    #: For example "Season 1961 · race 1 of 3", or else empty.
    season: str
    warning: str
    layout: Layout


def next_race(game: Championship) -> NextRace:
    settings, season, warning = game.upcoming, "", ""
    if event := settings.event:
        race = _("race %(race)d of %(races)d", race=event.number, races=event.number + len(game.to_come) - 1)
        season = f"{words.season_name(settings.season)} · {race}"
    if game.boosts and not settings.track.has_legend_lines:
        warning = _(
            "The app does not know this track's spaces. "
            "Move the Legends by their own cards, and tap Finish for each."
        )
    return NextRace(season, warning, layout(game, settings, game.next_order))


def layout(game: Championship, settings: HeatSettings, grid: Iterable[Colour]) -> Layout:
    upgrades, how_to_draft, notes = draft(settings, grid, game.boosts), "", []
    if upgrades and settings.event:
        how_to_draft = _(
            "Lay out %(cards)d upgrades, and pick one each in this order:", cards=upgrades.market
        )
        notes.append(_("Upgrades are kept all season."))
        if settings.weather or settings.road or settings.draw_road:
            notes.append(_("The weather comes after the draft."))
    elif upgrades:
        how_to_draft = _(
            "Three rounds. For each, lay out %(cards)d upgrades and pick one each in this order:",
            cards=upgrades.market,
        )
    if settings.weather == DRAW:
        notes.append(_("The app draws the weather when the race starts."))
    if settings.draw_road:
        notes.append(_("The app draws the road tokens when the race starts."))
    is_applied = event_words.is_applied(settings)
    return Layout(
        words.track_name(settings.track),
        words.laps(settings),
        _(following.NAMES[following.choice_of(settings)]),
        track_map.picture(settings.track, settings, large=True),
        bool(settings.event or settings.road or settings.press),
        event_words.sentence(settings),
        _("The app sees to that.")
        if is_applied
        else _("That is up to the players. The app only reminds you."),
        list(_lines(settings)),
        list(_corners(settings)),
        how_to_draft,
        [tuple(order) for order in upgrades.rounds] if upgrades else [],
        notes,
    )


def _lines(settings: HeatSettings) -> Iterator[str]:
    cards = {"engine": settings.starting_engine, "stress": settings.stress_cards}
    if (sky := settings.weather) and sky in words.SKIES:
        effect = _("In a weather sector, %(effect)s.", effect=_(words.SKY_SECTORS[sky]))
        yield f"{_(words.SKIES[sky])}. {_(words.SKY_SET_UP[sky])} {effect}"
        yield _(
            "With that done, each car has %(engine)d heat in the engine and %(stress)d stress in the deck.",
            **cards,
        )
    elif settings.special == "stress_discarded":
        yield _(
            "Each car gets %(engine)d heat in the engine and %(stress)d stress in the discard pile.", **cards
        )
    else:
        yield _("Each car gets %(engine)d heat in the engine and %(stress)d stress in the deck.", **cards)
    if event := settings.event:
        sponsors = ngettext(
            "Each driver takes %(num)d sponsor card.",
            "Each driver takes %(num)d sponsor cards.",
            event.sponsors,
        )
        points = _("Points: %(points)s.", points=", ".join(map(str, settings.points)))
        yield words.joined(sponsors if event.sponsors else _("No sponsor cards at the start."), points)


def _corners(settings: HeatSettings) -> Iterator[str]:
    for number, corner in enumerate(settings.track.corners, 1):
        token = None if corner.chicane else settings.token(number)
        if here := listed(token and _(words.TOKENS[token]), number in settings.press and _("press corner")):
            yield _("Corner %(corner)d", corner=number) + colon() + here
