import pytest

from game.advice.figures import edge_words
from game.display.words import percent, signed


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (-1e-17, "0%"),
        (0.004, "under 1%"),
        (0.615001, "62%"),
        (0.997, "over 99%"),
        (1, "100%"),
    ],
)
def test_only_the_certain_is_written_as_certain(chance, text):
    assert percent(chance) == text


def test_nothing_has_no_sign():
    assert [signed(number, 2) for number in (-0.001, -1234.5, 0.25)] == [
        "0.00",
        "−1,234.50",
        "+0.25",
    ]


@pytest.mark.parametrize(
    ("expectation", "short", "whom"),
    [
        (-0.00330262144, "House edge 0.33%", "house"),
        (0.013229383685, "Player edge 1.32%", "player"),
        (0.00002, "Player edge 0.002%", "player"),
    ],
)
def test_the_edge_says_whom_it_favours(expectation, short, whom):
    edge = edge_words(expectation)
    assert (edge.short, edge.favours_player) == (short, whom == "player")
    assert f"favour the {whom}" in edge.sentence
