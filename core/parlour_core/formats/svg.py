"""Plots as SVG, kept to the subset that Qt can also draw, so that pages and the window show the same picture."""

import math
from collections.abc import Iterable, Iterator
from html import escape
from itertools import count
from typing import NamedTuple

from parlour_core.report import Curve, SharePlot, Trend


class Inks(NamedTuple):
    text: str = "#111111"
    grid: str = "#dddddd"
    paper: str = "#ffffff"
    curves: tuple[str, ...] = ("#1f5fa8", "#ad451c", "#5b6761")


ON_PAPER = Inks()
_FONTS = "Segoe UI, Helvetica Neue, DejaVu Sans, sans-serif"
_LETTER_WIDTH = 0.55
"""Of the height of the text, at a generous guess."""
_MOST_MARKED = 40
# Each curve has a shape and a dash of its own, for a grey print or a colour-blind eye.
_SHAPES = ("M-1 0A1 1 0 0 0 1 0A1 1 0 0 0 -1 0Z", "M-.9 -.9H.9V.9H-.9Z", "M0 -1.2L1.1 .8H-1.1Z")
_DASHES = ("none", "{long} {short}", "{short} {short}")


def to_svg(plot: SharePlot, width: int, height: int, text_height: float, inks: Inks = ON_PAPER) -> str:
    return _svg_document(_Drawing(plot, width, height, text_height, inks).parts(), width, height, text_height, inks)


def trend_svg(trend: Trend, width: int, height: int, text_height: float) -> str:
    return _svg_document(_trend_svg_elements(trend, width, height, text_height), width, height, text_height, ON_PAPER)


def _svg_document(parts: Iterable[str], width: int, height: int, text_height: float, inks: Inks) -> str:
    paper = f'<rect width="{width}" height="{height}" fill="{inks.paper}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONTS}" font-size="{text_height}" fill="{inks.text}">{paper}{"".join(parts)}</svg>'
    )


def _axis_tick_step(span: float, most_steps: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers a span in so many steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span / step <= most_steps)


def _trend_svg_elements(trend: Trend, width: int, height: int, em: float) -> Iterator[str]:
    left, right, top, bottom = 2.8 * em, width - em, 2.2 * em, height - 2.9 * em
    points: list[tuple[int, float]] = [*trend.dots, *trend.line]
    across, up = [at for at, _ in points], [value for _, value in points]
    first, last, step = min(across), max(across), _axis_tick_step(max(up) - min(up), 5)
    low, high = step * math.floor(min(up) / step), step * (math.floor(max(up) / step) + 1)
    line_ink, dot_ink = ON_PAPER.curves[0], ON_PAPER.curves[2]

    def x(value: int) -> float:
        return left + (value - first + 0.5) / (last - first + 1) * (right - left)

    def y(value: float) -> float:
        return bottom - (value - low) / (high - low) * (bottom - top)

    def dot(across: float, down: float) -> str:
        return f'<circle cx="{across:.1f}" cy="{down:.1f}" r="{em / 5}" fill="{dot_ink}"/>'

    def line(path: str) -> str:
        return f'<path d="{path}" fill="none" stroke="{line_ink}" stroke-width="{em / 5}" stroke-linecap="round"/>'

    for level in range(low, high + 1, step):
        yield f'<path d="M{left} {y(level):.1f}H{right}" stroke="{ON_PAPER.grid}" stroke-width="{em / 12}"/>'
        yield _text_element(left - em / 2, y(level) + em / 3, str(level), "end")
    every = _axis_tick_step(last - first, 16)
    yield from (
        _text_element(x(at), bottom + 1.3 * em, str(at)) for at in range(first + -first % every, last + 1, every)
    )
    yield _text_element((left + right) / 2, height - 0.3 * em, trend.across)
    yield from (dot(x(at), y(value)) for at, value in trend.dots)
    if trend.line:
        yield line("M" + "L".join(f"{x(at):.1f} {y(value):.1f}" for at, value in trend.line) + "h0.1")
    middle = (left + right) / 2
    yield dot(middle - 6 * em, 0.9 * em) + _text_element(middle - 5.3 * em, 1.25 * em, trend.dots_label, "start")
    yield line(f"M{middle} {0.9 * em}h{1.6 * em}") + _text_element(
        middle + 2.2 * em, 1.25 * em, trend.line_label, "start"
    )


