"""The track editor asks before a board is lost, and keeps what is typed."""

import pytest
from playwright.sync_api import expect

BOARD = "/heat/tracks?_corners=1&name=Ours&first=9&corners.0.then=39&corners.0.limit="


@pytest.fixture(params=[(360, 640), (320, 568)], ids=["360", "320"])
def host(request, hand):
    """A phone that has saved the board Ours, with a limit of 4."""
    phone = hand(width=request.param[0], height=request.param[1]).visit(BOARD + "4")
    phone.press("Save the track")
    phone.sees("Limits: 4")
    return phone


def test_a_name_in_use_is_replaced_only_on_a_yes(host):
    host.visit(BOARD + "7").press("Save the track")
    host.sees("is already saved")
    host.check(f"board-name-in-use-{host.page.viewport_size['width']}")
    with host.page.expect_navigation():
        host.page.press("[name=name]", "Enter")
    host.press("Replace the saved track")
    host.check(f"board-replace-{host.page.viewport_size['width']}")
    host.press("Replace it")
    host.sees("Limits: 7")
    expect(host.page.locator('option:text-is("Ours")')).to_have_count(1)


def test_what_is_typed_outlasts_a_deletion_a_lower_count_and_a_look_at_another_board(host):
    limit = host.visit("/heat/tracks").page.locator('[name="corners.3.limit"]')
    limit.fill("6")
    host.page.fill("[name=_corners]", "3")
    expect(limit).to_be_hidden()
    host.page.fill("[name=_corners]", "4")
    expect(limit).to_be_visible()
    host.settled()
    host.press("Edit")
    expect(host.find("[name=name]")).to_have_value("Ours")
    host.page.go_back()
    expect(limit).to_have_value("6")
    host.press("Delete")
    host.press("Keep the track")
    host.press("Delete")
    host.check(f"board-delete-{host.page.viewport_size['width']}")
    host.press("Delete it")
    expect(host.page.get_by_text("Saved tracks")).to_have_count(0)
    expect(limit).to_have_value("6")
