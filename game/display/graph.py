"""Lines over time, laid out for components/_graph.html."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

Number = int | Fraction | Decimal | float
Point = tuple[Number, Number]

MOST_POINTS = 400


@dataclass(frozen=True, slots=True)
class Series:
    """`points` run from left to right."""

    name: str
    points: Sequence[Point]
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Band:
    """A shaded range. Its two edges run from left to right."""

    name: str
    low: Sequence[Point]
    high: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Tick:
    """`at` is a percentage of the plot, from its left or its top."""

    at: str
    label: str
    axis: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    dashed: bool
    points: str
    area: str
    end: tuple[str, str]
    last: str


@dataclass(frozen=True, slots=True)
class Graph:
    title: str
    lines: tuple[Line, ...] = ()
    x_ticks: tuple[Tick, ...] = ()
    y_ticks: tuple[Tick, ...] = ()
    x_label: str = ""
    description: str = ""
    # Each band's name and outline.
    bands: tuple[tuple[str, str], ...] = ()
    marker: Tick | None = None

    @property
    def widest_label(self) -> str:
        return max((tick.label for tick in self.y_ticks), key=len)


def graph(
    title: str,
    series: Sequence[Series],
    *,
    x_label: str = "",
    y_suffix: str = "",
    bands: Sequence[Band] = (),
    marker: tuple[Number, str] | None = None,
    x_ticks: Mapping[int, str] | None = None,
) -> Graph:
    """A line chart. A series with no points is left out; with no lines, nothing is drawn.

    `marker` is a place along it to point out, with its label.
    """
    drawn = [(one, thinned(one.points)) for one in series if one.points]
    if not drawn:
        return Graph(title)
    xs = [float(x) for _, points in drawn for x, _ in points]
    ys = [float(y) for _, points in drawn for _, y in points]
    outlines = [(band.name, [*band.high, *reversed(band.low)]) for band in bands]
    ys += [float(y) for _, outline in outlines for _, y in outline]
    left, right = min(xs), max(*xs, min(xs) + 1)
    heights = _heights(min(ys), max(ys), percent=y_suffix == "%")

    def across(x: Number) -> str:
        return _percent((float(x) - left) / (right - left))

    def down(y: Number) -> str:
        return _percent((heights[-1] - float(y)) / (heights[-1] - heights[0]))

    lines = []
    for one, points in drawn:
        path = " ".join(f"{across(x)},{down(y)}" for x, y in points)
        (first, _), (x, y) = points[0], points[-1]
        area = f"{across(first)},100 {path} {across(x)},100"
        end = across(x), down(y)
        lines.append(Line(one.name, one.dashed, path, area, end, _figure(y, y_suffix)))
    places = x_ticks or {x: _figure(x) for x in _round_numbers(left, right) if left <= x <= right}
    return Graph(
        title,
        tuple(lines),
        tuple(Tick(across(x), label) for x, label in places.items()),
        tuple(Tick(down(y), _figure(y, y_suffix), axis=y in (heights[0], 0)) for y in heights),
        x_label,
        " ".join(_described(one.name, points, y_suffix) for one, points in drawn),
        tuple(
            (name, " ".join(f"{across(x)},{down(y)}" for x, y in outline))
            for name, outline in outlines
        ),
        Tick(across(marker[0]), marker[1]) if marker else None,
    )


def thinned(points: Sequence[Point]) -> list[Point]:
    """Both ends, and the lowest and highest point of each stretch between them."""
    if len(points) <= MOST_POINTS:
        return list(points)
    heights = [float(y) for _, y in points]
    length = math.ceil(len(points) / (MOST_POINTS // 2 - 1))
    kept = {0, len(points) - 1}
    for start in range(0, len(points), length):
        stretch = heights[start : start + length]
        kept |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return [points[place] for place in sorted(kept)]


def _heights(low: float, high: float, *, percent: bool) -> list[int]:
    if low == high:
        margin = max(abs(low) / 10, 1)
        low = max(low - margin, 0) if low >= 0 else low - margin
        high = min(high + margin, 100) if percent and high <= 100 else high + margin
    return _round_numbers(low, high)


def _round_numbers(low: float, high: float) -> list[int]:
    """A few whole multiples of 1, 2 or 5 times a power of ten, which take in both ends."""
    least = max((high - low) / 5, 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _percent(share: float) -> str:
    return f"{round(100 * share, 2):g}"


def _figure(number: Number, suffix: str = "") -> str:
    figure = f"{round(float(number), 1) + 0:,.1f}".removesuffix(".0")
    return figure.replace("-", "−") + suffix


def _described(name: str, points: Sequence[Point], suffix: str) -> str:
    heights = [float(y) for _, y in points]
    first, last, low, high = (
        _figure(y, suffix) for y in (heights[0], heights[-1], min(heights), max(heights))
    )
    return f"{name}: from {first} to {last}, lowest {low}, highest {high}."
