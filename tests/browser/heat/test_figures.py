"""The odds begin from the turn form, and follow the table while they are open."""

import pytest


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568)])
def test_the_odds_count_the_picked_boost_until_it_is_tapped_away(driving, width, height):
    road = ["free_boost", "overheat", "overheat", "overheat"]
    anna, host = driving("heat", depth="full", track="usa", odds=True, road=road)
    anna.page.set_viewport_size({"width": width, "height": height})
    line = host.state["settings"]["track"]["corners"][0]["after"]
    host.log("correct", car="red", space=line - 6, gear=3, engine=1)
    anna.page.wait_for_selector("#gear-3:checked", state="attached")
    anna.tap("#gear-3")
    anna.sees("0–1 heat", "#options")
    anna.check(f"heat-options-{width}")
    anna.tap("#speed-6")
    anna.press("Boost")
    anna.tap('[name=boost][value="4"]')
    anna.sees("and spin", "#confirm")
    anna.press("Odds")
    anna.sees("100%", ".chances .spin")
    anna.check(f"heat-odds-boost-{width}")
    host.log("correct", car="red", engine=6)
    anna.sees("pay 3", ".chances")
    anna.tap("#risk-flips [name=boost]")
    anna.sees("100%", ".chances .free")
