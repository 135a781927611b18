import gzip
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

IMAGES = Path(__file__).parent.parent / "static" / "img"
SOURCE = (IMAGES / "cards.svg").read_bytes()
ROOT = ElementTree.fromstring(SOURCE)
ELEMENTS = list(ROOT.iter())
SVG = "{http://www.w3.org/2000/svg}"
SYMBOLS = {element.get("id"): element for element in ROOT.iterfind(f"{SVG}defs/{SVG}svg")}

SUITS = "SHDC"
CARDS = [rank + suit for suit in SUITS for rank in "A23456789TJQK"]
CHIPS = [f"chip-{value}" for value in (5, 25, 100, 500)]
COUNTERS = [f"counter-{value}" for value in (10, 20, 50, 100)]
EMBLEMS = [*(f"suit-{suit}" for suit in SUITS), "mark"]


def parts(symbol, kind):
    """What a symbol draws of one kind: for the pips of the two of spades, ["S", "S"]."""
    references = [use.get("href") for use in SYMBOLS[symbol].iter(f"{SVG}use")]
    prefix = f"#{kind}-"
    return [name.removeprefix(prefix) for name in references if name.startswith(prefix)]


def test_every_symbol_is_there_in_its_own_shape():
    expected = dict.fromkeys([*CARDS, "back"], "0 0 100 140")
    expected |= dict.fromkeys(CHIPS + COUNTERS + EMBLEMS, "0 0 100 100")
    assert {name: symbol.get("viewBox") for name, symbol in SYMBOLS.items()} == expected


def test_every_reference_finds_exactly_one_element():
    ids = [f"#{element.get('id')}" for element in ELEMENTS if element.get("id")]
    references = {element.get("href") for element in ELEMENTS if element.tag == f"{SVG}use"}
    assert len(ids) == len(set(ids))
    assert references - set(ids) == set()


@pytest.mark.parametrize("card", CARDS)
def test_a_card_shows_its_own_rank_suit_and_colour(card):
    rank, suit = card
    colour = "#b3202c" if suit in "HD" else "#1c1b1a"
    drawing = SYMBOLS[card][0]
    assert (parts(card, "rank"), parts(card, "face")) == ([rank], [suit])
    assert (drawing.get("fill"), drawing.get("color")) == (colour, colour)


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize(("count", "rank"), list(enumerate("23456789T", start=2)))
def test_a_number_card_has_as_many_pips_as_its_rank(count, rank, suit):
    assert parts(rank + suit, "pip") == [suit] * count


@pytest.mark.parametrize("piece", CHIPS + COUNTERS)
def test_a_chip_or_counter_shows_its_value(piece):
    assert "".join(parts(piece, "glyph")) == piece.split("-")[1]


def test_the_sprite_keeps_to_what_works_through_an_external_use():
    tags = {element.tag.removeprefix(SVG) for element in ELEMENTS}
    attributes = {name for element in ELEMENTS for name in element.attrib}
    assert tags <= {"svg", "defs", "g", "use", "path", "rect", "circle"}
    assert not attributes & {"style", "class", "clip-path", "mask", "filter"}
    assert b"url(" not in SOURCE


def test_a_browser_has_nothing_to_style_until_a_page_uses_it():
    assert [(part.tag, part.get("display")) for part in ROOT] == [(f"{SVG}defs", "none")]


def test_the_sprite_and_the_share_picture_stay_small():
    assert len(gzip.compress(SOURCE)) <= 13_000
    assert (IMAGES / "share.png").stat().st_size < 90_000


@pytest.mark.parametrize(
    ("name", "size"), [("share.png", (1200, 630)), ("apple-touch-icon.png", (180, 180))]
)
def test_a_picture_has_the_size_its_readers_expect(name, size):
    assert struct.unpack(">II", (IMAGES / name).read_bytes()[16:24]) == size
