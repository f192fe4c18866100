"""The sentence for each refusal and objection at a Heat table, and the name of each field."""

from views.words.language import N_
from views.words.refusals import Wording

FIELDS = {
    "adjust": N_("Limit change"),
    "boost": N_("Boost"),
    "chevrons": N_("Chevrons"),
    "cooldown": N_("Cooling"),
    "corner": N_("Corner"),
    "corners": N_("Corners"),
    "deck": N_("Cards left"),
    "difficulty": N_("Difficulty"),
    "double_chevrons": N_("How many are double"),
    "end": N_("To number"),
    "end_corner": N_("Corner"),
    "engine": N_("Engine"),
    "first": N_("The number just past the start line"),
    "gear": N_("Gear"),
    "heat": N_("Heat cards"),
    "lap": N_("Lap"),
    "laps": N_("Laps"),
    "legend": N_("Legends line"),
    "legends": N_("Legends"),
    "limit": N_("Limit"),
    "limits": N_("Limit"),
    "number": N_("Number"),
    "paid": N_("Heat really paid"),
    "place": N_("Place"),
    "points": N_("Points"),
    "season_press": N_("Press corners"),
    "speed": N_("Speed"),
    "start": N_("From number"),
    "start_corner": N_("Corner"),
    "stress": N_("Stress cards"),
    "then": N_("Number after the line"),
    "track": N_("Track"),
}
SENTENCES = {
    "corners_out_of_order": N_("The corners must come in order within one lap."),
    "chicane_first": N_("The first corner cannot be the second half of a chicane."),
    "first_number_too_high": N_("The start lies after the last corner, so this number is %(most)d at most."),
    "lap_length": N_("These numbers make a lap of %(spaces)d spaces. A lap has 10 to %(most)d."),
    "road_count": N_("Give a road token, or none, for each of the %(corners)d corner lines."),
    "no_race_running": N_("No race is running."),
    "race_still_running": N_("The race is still running. Cars that have not finished would get no place."),
    "race_not_started": N_("Race %(race)d has not started."),
    "round_not_begun": N_("Round %(round)d has not begun. The turn is logged when it does."),
    "round_driven": N_(
        "This car already has a turn in round %(round)d. Check that this is not the same one."
    ),
    "finished_since": N_("Other cars finished while this tap waited. Where did this one come?"),
    "heat_of_past_race": N_("Race %(race)d is over, so its places stand and no heat is owed."),
    "matched_since": N_(
        "The host matched the board after you tapped this. The car may already have made this move."
    ),
    "moved_since": N_(
        "A car has moved since you opened this. Matching the board now would replace that move."
    ),
    "stays_put": N_(
        "The car has driven on, so it stays where it is. If that is wrong, tap Correct this car."
    ),
    "moved_first": N_("It moved before cars that were logged first."),
    "nobody_placed": N_("No car has a place, so this race gives no points."),
    "debts_lapse": N_("Heat that was still owed is forgotten, because every engine is filled again."),
    "from_next_race": N_("The new set-up applies from race %(race)d."),
    "not_in_race": N_("%(name)s is not in this race."),
    "cannot_join_race": N_("Only a driver who has come back during a race can join it."),
    "winner_needed": N_("Pick who came first."),
    "placed_twice": N_("A car can have only one place."),
    "only_full": N_("That is for a full race. This one checks corners only."),
    "only_corners": N_("That is for a race with corners only. A full race works it out by itself."),
    "gear_needed": N_("Pick the gear."),
    "speed_needed": N_("Pick the speed."),
    "corner_needed": N_("Pick the corner."),
    "corners_far_apart": N_(
        "It takes %(spaces)d spaces to cross those corners, and that speed is too low. Which did you mean?"
    ),
    "leaves_season": N_("The table leaves its season, and every race so far counts for the standings."),
    "corner_twice": N_("A move crosses each corner only once."),
    "spin_needs_gear": N_("You spun! Which gear were you in?"),
    "cluttered_moves": N_("With a cluttered hand the car does not move, cool or boost."),
    "second_turn": N_(
        "This car has already moved in round %(round)d. Logging it anyway starts the next round."
    ),
    "shift_too_far": N_("You cannot shift from gear %(before)d to gear %(gear)d. Two gears is the most."),
    "engine_empty": N_("That costs %(cost)d heat, and the engine holds %(engine)d."),
    "engine_full": N_("The engine cannot hold more than %(most)d heat."),
    "cooling_none": N_("There is no cooling in this gear."),
    "cooling_too_much": N_("The most this car can cool now is %(most)d."),
    "cooling_in_cloud": N_("There is no cooling in this sector, because of the cloud."),
    "no_adrenaline": N_("Adrenaline is for the last car in the round, or the last two of five or more."),
    "slipstream_alone": N_("Slipstream needs a car beside this one or just ahead."),
    "slipstream_at_finish": N_("Slipstream cannot cross the final finish line."),
    "slipstream_in_fog": N_("There is no slipstream in this sector, because of the fog."),
    "space_full": N_("Two cars already stand on that space."),
    "landing_out_of_reach": N_("The car cannot have landed there."),
    "off_the_track": N_("That car is no longer on the track."),
    "paid_too_much": N_("That is more heat than the engine holds: %(engine)d."),
    "verdict_changed": N_("Something changed while you tapped. Your turn now goes like this:"),
    "recheck_cluttered": N_(
        "A recheck moves no car, so it cannot change a cluttered hand. Correct the car instead."
    ),
    "nothing_to_correct": N_("Change the space, the gear, the engine or the stress first."),
    "nothing_owed": N_("This car owes nothing."),
    "spin_to_play": N_("Only a spin is left to play. Recheck that turn to play it."),
    "boost_on_the_engine": N_(
        "With corners only, log a boost on the engine (kind: engine, why: boost), and add its card to speed."
    ),
    "cannot_settle": N_(
        "The car owes %(owes)d and its engine holds %(engine)d. Cool first, or ask the host to let it go."
    ),
    "match_every_car": N_("Say where every car stands."),
    "number_not_printed": N_("The numbers before corner %(corner)d go up to %(most)d."),
    "spot_taken": N_("A space holds two cars, and only one of them on the race line."),
    "not_latest": N_("Only a car's latest entry can be undone. Recheck the turn or correct the car instead."),
    "race_is_past": N_(
        "That race is over. To fix something in it, open the log and pick the race and the driver."
    ),
    "undo_the_cause": N_(
        "A Legend moves by itself after a driver's turn. Undo that turn, or correct the Legend."
    ),
    "legends_have_moved": N_(
        "The Legends have just moved, in round %(round)d. Another tap moves them again."
    ),
    "legends_moved_on": N_("The Legends have moved again since this was tapped."),
    "no_legend_to_move": N_("There is no Legend left for the app to move."),
    "not_that_far_back": N_("A blocked Legend goes no further back than where its move began."),
    "top_speed_needed": N_("Pick the top speed for %(name)s."),
    "track_corners_only": N_("The app does not know that track's spaces, so it can check only the corners."),
    "too_few_tracks": N_("A season is drawn from %(least)d tracks or more."),
    "season_over": N_("The season has had all its races. One more would not count for it."),
    "no_load_to_pick": N_("This race has no choice of heat and stress."),
    "load_is_picked": N_("This car has picked its heat and stress. Undo that to pick again."),
    "adrenaline_is_off": N_("There is no adrenaline in this race."),
    "slipstream_in_low_gear": N_("In this race, slipstream needs third or fourth gear."),
    "too_few_cards": N_("Too few cards are left for %(flips)d flips."),
    "odds_are_off": N_("The host has not switched the odds on."),
    "stretch_backwards": N_("The numbers count down, so a stretch ends on a lower one than it begins on."),
    "legends_need_lines": N_(
        "Legends need a track with a Legends line before every corner. Pick another, or send them home."
    ),
    "legend_drives_itself": N_("A Legend has no gears or heat. The app moves it."),
    "not_a_table_legend": N_("Top speeds are tapped only for Legends, when the table uses its own deck."),
    "grid_is_full": N_("The table already has %(cars)d cars or more."),
    "engines_are_off": N_("The app does not follow the engines in this race. Just move your heat cards."),
    "engine_needed": N_("Tap %(name)s, and the heat in that car's engine."),
    "corner_needs_a_car": N_("The app now follows the engines. Tap the driver, and then the corner again."),
    "no_colour_left": N_("All nine colours are taken."),
}
WORDING = Wording(SENTENCES, FIELDS, retryable=("race_not_started",))
