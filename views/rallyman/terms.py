"""Each edition's own words, and the names of surfaces, weather, tyres and dice."""

from dataclasses import dataclass, replace

from rules.rallyman.editions import EditionId
from rules.rallyman.settings import RallySettings
from views.words.language import N_

SURFACES = {"asphalt": N_("Asphalt"), "snow": N_("Snow"), "mixed": N_("Mixed"), "gravel": N_("Gravel")}
WEATHERS = {"dry": N_("Dry"), "wet": N_("Wet")}
TYRES = {"asphalt": N_("Asphalt tyres"), "snow": N_("Snow tyres"), "rain": N_("Rain tyres")}
TREADS = {"asphalt": N_("Asphalt"), "snow": N_("Snow"), "rain": N_("Rain")}
KITS = {
    **SURFACES,
    "asphalt_snow": N_("Asphalt tyres on snow"),
    "asphalt_dry": N_("Asphalt tyres, dry"),
    "asphalt_wet": N_("Asphalt tyres, wet"),
    "rain_dry": N_("Rain tyres, dry"),
    "rain_wet": N_("Rain tyres, wet"),
}
DICE = {"G": N_("gas"), "C": N_("coast"), "L": N_("leader"), "B": N_("brake")}


@dataclass(frozen=True, kw_only=True)
class Terms:
    name: str
    short: str
    about: str
    crash_card: str
    attack: str
    #: The briefing's step about an attack, and its small print.
    attack_step: str
    attack_note: str
    attack_question: str
    attack_dice: str
    no_attack: str
    attack_saves: str
    attack_costs: str
    tokens: str
    tokens_off: str
    #: What the dice with letters are, in full and in the few words that the dice pad has room for.
    letters: str
    pad_hint: str


_FIRST = Terms(
    name=N_("Rallyman"),
    short=N_("Rallyman"),
    about=N_("2009, five gears"),
    crash_card=N_("crash"),
    attack=N_("Attack"),
    attack_step=N_("Rolled all your dice at once? Tap Attack first"),
    attack_note=N_("Say how many dice, then tap your card. Each die wins a token, worth one second."),
    attack_question=N_("How many dice did you roll at once?"),
    attack_dice=N_("Dice rolled in an attack"),
    no_attack=N_("No attack"),
    attack_saves=N_("On average a time attack saves %(seconds)s s:"),
    attack_costs=N_("On average a time attack costs %(seconds)s s:"),
    tokens=N_("Seconds tokens"),
    tokens_off=N_("tokens −%(time)s"),
    letters=N_("G is a gas die, which holds the gear."),
    pad_hint=N_("G is gas: it holds the gear."),
)
TERMS: dict[EditionId, Terms] = {
    "2009": _FIRST,
    "dirt": replace(
        _FIRST,
        name=N_("Rallyman: DIRT"),
        short=N_("DIRT"),
        about=N_("2022, six gears"),
        attack_note=N_(
            "Say how many dice, not brakes, then tap your card. Each wins a token, worth one second."
        ),
        letters=N_("C is a coast die, which holds the gear. B is a brake die, and L a leader die."),
        pad_hint=N_("B goes before its gear."),
    ),
    "gt": Terms(
        name=N_("Rallyman: GT"),
        short=N_("GT"),
        about=N_("2020, time trial"),
        crash_card=N_("gear 0"),
        attack=N_("Flat out"),
        attack_step=N_("Rolled all your dice at once? Tap Flat out first"),
        attack_note=N_(
            "Say how many dice, not brakes, then tap your card. Each wins a focus token, worth one second."
        ),
        attack_question=N_("How many dice did you roll at once?"),
        attack_dice=N_("Dice rolled flat out"),
        no_attack=N_("Not flat out"),
        attack_saves=N_("On average flat out saves %(seconds)s s:"),
        attack_costs=N_("On average flat out costs %(seconds)s s:"),
        tokens=N_("Focus tokens"),
        tokens_off=N_("focus −%(time)s"),
        letters=N_("C is a coast die, which holds the gear, and B a brake die."),
        pad_hint=N_("B goes before its gear."),
    ),
}


def terms(settings: RallySettings) -> Terms:
    return TERMS[settings.edition]
