"""The match file. A name may look like rolls, so a line's place decides what it is."""

from collections.abc import Sequence
from itertools import islice

from parlour_core.bowling.marks import NOT_STARTED, read_rolls, resembles_rolls, write_rolls
from parlour_core.bowling.match import TEAM_LIMIT, Bowler, BowlingMatch, Team
from parlour_core.errors import InputError, located
from parlour_core.text import TextLine, clean_name, counted, non_blank_lines, quoted

_MOST_LINES = 1 + 2 * (1 + 2 * TEAM_LIMIT)


def write_match(match: BowlingMatch) -> str:
    blocks = [[match.title]] if match.title else []
    for team in match.teams:
        blocks.append([team.name, *(line for b in team.bowlers for line in (b.name, write_rolls(b.game)))])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def read_match(text: str) -> BowlingMatch:
    lines = list(islice(non_blank_lines(text), _MOST_LINES + 1))
    if not lines:
        raise InputError("The file is empty; a match needs two teams, each with its bowlers and their rolls")
    if len(lines) > _MOST_LINES:
        raise InputError(f"The file holds more than the limit of {TEAM_LIMIT:,} bowlers a team")
    title = _read_name(lines.pop(0), "A title") if _has_title(lines) else ""
    parts = _lines_of_each_team(lines)
    teams = [_read_team(part) for part in parts]
    if len(teams) != 2:
        names = ", ".join(quoted(team.name) for team in teams[:4])
        place = parts[min(2, len(parts) - 1)][0]
        raise InputError(
            f"A match needs exactly two teams, but this file has {counted(len(teams), 'team')}: {names}. "
            "A team is its name, then a name line and a rolls line for each bowler",
            line=place.number,
            text=place.text,
        )
    with located(line=parts[1][0].number, text=parts[1][0].text):
        return BowlingMatch((teams[0], teams[1]), title)


def resemblance(lines: Sequence[str]) -> float:
    """How much a file's first lines look like a match, from 0 to 1."""
    return min(1.0, 2.5 * sum(map(resembles_rolls, lines)) / len(lines)) * 0.75


def _split_at_blank_lines(lines: list[TextLine]) -> list[list[TextLine]]:
    """The runs of lines between blank ones."""
    blocks: list[list[TextLine]] = []
    for line in lines:
        if not blocks or line.number > blocks[-1][-1].number + 1:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _has_title(lines: list[TextLine]) -> bool:
    if len(lines) < 4 or len(_split_at_blank_lines(lines)[0]) > 1:
        return False
    # Two equal teams take 4n + 2 lines. Past that the file is wrong either way, and this only picks the message.
    return len(lines) % 4 == 3 or (len(lines) % 4 != 2 and not resembles_rolls(lines[2].text))


def _is_shaped_like_team(lines: list[TextLine]) -> bool:
    return len(lines) > 1 and len(lines) % 2 == 1 and all(resembles_rolls(line.text) for line in lines[2::2])


def _lines_of_each_team(lines: list[TextLine]) -> list[list[TextLine]]:
    """Each team's lines: by the blank lines if they make two teams, or else half each."""
    blocks = _split_at_blank_lines(lines)
    halves = [lines[: len(lines) // 2], lines[len(lines) // 2 :]]
    for parts in (blocks, halves):
        if len(parts) == 2 and all(map(_is_shaped_like_team, parts)):
            return parts
    # The file is wrong. Divide it as it seems to be meant, so that the error lands in the right place.
    if len(blocks) > 1 and all(len(block) > 1 for block in blocks) and len(blocks) <= 3:
        return blocks
    rolls = [resembles_rolls(line.text) for line in lines]
    starts = [0, *(at for at in range(3, len(lines)) if rolls[at - 1 : at + 3] == [True, False, False, True])]
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _read_name(line: TextLine, what: str) -> str:
    with located(line=line.number, text=line.text):
        return clean_name(line.text, what)


def _read_team(lines: list[TextLine]) -> Team:
    name = _read_name(lines[0], "A team's name")
    bowlers = tuple(_read_bowler(*lines[at : at + 2]) for at in range(1, len(lines), 2))
    with located(line=lines[0].number, text=lines[0].text):
        return Team(name, bowlers)


def _read_bowler(name_line: TextLine, rolls: TextLine | None = None) -> Bowler:
    name = _read_name(name_line, "A bowler's name")
    if rolls is not None and resembles_rolls(rolls.text):
        with located(line=rolls.number, text=rolls.text):
            return Bowler(name, read_rolls(rolls.text, name))
    if len(name) > 9 and resembles_rolls(name):
        cause = "These rolls stand where a bowler's name should be; a team's or a bowler's name is missing"
    else:
        found = f", since {quoted(rolls.text)} is not one" if rolls else ""
        cause = f"{name} has no line of rolls{found}; write {NOT_STARTED} for a game not yet begun"
    raise InputError(cause, line=name_line.number, text=name_line.text)
