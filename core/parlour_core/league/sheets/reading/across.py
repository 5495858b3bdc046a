"""Which night a column is for, in a sheet with the weeks across."""

from parlour_core.league.sheets.columns import GAMES, Role, split_week
from parlour_core.league.sheets.dates import is_date
from parlour_core.league.sheets.reading.pages import EVERY_NIGHT, Row, SheetColumn, SheetNight


def nights_above(header: Row, above: list[Row], width: int) -> list[SheetNight]:
    """Each column's night."""
    return _from_their_first_columns(_titles_above(above, width), header)


def _titles_above(above: list[Row], width: int) -> list[SheetNight]:
    """The week and the date that stand over each column. One week alone is the heading of the whole page."""
    weeks: list[int | None] = [None] * width
    dates = [""] * width
    for row in above:
        has_weeks = sum(split_week(cell)[0] is not None for cell in row.cells) > 1
        has_dates = sum(map(is_date, row.cells)) > 1
        week, date = None, ""
        for at in range(width if has_weeks or has_dates else 0):
            if row.cell(at):
                week, rest = split_week(row.cell(at))
                date = rest if is_date(rest) else ""
            weeks[at], dates[at] = weeks[at] or week, dates[at] or date
    return list(zip(weeks, dates, strict=True))


def _from_their_first_columns(nights: list[SheetNight], header: Row) -> list[SheetNight]:
    """A week's title may stand over its first game, though the week starts further left, with a handicap."""
    starts = [at for at in range(1, len(nights)) if nights[at] not in (EVERY_NIGHT, nights[at - 1])]
    if len(starts) < 2:
        return nights
    span = starts[1] - starts[0]

    def is_left_over(by: int) -> bool:
        """Whether the first week has such a column before it, and the last has none after it."""
        title = header.cell(starts[0] - by) if by <= starts[0] else ""
        return bool(title) and title == header.cell(starts[1] - by) != header.cell(starts[-1] + span - by)

    shift = next(by for by in range(span) if by == span - 1 or not is_left_over(by + 1))
    return nights[shift:] + nights[-1:] * shift


def without_season_totals(columns: list[SheetColumn]) -> list[SheetColumn]:
    """What follows the last week stands under its title too. It belongs to that week only if others have the like."""
    nights = list(dict.fromkeys(column.night for column in columns if column.night != EVERY_NIGHT))
    if len(nights) < 2:
        return columns
    usual = {column.title for column in columns if column.night in nights[:-1]}
    weekly = {column.role for column in columns if column.night in nights[:-1]}

    def is_total(column: SheetColumn) -> bool:
        if column.is_chosen or column.role in GAMES:
            return False
        if column.night == nights[-1]:
            return column.title not in usual
        is_after = column.at > max(each.at for each in columns if each.night == nights[0])
        figures = {Role.SERIES, Role.HANDICAP_SERIES, Role.POINTS, Role.TEAM_POINTS, Role.HANDICAP, Role.PAID}
        return column.night == EVERY_NIGHT and (
            column.role in figures or (column.role is Role.AVERAGE and (is_after or column.role in weekly))
        )

    return [column._replace(role=Role.UNUSED) if is_total(column) else column for column in columns]
