"""The letters in a picture."""

import unicodedata

import pytest

from heavy import picture


@pytest.fixture
def written(monkeypatch):
    """All that the pen is given."""
    texts = []
    monkeypatch.setattr("views.sharing.pictures.in_a_worker", lambda job, *values: job(*values))
    monkeypatch.setattr("PIL.ImageDraw.ImageDraw.text", lambda _pen, _at, text, *_: texts.append(text))
    return texts


def test_the_font_draws_every_letter_that_it_is_listed_with():
    font, letters = picture._font(40, 700), (picture.FONTS / "letters.txt").read_text("utf-8").split()
    missing = bytes(font.getmask("李"))
    assert [letter for letter in "".join(letters) if bytes(font.getmask(letter)) == missing] == []


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        *((name, name) for name in ("Łukasz", "Иван", "Ελένη", "Nguyễn", "Şebnem Ğ")),
        (unicodedata.normalize("NFD", "Zoë"), "Zoë"),
        ("Anna 🏎", "Anna"),
        *((name, "Blue") for name in ("李明", "Li 明", "שרה", "🏎")),
    ],
)
def test_a_name_is_drawn_whole_or_else_its_car_and_the_page_says_so(host, written, name, drawn):
    host.join("blue", name).log("start")
    assert host.page("/results.png").status_code == 200
    assert drawn in written
    assert ("The picture lacks the letters" in host.page("/results").text) == (drawn == "Blue")


def test_in_a_club_the_place_stands_in_for_a_name(club, written):
    result = club.do(
        "results",
        date="2026-03-06",
        game="heat",
        places=[{"name": "Bo", "place": 1}, {"name": "李明", "place": 2}],
    )["results"][0]
    season = club.season()
    for page, name in ((f"/results/{result['id']}", "result"), (f"/seasons/{season}", "season")):
        written.clear()
        club.get(f"{page}/{name}.png")
        assert "2nd place" in written
        assert "lacks the letters for 李明" in club.get(page).text


def test_a_long_line_is_measured_a_few_times_and_cut_to_fit(written, monkeypatch):
    font, measured = picture._font(44, 500), []
    length = font.getlength
    monkeypatch.setattr(font, "getlength", lambda text: measured.append(text) or length(text))
    picture.drawn("", "", "Monza, " * 5000, [], "", card=True)
    (line,) = (text for text in written if text.startswith("Monza"))
    assert (line[-1], 1050 < length(line) <= 1132, len(measured) < 15) == ("…", True, True)


def test_a_title_loses_only_the_words_that_cannot_be_drawn(phone, written):
    phone().open(title="Spring Cup 李 2026 🏁").page("/card.png")
    assert "Spring Cup … 2026" in written
