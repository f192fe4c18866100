import re

from playwright.sync_api import expect

from rules.heat.board.track import boxed_tracks
from tests.browser.test_screens import CUT_OFF

IS_ON_THE_ROAD = """(car) => {
  const [box, map] = [car.getBoundingClientRect(), car.ownerSVGElement];
  const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
  const road = map.querySelector(".kerb path");
  return road.isPointInStroke(middle.matrixTransform(map.getScreenCTM().inverse()));
}"""


def test_every_track_fits_the_big_screen_and_lights_the_corner_that_was_paid(hand, server):
    screen = hand(width=1280, height=720)
    for track_id, track in boxed_tracks().items():
        host = server.phone().open("heat", track=track_id, draw_road=True).join("red")
        host.log("start")
        screen.visit(f"/t/{host.code}/screen").link_is("live")
        host.log("turn", corners=[3], speed=1)
        sign = screen.page.locator(".sign").nth(2).get_attribute("transform")
        expect(screen.page.locator(".lit")).to_have_attribute("transform", sign)
        assert screen.page.evaluate(CUT_OFF) == [], track_id
        counts = [screen.page.locator(f".map .{part}").count() for part in ("sign", "flooded", "tunnels")]
        assert counts == [len(track.corners), bool(track.flooded), bool(track.tunnels)]


def test_a_car_glides_along_the_road_and_not_across_the_infield(hand, server):
    host = server.phone().open("heat", depth="full").join("red")
    host.log("start")
    host.log("correct", car="red", space=42)
    screen = hand(width=1280, height=720).visit(f"/t/{host.code}/screen")
    screen.link_is("live")
    screen.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) { (window.glide = animate.apply(this, how)).pause(); };
    }""")
    host.log("correct", car="red", space=57)
    screen.until(lambda: screen.page.evaluate("Boolean(window.glide)"), "it glides")
    car, seen = screen.page.locator(".car circle"), set()
    for tenth in range(10):
        screen.page.evaluate(
            "(share) => { glide.currentTime = glide.effect.getTiming().duration * share; }", tenth / 10
        )
        assert car.evaluate(IS_ON_THE_ROAD), tenth
        seen.add(round(car.bounding_box()["y"]))
    assert len(seen) > 7


def test_a_board_is_made_from_its_limits_and_the_set_up_survives_the_visit(hand):
    host = hand().visit("/heat/new")
    host.check("heat-set-up")
    host.tap("[name=depth][value=full]")
    host.page.fill("[name=title]", "Club night")
    expect(host.find('a:text("Add a track")')).to_have_attribute("href", re.compile("Club"))
    host.press("Add a track")
    host.tap("[name=_depth][value=corners]")
    expect(host.page.locator("[name=first]")).to_be_hidden()
    for name, typed in {
        "name": "Ours",
        "_corners": "2",
        "corners.0.limit": "4",
        "corners.1.limit": "2",
    }.items():
        host.page.fill(f'[name="{name}"]', typed)
        host.settled()
    host.sees("Corners only", ".footer")
    host.check("heat-editor-limits")
    host.press("Save the track")
    host.sees("for corners only, with no Legends")
    host.press("Open the table")
    host.sees("Club night", "h1")
    host.sees("Ours 2 laps · Check corners", "#plan")


def test_the_editor_takes_chevrons_and_a_tunnel_and_shows_them_again(hand):
    host = hand().visit("/heat/tracks?_corners=1&name=Ours&first=9&corners.0.limit=4&corners.0.then=39")
    host.press("Chevrons")
    host.page.fill('[name="corners.0.chevrons"]', "2")
    host.press("Flooding and tunnels")
    host.page.select_option('[name="stretches.0.kind"]', "tunnels")
    for name, typed in {"start": "6", "start_corner": "1", "end": "2"}.items():
        host.page.fill(f'[name="stretches.0.{name}"]', typed)
        host.settled()
    expect(host.page.locator(".map .tunnels")).to_have_count(1)
    host.check("heat-editor")
    host.press("Save the track")
    host.press("Open the table")
    host.sees("Ours", "#plan")
    track = host.api().state["settings"]["track"]
    assert (track["tunnels"], track["corners"][0]["chevrons"]) == ([[4, 8]], 2)
    host.visit("/heat/tracks").press("Edit")
    expect(host.find('[name="stretches.0.end"]')).to_have_value("2")


def test_the_home_pages_check_gives_the_odds(hand):
    phone = hand().visit("/heat/corner?limits=5&engine=2")
    phone.press("Odds")
    phone.tap('[name=stress][value="2"]')
    phone.sees("64%", 'label:has([name=speed][value="3"])')
    phone.tap('[name=speed][value="3"]')
    phone.sees("7/11", ".chances .spin")
    phone.check("heat-check-odds")
