"""Who may give a car to another phone, and what a driver who was sent home may still do."""

import html

import pytest


@pytest.fixture
def asking(phone, host):
    def ask(car):
        asker = phone(host.code)
        return asker, asker.post("claim", car=car).json["you"]["tag"]

    return ask


def reads(phone):
    return html.unescape(phone.page().text)


@pytest.mark.parametrize("shared_scoring", [False, True])
def test_a_driver_who_is_sent_home_from_a_locked_table_has_no_say(
    host, anna, bo, started, asking, shared_scoring
):
    host.log("configure", settings={"shared_scoring": shared_scoring})
    sent = host.log("leave", car="blue")["entry"]
    host.post("lock", locked=True)
    for car in ("red", "blue"):
        second, tag = asking(car)
        assert bo.post("answer", tag=tag, approve=True).status_code == 403
        assert (second.state["you"]["cars"], "asks for" in reads(bo)) == ([], False)
    assert bo.refusal("undo", entry=sent) == bo.refusal("return", car="blue") == (403, "forbidden")
    assert bo.refusal("turn", car="red", gear=1) == (403, "forbidden")
    assert bo.post("claim", car="red").status_code == 403
    assert ("Ask the host to bring it back" in reads(bo), "kind=return" in reads(bo)) == (True, False)
    host.log("return", car="blue")
    assert bo.log("rename", car="blue", name="Bodil")["cars"]["blue"]["name"] == "Bodil"


def test_a_driver_who_went_home_unbidden_can_come_back_to_a_locked_table(host, anna, bo, started, asking):
    host.post("lock", locked=True)
    left = bo.log("leave")["entry"]
    assert bo.post("answer", tag=asking("red")[1], approve=True).status_code == 403
    assert bo.log("undo", entry=left)["cars"]["blue"]["status"] == "racing"


def test_a_driver_who_is_sent_home_from_an_open_table_can_come_back(host, anna, bo, started):
    assert bo.log("undo", entry=host.log("leave", car="blue")["entry"])["cars"]["blue"]["status"] == "racing"


@pytest.mark.parametrize("how", ["claim", "answer"])
def test_a_phone_is_told_that_its_car_was_taken_and_can_say_no(anna, bo, started, asking, how):
    second, tag = asking("red")
    assert "Another phone asks for your car, Anna." in reads(anna)
    bo.post("answer", tag=tag, approve=True)
    assert "Another phone has taken over Anna's car." in reads(anna)
    anna.post(how, **({"car": "red"} if how == "claim" else {"tag": tag, "approve": False}))
    assert anna.log("turn", gear=1)["you"]["cars"] == ["red"]
    assert "taken over" not in reads(anna)
    assert second.post("claim", car="red").json["you"] == {
        "host": False,
        "cars": [],
        "wants": "red",
        "tag": tag,
    }
    assert bo.post("answer", tag=tag, approve=True).status_code == 403


def test_after_a_no_the_host_has_the_last_word(host, anna, bo, started, asking, make_app):
    second, tag = asking("red")
    anna.post("answer", tag=tag, approve=False)
    second.post("claim", car="red")
    cookie = bo.client.get_cookie("phone").value
    bo.client = make_app().test_client()
    bo.client.set_cookie("phone", cookie)
    assert bo.post("answer", tag=tag, approve=True).status_code == 403
    host.post("answer", tag=tag, approve=True)
    again = anna.post("claim", car="red").json["you"]
    assert (again["cars"], bo.post("answer", tag=again["tag"], approve=True).status_code) == ([], 403)
    assert "Ask the host, or whoever has Anna's phone" in reads(anna)
    assert second.state["you"]["cars"] == ["red"]


def test_a_phone_that_gives_its_car_away_is_not_told_and_cannot_snatch_it_back(anna, bo, asking):
    anna.post("answer", tag=asking("red")[1], approve=True)
    assert "taken over" not in reads(anna)
    assert anna.post("claim", car="red").json["you"]["cars"] == []


def test_a_lost_car_that_is_removed_gives_no_claim_on_its_colour(host, anna, bo, asking, phone):
    bo.post("answer", tag=asking("red")[1], approve=True)
    host.log("undo", entry=1)
    phone(host.code).join("red", "Another")
    assert anna.post("claim", car="red").json["you"]["cars"] == []


def test_a_host_who_takes_a_car_back_keeps_it(host, bo, asking):
    host.join("red")
    second, tag = asking("red")
    bo.post("answer", tag=tag, approve=True)
    assert host.post("claim", car="red").json["you"]["cars"] == ["red"]
    assert second.post("claim", car="red").json["you"]["cars"] == []


def test_an_asker_is_told_of_a_no_or_a_newer_request_and_can_close_that(anna, bo, asking):
    (first, _), (second, tag) = asking("red"), asking("red")
    assert ["You did not get" in reads(asker) for asker in (first, second)] == [True, False]
    bo.post("answer", tag=tag, approve=False)
    assert "You did not get" in reads(second)
    second.post("claim")
    assert "You did not get" not in reads(second)


def test_asking_and_passing_a_car_round_never_use_up_the_seats(anna, bo, asking, phone, monkeypatch):
    monkeypatch.setattr("models.table.table.MAX_SEATS", 12)
    for _ in range(12):
        asking("red")
        assert bo.post("answer", tag=asking("red")[1], approve=True).status_code == 200
    phone(anna.code).join("green")
    assert anna.post("claim", car="red").json["you"]["cars"] == ["red"]


def test_a_taker_cannot_shut_out_the_no_with_disputes_of_its_own(anna, bo, asking, phone):
    taker = phone(anna.code).join("green")
    taker.post("answer", tag=asking("green")[1], approve=False)
    bo.post("answer", tag=taker.post("claim", car="red").json["you"]["tag"], approve=True)
    taker.post("answer", tag=asking("red")[1], approve=False)
    assert anna.post("claim", car="red").json["you"]["cars"] == ["red"]


def test_a_car_that_a_host_has_taken_must_be_asked_for(host, anna):
    host.post("claim", car="red")
    assert ("taken over Anna's car" in reads(anna), "Take it back" in reads(anna)) == (True, False)
    assert anna.post("claim", car="red").json["you"]["wants"] == "red"
