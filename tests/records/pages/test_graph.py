from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from game.display.graph import MOST_POINTS, Series, graph, thinned


def of(*heights, **options):
    return graph("Title", [Series("Points", list(enumerate(heights)))], **options)


def labels(ticks):
    return [tick.label for tick in ticks]


def drawn(chart):
    return BeautifulSoup(
        render_to_string("components/_graph.html", {"graph": chart}), "html.parser"
    )


def test_points_are_placed_between_round_ticks():
    chart = of(1000, 1400, Fraction(1765, 2))
    assert labels(chart.y_ticks) == ["800", "1,000", "1,200", "1,400"]
    assert labels(chart.x_ticks) == ["0", "1", "2"]
    assert chart.lines[0].points == "0,66.67 50,0 100,86.25"
    assert chart.description == "Points: from 1,000 to 882.5, lowest 882.5, highest 1,400."


@pytest.mark.parametrize(("height", "first", "last"), [(100, "90%", "100%"), (0, "0%", "1%")])
def test_a_flat_percentage_stays_between_nought_and_a_hundred(height, first, last):
    ticks = labels(of(height, y_suffix="%").y_ticks)
    assert (ticks[0], ticks[-1]) == (first, last)


def test_thinning_keeps_both_ends_and_every_lone_peak():
    points = [(x, 0) for x in range(10_001)]
    peaks = {17: 900, 18: -5, 4321: -700, 9999: 3}
    for x, y in peaks.items():
        points[x] = (x, y)
    kept = thinned(points)
    assert len(kept) <= MOST_POINTS
    assert kept == sorted(kept)
    assert {(0, 0), (10_000, 0), *peaks.items()} <= set(kept)


@pytest.mark.long
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.fractions(-(10**12), 10**12, max_denominator=2), min_size=1, max_size=30))
def test_every_point_falls_inside_the_plot(heights):
    chart = of(*heights)
    places = [float(part) for pair in chart.lines[0].points.split() for part in pair.split(",")]
    assert all(0 <= place <= 100 for place in places)
    assert 2 <= len(chart.y_ticks) <= 7


def test_the_drawing_has_a_legend_and_a_text_alternative():
    series = [Series("<Real>", [(0, 5), (1, -9)]), Series("Expected", [(0, 5), (1, 4.96)], True)]
    page = drawn(graph("Luck", series, x_label="Rounds"))
    assert page.select_one(".graph-legend").text.split() == ["<Real>", "−9", "Expected", "5"]
    assert page.select_one("[role=img]")["aria-label"].startswith("Luck. <Real>: from 5 to −9")
    assert len(page.select(".dashed polyline")) == 1


def test_nothing_is_drawn_without_points():
    assert not drawn(of()).select("figure")
