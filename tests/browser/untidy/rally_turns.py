"""Making up a legal turn of Rallyman, and the turn that a careless driver might tap in its place."""

from dataclasses import replace

from tests.browser.untidy.rally_model import CARDS, FLATS_TO_RETIRE, FOCUS, Corner, Pass, Turn


def any_corner(random, edition):
    inner = random.randint(1, 4)
    shortcut = random.randint(2, 5) if edition != "gt" and random.random() < 0.7 else None
    return Corner(inner, inner + 1, shortcut)


def any_gear(random, stage, run):
    """It is always within reach of the dice that a car with up to two damage has left."""
    top = len(CARDS[stage.edition]) - run.damage
    if run.flats and run.has_spare and run.gear <= 3 and random.random() < 0.5:
        return 1
    return max(1, min(top, run.gear + random.choice((-2, -1, 0, 1, 2, 2) if run.gear else (1, 2, 3, 3))))


def any_turn(random, stage, colour, by_dice):
    run = stage.runs[colour]
    gear = any_gear(random, stage, run)
    step = 1 if gear >= run.gear else -1
    gears = list(range(run.gear + step, gear + step, step)) or [gear]
    coast = ["G" if stage.edition == "2009" else "C"] * (run.flats == 0 and random.random() < 0.4)
    turn = Turn(gear, dice=(*map(str, gears), *coast) if by_dice else ())
    turn = _with_a_roll(random, turn, stage, run, dice=len(gears) + len(coast))
    turn = replace(turn, passes=_passes(random, stage, run, gears, may_crash=not by_dice))
    if any(not passed.line for passed in turn.passes) or (not by_dice and random.random() < 0.1):
        damage, to_00 = random.randint(0, 2 - run.damage), stage.edition == "gt" and random.random() < 0.5
        return replace(turn, crash=True, damage=damage, gear_00=to_00)
    return turn


def _with_a_roll(random, turn, stage, run, dice):
    if run.tokens and random.random() < 0.5:
        if stage.edition != "gt":
            return replace(turn, spent=random.randint(1, min(2, run.tokens)))
        return replace(
            turn, secured=random.choice([n for n in (1, 2) if n <= dice and FOCUS[n] <= run.tokens])
        )
    return replace(turn, attack=dice) if random.random() < 0.5 else turn


def _passes(random, stage, run, gears, may_crash):
    passes = []
    # No second car retires in a stage, so that some car always sets a time.
    flats_left = FLATS_TO_RETIRE - run.flats - any(other.is_retired for other in stage.runs.values())
    for gear in gears:
        number = run.next_corner + len(passes)
        if number > len(stage.corners) or random.random() < 0.45:
            continue
        lines = stage.corners[number - 1].open_lines(gear)
        if not lines:
            return (*passes, *[Pass(number, gear, "")] * may_crash)
        line = "shortcut" if "shortcut" in lines and random.random() < 0.6 else random.choice(lines)
        outcomes = ["", "dirt", *["flat"] * 2 * (flats_left > 0)] if line == "shortcut" else ["", "dirt"]
        passes.append(Pass(number, gear, line, random.choice(outcomes) if stage.edition != "gt" else ""))
        flats_left -= passes[-1].outcome == "flat"
    return tuple(passes)


def mistaken(random, turn, edition):
    """The same turn with one thing wrong. It may break a rule, or retire the car."""
    slips = []
    if turn.dice:
        slips.append(replace(turn, dice=(*turn.dice, "G" if edition == "2009" else "C")))
    else:
        others = [gear for gear in range(1, len(CARDS[edition]) + 1) if gear != turn.gear]
        slips.append(replace(turn, gear=random.choice(others)))
    slips.append(replace(turn, attack=0 if turn.attack else 2, spent=0, secured=0))
    if turn.passes and (last := turn.passes[-1]).line:
        wrong = [replace(last, gear=last.gear - 1)] * (last.gear > 1)
        if edition != "gt":
            outcomes = ("", "dirt", "flat") if last.line == "shortcut" else ("", "dirt")
            wrong += [replace(last, outcome=outcome) for outcome in outcomes if outcome != last.outcome]
        slips += [replace(turn, passes=(*turn.passes[:-1], passed)) for passed in wrong]
    return random.choice(slips)
