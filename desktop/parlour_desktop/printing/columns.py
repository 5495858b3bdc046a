"""A compact report's tables, fitted to the width of a page. Widths are in pixels at the smallest type.

Where the type is too large for the page, tables that stood side by side go one below another. Then names take two
lines, and at last a table is cut into parts, each of which repeats the names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from parlour_core.formats.html import GUTTER_PERCENT, report_css
from parlour_core.report import Block, Report, Section, Table, value_as_page_text
from parlour_desktop.printing.typesetter import Typesetter

_PADDING = 8
_INDENT = 5
"""Of a column of text that follows another column."""
_USUAL_TEXT_DIGITS = 24
_LONGEST_WORD_DIGITS = 16
_FIGURES_APART = 3
"""More padding, wherever there is room for it."""
_MOST_SQUEEZED = 1.15
"""In large print, a table that needs more than so many times the page's width is cut rather than squeezed."""


class WidthNeed(NamedTuple):
    """The width of a column."""

    least: float
    """With a word a line."""
    usual: float
    """With only unusually long text on two lines."""
    most: float


class Columns:
    def __init__(self, report: Report) -> None:
        self._report = report
        setter = Typesetter(report_css(report))
        self._plain, self._bold = (cache(setter.metrics(bold=bold).horizontalAdvance) for bold in (False, True))
        self._needs: dict[object, list[WidthNeed]] = {}
        for table in _tables_in(report.page_sections):
            own = self._measure_columns(table)
            others = self._needs.get(_alignment_key(table), own)
            self._needs[_alignment_key(table)] = [WidthNeed(*map(max, *pair)) for pair in zip(own, others, strict=True)]

    @property
    def widest(self) -> float:
        """What the widest table needs when it stands alone."""
        return max((sum(need.usual for need in needs) for needs in self._needs.values()), default=0)

    def fitted_report(self, width: float) -> Report:
        sections = []
        for across, run in groupby(self._report.sections, lambda section: section.across):
            alike = list(run)
            kept = self._count_side_by_side(list(_tables_in(alike)), across, width)
            for section in alike:
                blocks = [
                    part for block in section.blocks for part in self._fitted_blocks(block, _width_of_each(width, kept))
                ]
                sections.append(section._replace(blocks=blocks, across=kept))
        return replace(self._report, sections=sections)

    def _count_side_by_side(self, tables: Sequence[Table], wanted: int, width: float) -> int:
        """How many fit. Four become two and not three, so that tables that belong together stay in a row."""
        needed = max((sum(need.usual for need in self._needs[_alignment_key(table)]) for table in tables), default=0)
        return max(
            n for n in range(1, wanted + 1) if n == 1 or (wanted % n == 0 and needed <= _width_of_each(width, n))
        )

    def _fitted_blocks(self, block: Block, width: float) -> Iterator[Block]:
        if not isinstance(block, Table):
            yield block
            return
        folds, needs = self._count_side_by_side([block], block.folds, width), self._needs[_alignment_key(block)]
        room = _width_of_each(width, folds)
        too_wide = sum(need.least for need in needs) > room
        if self._report.large_print:
            too_wide = too_wide or sum(need.usual for need in needs) > _MOST_SQUEEZED * room
        for columns in _split_columns(block, needs, room) if too_wide else [list(range(len(needs)))]:
            yield block.with_only_columns(columns)._replace(
                widths=_column_widths([needs[at] for at in columns], room), folds=folds
            )

    def _measure_columns(self, table: Table) -> list[WidthNeed]:
        digit, needs = self._plain("0"), []
        bold_rows = {*table.bold_rows, *range(len(table.rows) - table.totals, len(table.rows))}
        for at, (title, is_figure) in enumerate(zip(table.header, table.on_the_right, strict=True)):
            whole, word = 0.0, 0.0
            on_one_line = 0 if table.has_spanning_title else self._bold(title)
            if not table.has_spanning_title:
                word = max(map(self._bold, title.split()), default=0)
                whole = word if at else on_one_line  # the first title may be a name
            for number, row in enumerate(table.rows):
                measure = self._bold if number in bold_rows or title in table.bold_columns else self._plain
                text = value_as_page_text(row[at])
                whole = max(whole, measure(text))
                word = max([word, *map(measure, text.split())])
            declared = digit * (table.widths[at] if table.widths else _USUAL_TEXT_DIGITS)
            least = min(word, digit * _LONGEST_WORD_DIGITS)
            usual = max(least, whole if is_figure else min(whole, declared))
            if table.form and table.widths:  # there must be room to write
                whole, usual = max(whole, declared), max(usual, declared * 0.6)
            if is_figure:
                usual += _FIGURES_APART
            padding = _PADDING + (_INDENT if table.form or (at and not is_figure) else 0)
            needs.append(WidthNeed(least + padding, usual + padding, max(usual, whole, on_one_line) + padding))
        if table.has_spanning_title:
            rest = self._bold(table.header[0]) + _PADDING - sum(need.usual for need in needs[1:])
            needs[0] = WidthNeed(needs[0].least, max(needs[0].usual, rest), max(needs[0].most, rest))
        return needs


def _tables_in(sections: Sequence[Section]) -> Iterator[Table]:
    return (block.with_footer for section in sections for block in section.blocks if isinstance(block, Table))


def _alignment_key(table: Table) -> object:
    """What tables that line up have in common. Tables that differ only in their first title line up with each other."""
    return tuple(table.header[1:]), tuple(table.widths)


def _width_of_each(width: float, across: int) -> float:
    return width * (1 - GUTTER_PERCENT / 100 * (across - 1)) / across


def _split_columns(table: Table, needs: Sequence[WidthNeed], room: float) -> list[list[int]]:
    """The columns of each part. All parts start with those that name the rows."""
    repeated = list(range(table.name_column + 1))
    parts = [list(repeated)]
    for at in range(len(repeated), len(needs)):
        if parts[-1] != repeated and sum(needs[each].usual for each in [*parts[-1], at]) > room:
            parts.append(list(repeated))
        parts[-1].append(at)
    return parts


def _column_widths(needs: Sequence[WidthNeed], room: float) -> list[int]:
    """Each column gets its least, then its usual and then its most, as far as the room goes. The rest is shared."""
    widths = [need.least for need in needs]
    for wanted in ([need.usual for need in needs], [need.most for need in needs]):
        if lacking := sum(wanted) - sum(widths):
            part = max(0, min(1, (room - sum(widths)) / lacking))
            widths = [has + part * (wants - has) for has, wants in zip(widths, wanted, strict=True)]
    spare = max(0, room - sum(widths))
    return [round(width + spare * (width / sum(widths) + 1 / len(widths)) / 2) for width in widths]
