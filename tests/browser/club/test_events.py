"""A tournament and a rally of the week, run on the screens by someone who has no club."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.events import AtEvent

NO_PHONES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Hal", "Ida", "Jo", "Kim", "Lou", "Max", "Ned"]


def path_of(url):
    return urlsplit(url).path


def start_an_event(organiser, kind):
    organiser.visit("/").press("Clubs and events")
    organiser.check("events-start")
    organiser.press(kind)


def tap_in(phone, order):
    for name in order:
        phone.tap(f'#tiles button:text-is("{name}")')
    phone.press("Save")


def test_sixteen_people_play_a_tournament_with_a_latecomer_a_wrong_result_and_a_tie(hand):
    organiser, gus, pia = hand(), hand(), hand()
    start_an_event(organiser, "Tournament")
    organiser.page.fill("[name=name]", "Winter Grand Prix")
    organiser.page.fill("[name=expected]", "60")
    organiser.sees("3 rounds at tables of 5, then a semi-final of 30, then a final of 6", "#format")
    organiser.page.fill("[name=expected]", "15")
    organiser.sees("3 rounds at tables of 5, then a final of 6", "#format")
    organiser.check("tournament-new")
    organiser.press("Change the format")
    for name, value in {"rounds": "1", "table_size": "4", "minutes": "45"}.items():
        organiser.page.fill(f"[name={name}]", value)
        organiser.settled()
    organiser.sees("1 round at tables of 3 or 4, then a final of 6", "#format")
    organiser.press("A track for each round")
    organiser.page.select_option("[name='_track.0']", "France")
    organiser.check("tournament-format")
    organiser.press("Open the check-in")
    organiser.sees("Check-in is open")
    organiser.check("tournament-check-in")
    event, link = AtEvent(organiser.api(), path_of(organiser.page.url)), path_of(organiser.scan())
    screen = hand(width=1280, height=720, storage_state=organiser.context.storage_state())
    screen.visit(f"{event.path}/screen")
    organiser.press("Add people with no phone")
    organiser.page.fill("[name=names]", ", ".join(NO_PHONES))
    organiser.tap("#add .primary")
    organiser.sees(NO_PHONES[0], "#entrants")
    organiser.tap("[aria-label=Back]")
    for phone, name in ((gus, "Gus"), (pia, "Pia")):
        phone.visit(link).page.fill("[name=name]", name)
        phone.press("Check in")
        phone.sees(f"You're in, {name}!")
    screen.sees("15 people have checked in")
    screen.check("tournament-screen-check-in")
    assert path_of(screen.scan()) == link
    organiser.sees("15 people")
    organiser.press("Draw round 1")
    organiser.press("Take back the draw")
    organiser.check("tournament-take-back")
    organiser.press("Cancel")
    organiser.sees("Start the round when")

    late = hand().visit(link)
    late.check("tournament-who")
    late.page.fill("[name=name]", "Oda")
    late.press("Check in")
    organiser.sees("No table in this round: Oda")
    organiser.press("Move or add people")
    organiser.tap('summary:has-text("Oda")')
    organiser.check("tournament-people")
    organiser.tap('[name=table][value="4"]')
    organiser.sees("Oda Table 4", "#entrants")
    late.sees("Table 4", "#banner")
    # Wherever the draw has put them, Gus and Pia end up at one table of four.
    at = {name: number for number, table in enumerate(event.tables, 1) for name in table}
    if at["Gus"] != at["Pia"]:
        other = next(name for name in event.tables[at["Gus"] - 1] if name != "Gus")
        for name, table in (("Pia", at["Gus"]), (other, at["Pia"])):
            event.do("rounds/1/move", member=event.id_of(name), table=table)
    organiser.visit(event.path)
    organiser.check("tournament-drawn")
    organiser.press("Start the round")
    expect(gus.find("[role=timer]")).to_have_text(re.compile(r"4[0-4]:\d\d"))
    gus.sees("Round 1 of 1 · France")
    gus.check("tournament-table")

    own = at["Gus"]
    others = sorted(set(event.tables[own - 1]) - {"Gus", "Pia"})
    gus.press("Enter the result")
    gus.check("tournament-result")
    tap_in(gus, ["Gus", "Pia", *others])
    pia.sees("Gus entered this result. Is it right?")
    pia.check("tournament-confirm")
    pia.press("Change it")
    tap_in(pia, ["Pia", "Gus", *others])
    organiser.sees("the drivers disagree", "#running")
    organiser.check("tournament-disagree")
    gus.sees("Pia entered a different result")
    gus.press("That's right")
    pia.sees("You are 1st of 16. The top 6 reach the final.")
    for number in {1, 2, 3, 4} - {own}:
        event.result(1, number, sorted(event.tables[number - 1]))
    organiser.sees("are level, and not all can go through. There is room for 2 of them.")
    organiser.tap(f"#table-1-{own} a")
    tap_in(organiser, ["Pia", others[0], "Gus", others[1]])
    gus.sees("You are 9th of 16.")
    screen.sees("The top 6 reach the final.")
    screen.check("tournament-screen-round")
    # Four second places are level for the last two places, and the line does not part them.
    screen.sees("There is a tie to settle.")
    expect(screen.page.locator("#standings .best")).to_have_text(["tie"] * 4)
    expect(screen.page.locator("#standings li").nth(3)).to_have_class(re.compile("last-above-the-cut"))
    expect(screen.page.locator("#standings li").last).to_be_in_viewport(ratio=0.99)
    organiser.check("tournament-tie")
    organiser.press("Draw lots")
    organiser.sees("The lot fell on")
    gus.sees("You did not go through")

    pia.sees("Final", "#banner")
    pia.press("Race with the app")
    pia.sees("Start order")
    pia.check("tournament-lobby")
    table = pia.api()
    cars = {car["name"]: colour for colour, car in table.state["cars"].items()}
    table.log("result", order=[cars[name] for name in sorted(cars, key=lambda name: name != "Pia")])
    pia.sees("Back to the event")
    pia.check("tournament-back-to-event")
    pia.press("Back to the event")
    pia.sees("Pia is the champion")
    pia.sees("Pia", ".podium")
    pia.check("tournament-over")
    screen.sees("Pia is the champion")
    screen.check("tournament-screen-podium")


def test_four_homes_drive_the_rally_of_the_week(hand):
    organiser, anna = hand(), hand()
    start_an_event(organiser, "Rally of the week")
    organiser.page.fill("[name=_stages]", "2")
    organiser.settled()
    organiser.sees("People cannot reach this server from their homes.")
    organiser.check("rally-new")
    organiser.press("Routes and repairs")
    organiser.page.fill("#route-0", "J0-J4")
    organiser.settled()
    organiser.press("Open the rally")
    organiser.sees("Send this link to the drivers.")
    organiser.check("rally-organiser")
    event = AtEvent(organiser.api(), path_of(organiser.page.url))
    event.key, link = event.state["key"], path_of(organiser.page.input_value("#invitation"))
    event.do("entrants", names=["Anna"])
    for name, times in {"Bo": (70, 200), "Cleo": (None, 100), "Dan": (95,)}.items():
        event.on(organiser.server.phone()).drive(name, *times)

    anna.visit(link).sees("2 have driven")
    anna.check("rally-hidden")
    expect(anna.page.locator("body")).not_to_contain_text("4:30")
    anna.press("Drive")
    anna.press("Anna")
    anna.sees("Anna", ".dashboard")
    table = anna.api()
    table.log("tally", car="red", time=80)
    anna.visit(link).press("Drive on")
    anna.press("Start stage 2")
    anna.sees("Stage 2", ".heading")
    anna.settled()
    entry = table.log("tally", car="red", time=180)["entry"]
    anna.sees("Event standings")
    anna.check("rally-finished")
    anna.press("Event standings")
    anna.sees("You are 2nd of 3.")
    anna.sees("2:35 (retired)", "#stage-1")
    anna.check("rally-standings")
    table.log("amend", entry=entry, time=170)
    anna.sees("You are 1st of 3.")
    organiser.sees("has driven, corrected after seeing the others' times")
    anna.press("Share the standings")
    assert "3. Bo 4:30, 1:10 + 3:20" in anna.page.input_value("#as-text")
    anna.check("rally-share")

    anna.visit(f"/t/{table.code}")
    organiser.visit(f"{event.path}/settings").press("End the event now")
    organiser.check("rally-close")
    organiser.press("End it")
    anna.sees("This rally has closed.")
    anna.check("rally-table-closed")
    organiser.sees("Anna is the champion")
    organiser.press("Put a time right")
    organiser.check("rally-closed")
    organiser.tap("[aria-label=Back]")
    organiser.sees("Anna 4:10", "#latest")


def test_the_screens_fit_a_small_phone_in_french(hand, server):
    organiser = hand(width=320, height=568, locale="fr")
    for kind in ("tournament", "rally"):
        organiser.visit(f"/events/new?kind={kind}").check(f"fr-new-{kind}")
    body = {
        "kind": "tournament",
        "name": "Grand Prix d'hiver",
        "game": "heat",
        "minutes": 90,
        "table_size": 4,
    }
    path = organiser.api().client.post("/events", json=body | {"rounds": 1, "cuts": [3]}).headers["Location"]
    event = AtEvent(organiser.api(), path)
    event.key = event.state["key"]
    event.check_in("Marie-Antoinette").do("entrants", names=NO_PHONES[:7])
    organiser.visit(path).check("fr-check-in")
    event.do("rounds")
    organiser.visit(path).check("fr-drawn")
    number, table = next(one for one in enumerate(event.tables, 1) if "Marie-Antoinette" in one[1])
    event.on(server.phone()).check_in(min(table)).result(1, number, table)
    organiser.visit(path).check("fr-confirm")
    event.finish_round()
    for page in ("", "/entrants", "/settings", "/invitation"):
        organiser.visit(f"{path}{page}").check(f"fr-tie{page.replace('/', '-')}")
