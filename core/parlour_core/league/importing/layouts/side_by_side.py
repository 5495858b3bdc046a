"""The same columns twice or more, as on a recap."""

from dataclasses import replace

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.layouts import by_night, weeks_across
from parlour_core.league.importing.tables import SheetTable


def recognises(table: SheetTable) -> bool:
    return any(column.block > 1 for column in table.columns)


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    blocks = []
    for number in sorted({column.block for column in table.columns} - {0}):
        own = replace(table, columns=tuple(x for x in table.columns if x.block in (0, number)))
        blocks.append((weeks_across if weeks_across.recognises(own) else by_night).sources_of(own, interview))
    if len(blocks) == 2 and not weeks_across.recognises(table):
        blocks = _ask_if_blocks_are_opponents(blocks[0], blocks[1], interview)
    return sorted((source for block in blocks for source in block), key=lambda source: source.row.number)


def _ask_if_blocks_are_opponents(left: list[Source], right: list[Source], interview: Interview) -> list[list[Source]]:
    """The two blocks' rows, as opponents if they are.

    Teams side by side are opponents on a recap, but may only be saving paper.
    """
    side = Role.TEAM if any(source[Role.TEAM] for source in left) else Role.BOWLER
    teams = [{x.row.number: x[side] for x in block if x[side]} for block in (left, right)]
    other = next((x for x in right if x[side] and x.row.number in teams[0]), None)
    if not other or any(x[role] for x in (*left, *right) for role in (Role.OPPONENT, Role.MATCH, Role.LANES)):
        return [left, right]
    facts = f"{teams[0][other.row.number]} and {other[side]} stand side by side"
    refusal = other.error(f"{facts}; if they met, add a column Match or Lanes", side)
    answers = {"no": "No", "yes": "Yes, they are opponents"}
    if interview.ask(SheetQuestion("side by side", f"{facts}. Did they meet?", answers, refusal, True)) == "no":
        return [left, right]
    return [
        [x.with_values({Role.OPPONENT: beside.get(x.row.number, "")}) for x in block]
        for block, beside in ((left, teams[1]), (right, teams[0]))
    ]
