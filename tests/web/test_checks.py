import pytest

from tests.phone import JSON


@pytest.mark.parametrize(
    ("url", "answer"),
    [
        (
            "/heat/corner?speed=9&limits=6,3&engine=5&gear=3",
            {
                "corners": [{"limit": 6, "owed": 3, "paid": 3}, {"limit": 3, "owed": 6, "paid": 2}],
                "paid": 5,
                "engine": 0,
                "spin": True,
                "stress": 2,
            },
        ),
        (
            "/heat/corner?speed=6&limits=3&engine=6&adjust=1&overheat=1",
            {
                "corners": [{"limit": 4, "owed": 3, "paid": 3}],
                "paid": 3,
                "engine": 3,
                "spin": False,
                "stress": 0,
            },
        ),
        ("/heat/risk?speed=3&stress=2&limits=5&engine=2", {"spin": 0.6364, "free": 0.0455}),
        ("/heat/risk?speed=3&stress=2&limits=5&engine=2&deck=3,3,1,0", {"spin": 0.1429, "free": 0.1429}),
        (
            "/heat/risk?speed=5&boost=true&limits=7&engine=2&payments=true",
            {"spin": 0.25, "free": 0.5, "payments": {"1": 0.25}},
        ),
        ("/rallyman/corner?gear=3&inner=3&outer=4&shortcut=2&dirt=1", {"lines": ["outer"], "crash": False}),
        ("/rallyman/corner?gear=5&inner=3", {"lines": [], "crash": True}),
        ("/rallyman/odds?dice=3,4,G,5", {"crash": 0.0741}),
        ("/rallyman/odds?dice=1,2&tyres=asphalt&surface=snow", {"crash": 0.0278}),
        ("/rallyman/odds?dice=5&showing=2", {"crash": 0.3333}),
        ("/rallyman/odds?dice=5,B,3,G&edition=dirt", {"crash": 0.0741}),
        ("/rallyman/odds?dice=5,B,3,L&edition=dirt", {"crash": 0.1111}),
        ("/rallyman/odds?dice=6,C&edition=gt&weather=wet", {"crash": 0.0556}),
        ("/rallyman/odds?dice=6,C&edition=gt&weather=wet&tyres=rain", {"crash": 0}),
        ("/rallyman/plan?road=.1&gear=5", {"seconds": None, "turns": []}),
        (
            "/rallyman/plan?road=.1&gear=5&edition=gt",
            {"seconds": 40, "turns": [{"dice": "4 B B 1 2", "seconds": 40, "crash": 0.1173}]},
        ),
    ],
)
def test_a_check_needs_no_table(app, url, answer):
    assert app.test_client().get(url, headers=JSON).json == answer
    assert app.test_client().get(url).status_code == 200


@pytest.mark.parametrize(
    ("url", "sentence"),
    [
        ("/heat/corner?speed=61&limits=3&engine=1", "Speed: the most it can be is 60."),
        ("/heat/corner?speed=4&limits=x&engine=1", "Limit: this must be a whole number."),
        ("/heat/risk?speed=4&limits=3&engine=1&stress=2&deck=1,0,0,0", "Too few cards are left for 2 flips."),
        ("/heat/risk?speed=4&limits=3&engine=0&boost=true", "That costs 1 heat, and the engine holds 0."),
        ("/heat/risk?speed=4&limits=3&engine=1&deck=3,3,3,4", "Cards left: the most it can be is 3."),
        ("/rallyman/corner?gear=2&inner=4&outer=3", "The outer number cannot be below the inner one."),
        ("/rallyman/odds?dice=7", "Write the dice as 1 to 5 and G, such as 3 4 G 5."),
        ("/rallyman/odds?dice=7&edition=gt", "Write the dice as 1 to 6, C, L and B, such as 5 B 3 C."),
        ("/rallyman/plan?road=..&gear=6", "Gear: the most it can be is 5."),
        (
            "/rallyman/plan?road=" + "." * 601,
            "A road can have 600 spaces at most. Every branch of a fork counts.",
        ),
    ],
)
def test_a_bad_check_gets_a_sentence_and_keeps_its_form(app, url, sentence):
    answer, page = app.test_client().get(url, headers=JSON), app.test_client().get(url)
    assert (answer.status_code, answer.json["error"], answer.json["message"]) == (422, "invalid", sentence)
    assert (page.status_code, sentence in page.text, "<form" in page.text) == (422, True, True)
