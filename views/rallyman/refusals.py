"""Why something is refused in a rally."""

from views.language import N_
from views.words.refusals import Wording

FIELDS = {
    "cards": N_("Time cards"),
    "crash_time": N_("Crash"),
    "crashes": N_("Crashes"),
    "damage": N_("Damage"),
    "dice": N_("Dice"),
    "dirt": N_("Dirt markers"),
    "faces": N_("! faces"),
    "gear": N_("Gear"),
    "inner": N_("Inner line"),
    "outer": N_("Outer line"),
    "rolled": N_("Dice"),
    "route": N_("Route"),
    "shortcut": N_("Shortcut"),
    "sisu_time": N_("SISU"),
    "spare_time": N_("Spare wheel"),
    "spares": N_("Spare wheel"),
    "spent": N_("Seconds tokens"),
    "stages": N_("Stages"),
    "time": N_("Time"),
    "tokens": N_("Seconds tokens"),
}
SENTENCES = {
    "stage_count": N_("A rally has 1 to %(most)d stages."),
    "card_count": N_("This edition needs a time for each of its %(gears)d gears."),
    "table_full": N_("This edition is for %(most)d cars at most."),
    "no_stage_left": N_("This is the last stage."),
    "no_stage_running": N_("No stage is running."),
    "stage_still_running": N_(
        "Stage %(stage)d is still running. Cars that are not home would score as retired."
    ),
    "stage_not_started": N_("Stage %(stage)d has not started."),
    "stage_not_driven": N_("%(name)s did not drive stage %(stage)d."),
    "amend_other_stage": N_("An amendment stays in its own stage."),
    "replaced_by_tally": N_("A tally replaced this stage's cards."),
    "replaces_cards": N_("The tally replaces the cards logged in this stage: %(cards)d."),
    "replaces_tally": N_("It replaces the earlier tally of this stage."),
    "scores_as_retired": N_("The car scores as retired in this stage, whatever its cards."),
    "tokens_since_spent": N_(
        "Later turns then spend more seconds tokens than the car held: %(tokens)d more."
    ),
    "times_from_now": N_("Cards that are already logged keep their times."),
    "now_out": N_("%(name)s is out of the rally, and takes no further start."),
    "stages_missed": N_("With no time for a stage, it ranks below the cars that have one."),
    "not_sitting_out": N_("Only a driver who has come back during a stage can enter it."),
    "after_finish": N_(
        "It was tapped after Finish. Is it stage %(stage)d's last card, or part of the next stage?"
    ),
    "card_needed": N_("Say which gear the turn ended in."),
    "gear_lost": N_("Gear %(gear)d is lost to damage."),
    "gear_out_of_reach": N_("Gear %(gear)d is out of reach with the gear dice left: %(most)d."),
    "gear_not_dice": N_("The dice end in another gear than that card."),
    "dice_unreadable": N_("Write the dice as 1 to 5 and G, such as 3 4 G 5."),
    "dice_standstill": N_("From a standstill the first die must be gear 1."),
    "dice_skip": N_("Gear %(gear)d is more than one step from gear %(before)d."),
    "dice_twice": N_("The die for gear %(gear)d can be rolled only once a turn."),
    "dice_no_gas": N_("No gas die is left: this car has %(most)d."),
    "dice_too_many_gears": N_("No gear die is left: this car may roll %(most)d a turn."),
    "dice_not_in_dirt": N_("Dice are followed one by one only in the 2009 edition. Tap the card."),
    "attack_needs_dice": N_("Say how many dice the time attack rolled."),
    "rolled_without_attack": N_("Only a time attack earns tokens for its dice."),
    "rolled_not_dice": N_("A time attack earns a token for each die in the line."),
    "too_many_dice": N_("That is more dice than the car has: %(most)d."),
    "tokens_not_held": N_("That is more seconds tokens than the car holds: %(held)d."),
    "spent_in_attack": N_("Tokens can skip a roll only in a normal turn, not in a time attack."),
    "damage_needs_crash": N_("Damage comes only with a crash."),
    "sisu_and_crash": N_("A turn ends in a crash or in SISU, not both."),
    "only_in_dirt": N_("That belongs to Rallyman: DIRT."),
    "spare_used": N_("The spare is already used."),
    "spare_no_flat": N_("The car has no flat tyre."),
    "spare_needs_first": N_("The spare is fitted in first gear, and the car is in gear %(gear)d."),
    "tyres_need_assistance": N_("Tyres are changed only before the start or at assistance."),
    "outer_below_inner": N_("The outer number cannot be below the inner one."),
    "tally_both": N_("Type a time or count the cards, not both."),
    "tally_empty": N_("Type a time, or count the cards."),
    "tally_tokens": N_("That is more seconds tokens than the cards add up to."),
    "time_unreadable": N_("Write the time as minutes and seconds, such as 6:16."),
    "time_out_of_range": N_("A stage time is between 0:01 and %(longest)s."),
    "time_seconds": N_("“%(typed)s” does not end in seconds from 00 to 59."),
    "time_one_digit": N_("“%(typed)s” could mean %(first)s or %(second)s. Give the seconds two digits."),
    "time_two_digits": N_(
        "“%(typed)s” could mean %(first)s or a part of a minute. Give the seconds two digits."
    ),
    "time_bare": N_("“%(typed)s” could mean minutes or seconds. Write %(first)s or %(second)s."),
}
WORDING = Wording(SENTENCES, FIELDS, may_pass=("stage_not_started",))