class _Drawing:
    """A plot's SVG elements.

    Lengths are in heights of the text, so that it keeps its proportions on paper and on a projector.
    """

    def __init__(self, plot: SharePlot, width: int, height: int, em: float, inks: Inks) -> None:
        self.plot, self.width, self.height, self.em, self.inks = plot, width, height, em, inks
        self.left, self.right, self.top, self.bottom = 5.2 * em, width - 2 * em, 2.6 * em, height - 3.4 * em
        self.first, self.last = plot.curves[0].points[0].at, plot.curves[0].points[-1].at

    def x(self, value: int) -> float:
        along = (value - self.first) / (self.last - self.first) if self.last > self.first else 0.5
        return self.left + self.em + along * (self.right - self.left - 2 * self.em)

    def y(self, share: float) -> float:
        return self.bottom - share * (self.bottom - self.top)

    def parts(self) -> Iterator[str]:
        yield from self._draw_axes()
        for number, curve in enumerate(self.plot.curves):
            yield from self._draw_curve(number, curve)
            yield from self._draw_legend_entry(number, curve)

    def _draw_axes(self) -> Iterator[str]:
        em = self.em
        for percent in range(0, 101, 25 if self.bottom - self.top > 6 * em else 50):
            y = self.y(percent / 100)
            yield f'<path d="M{self.left} {y:.1f}H{self.right}" stroke="{self.inks.grid}" stroke-width="{em / 12}"/>'
            yield _text_element(self.left - em / 2, y + em / 3, f"{percent}%", "end")
        most = max(1, (self.right - self.left) / (em * (len(f"{self.last:,}") + 1.5)))
        step = _axis_tick_step(self.last - self.first, most)
        values = [point.at for point in self.plot.curves[0].points]
        evenly_spaced = len(values) < 3 or values[1] - values[0] == values[-1] - values[-2]
        if len(values) > most or not evenly_spaced:
            values = [*range(self.first + -self.first % step, self.last + 1, step)]
        yield from (_text_element(self.x(value), self.bottom + 1.5 * em, f"{value:,}") for value in values)
        yield _text_element((self.left + self.right) / 2, self.height - 0.5 * em, self.plot.across)
        middle = (self.top + self.bottom) / 2
        yield f'<g transform="translate({1.1 * em} {middle}) rotate(-90)">{_text_element(0, 0, self.plot.up)}</g>'

    def _draw_curve(self, number: int, curve: Curve) -> Iterator[str]:
        em, marked = self.em, len(curve.points) <= _MOST_MARKED
        # Set a little apart, so that two curves that agree do not hide each other's intervals.
        aside = (-0.3, 0.3, 0)[number] * em if marked else 0
        places = [(self.x(point.at) + aside, self.y(point.share)) for point in curve.points]
        yield self._draw_line(number, "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in places))
        cap = em * (0.45 if marked else 0.1)
        for (x, y), point in zip(places, curve.points, strict=True):
            low, high = self.y(point.low), self.y(point.high)
            caps = "".join(f"M{x - cap:.1f} {end:.1f}h{2 * cap:.1f}" for end in (low, high))
            yield (
                f'<path d="M{x:.1f} {low:.1f}V{high:.1f}{caps}" stroke="{self.inks.curves[number]}" '
                f'stroke-width="{em / 10}"/>'
            )
            if marked:
                yield self._draw_marker(number, x, y)

    def _draw_legend_entry(self, number: int, curve: Curve) -> Iterator[str]:
        em, labels = self.em, [each.label for each in self.plot.curves]
        room = (self.width - em * (1 + 3.6 * len(labels))) / (em * _LETTER_WIDTH)
        longest = max(2, next((n for n in range(100, 0, -1) if sum(len(each[:n]) for each in labels) <= room), 1))
        widths = [em * (3.6 + _LETTER_WIDTH * len(each[:longest])) for each in labels]
        x = (self.width - sum(widths)) / 2 + sum(widths[:number]) + em / 2
        yield self._draw_line(number, f"M{x:.1f} {em}h{2.2 * em}")
        yield self._draw_marker(number, x + 1.1 * em, em)
        label = curve.label if len(curve.label) <= longest else f"{curve.label[: longest - 1]}…"
        yield _text_element(x + 2.6 * em, 1.35 * em, label, "start")

    def _draw_line(self, number: int, path: str) -> str:
        dashes = _DASHES[number].format(long=self.em * 0.6, short=self.em * 0.25)
        return (
            f'<path d="{path}" fill="none" stroke="{self.inks.curves[number]}" stroke-width="{self.em / 6}" '
            f'stroke-dasharray="{dashes}"/>'
        )

    def _draw_marker(self, number: int, x: float, y: float) -> str:
        place = f"translate({x:.1f} {y:.1f}) scale({self.em * 0.27})"
        return f'<path d="{_SHAPES[number]}" transform="{place}" fill="{self.inks.curves[number]}"/>'


def _text_element(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
