"""Nobody is mixed up with another, or left behind."""

from playwright.sync_api import expect


def test_a_driver_who_types_her_own_name_is_asked_and_the_request_shows_on_every_page(driving, hand):
    anna, host = driving()
    anna.visit(f"/t/{host.code}/results")
    again = hand().visit(f"/t/{host.code}")
    again.page.fill("#join-name", "bo")
    again.tap("#join-green")
    again.sees("Bo is already at this table. Is this you?", "#refusal")
    again.check("is-this-you")
    again.press("Yes, I am Bo")
    again.sees("Ask a friend to tap Allow")
    anna.press("Allow", scroll=False)
    again.sees("this phone is not a host", "#notices")
    again.check("host-again")
    again.press("How to be host again")
    again.sees("Be its host", "#dialog")
    assert (list(host.state["cars"]), again.api().state["you"]["cars"]) == (["red", "blue"], ["blue"])


def test_two_drivers_with_one_name_are_told_apart_and_a_seated_phone_can_ask_for_a_car(driving, hand):
    anna, host = driving()
    other = hand().visit(f"/t/{host.code}")
    other.page.fill("#join-name", "Anna")
    other.tap("#join-green")
    other.press("No, it is another driver")
    other.sees("Anna (green)", ".dashboard")
    anna.sees("Anna (red)", ".dashboard")
    other.tap("[aria-label=Menu]")
    other.press("Get my car back")
    other.check("getting-back-in")
    other.tap('#dialog button:has-text("Anna (red)")')
    anna.sees("Another phone asks for your car, Anna (red).", "#notices")


def test_play_again_takes_the_big_screen_and_every_page_along(driving, hand):
    anna, host = driving()
    screen = hand(width=1280, height=720).visit(f"/t/{host.code}/screen")
    anna.visit(f"/t/{host.code}/results")
    host.log("end")
    for follower in (anna, screen):
        follower.link_is("live")
    code = host.read(host.post("again"))["code"]
    expect(screen.page).to_have_url(f"{screen.server.name}/t/{code}/screen")
    expect(anna.page).to_have_url(f"{anna.server.name}/t/{code}")


def test_a_night_has_the_date_of_the_phones_own_zone(hand, server):
    host = server.phone().open()
    days = []
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        phone = hand(timezone_id=zone).visit("/")
        phone.until(
            lambda phone=phone: "zone=" in phone.page.evaluate("document.cookie"), "the zone is noted"
        )
        phone.visit(f"/t/{host.code}/results")
        days.append(phone.find(".heading p").inner_text())
    assert days[0] != days[1]


def test_a_driver_whose_car_is_given_away_is_told_and_takes_it_back(driving, hand):
    anna, host = driving()
    anna.page.set_viewport_size({"width": 320, "height": 568})
    stranger = hand().visit(f"/t/{host.code}")
    stranger.tap('#seat button:has-text("Anna")')
    anna.sees("Another phone asks for your car", "#notices")
    host.post("answer", tag=stranger.api().state["you"]["tag"], approve=True)
    anna.sees("Another phone has taken over Anna's car.", "#notices")
    anna.check("car-taken")
    anna.press("Take it back", scroll=False)
    anna.sees("Anna", ".dashboard")
    stranger.press("Ask for it")
    stranger.sees("Ask the host, or whoever has Anna's phone", "#notices")
    anna.tap('#notices button:text-is("No")')
    stranger.page.set_viewport_size({"width": 320, "height": 568})
    stranger.sees("You did not get", "#notices")
    stranger.check("turned-down")
    stranger.tap("#refused [aria-label=Close]")
    expect(stranger.page.locator("#notices")).to_be_hidden()
    host.log("leave", car="red")
    host.post("lock", locked=True)
    anna.sees("Ask the host to bring it back.", "#notices")
    anna.check("sent-home")
