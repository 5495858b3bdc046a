"""The figures beside the words for cells explored and for wins, in whatever sentences a program chooses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import Enum
from typing import NamedTuple

from parlour_core.mapmakers.exercise.reading import map_cells_in_line


class FigureKind(Enum):
    EXPLORED = "explored|explorations?|visited|mapped|charted|discovered|uncovered|revealed|known|covered|found"
    WINS = "wins?|won|winning|victories|victory|victorious|beat"
    OTHER = (
        "ties?|tied|draws?|drawn|drew|loss|losses|lost|(?:un|not )(?:explored|known|visited|mapped)|remaining|left|"
        "played|pollen|dust|dander|size|repeats?|repeated|attempts?|tries|percent(?:age)?|rate|streak"
    )
    # These say less, and count only where a figure has no word of the kinds above.
    CELLS = "cells?|squares?|locations?|spaces?|tiles?|spots?|areas?|positions?|progress|coverage"
    SCORE = "scores?|rps|scissors"
    LENGTH = "rounds?|turns?|moves?|steps?"


_MEANING = {
    FigureKind.CELLS: FigureKind.EXPLORED,
    FigureKind.SCORE: FigureKind.WINS,
    FigureKind.LENGTH: FigureKind.OTHER,
}
_WORD = re.compile("|".join(rf"\b(?P<{kind.name}>{kind.value})\b" for kind in FigureKind))
_NUMBER = re.compile(r"(?<![a-z0-9])[0-9]{1,12}(?![0-9])")
_NOT_FIGURES = re.compile(
    r"""\b(?:map\ ?maker|player|explorer|cartographer|map)\ ?\#?\ ?[12]\b
    | \b(?:round|turn|row|col|column|game)\ ?\#?\ ?[0-9]+
    | \b(?:in|after|over)\ [0-9]+\ (?:rounds?|turns?|moves?|steps?|games?)
    | \b[0-9]+(?:\.[0-9]+)?\ ?(?:%|percent|more|fewer) | \b[0-9]+\.[0-9]+
    | \b[0-9]+\ ?(?:x|by)\ ?[0-9]+ | \b[12](?:st|nd)\b
    | \((?:(?:out\ )?of|max[a-z]*:?)\ [0-9]+[a-z\ ]*\) | \([0-9]+\ (?:games\ )?(?:played|games|total|possible)\)
    | \bout\ of\ [0-9]+(?=[a-z\ ]*[:=]) | ^\W*(?:out\ )?of\ (?:the\ )?[0-9]+\ [a-z]+(?:\ played)?
    | [(\[][0-9]+,\ ?[0-9]+[)\]] | ^\W*[12][.)]\ """,
    re.X,
)
_OUT_OF = re.compile(
    r"([0-9](?= ?/)|[0-9](?: [a-z]+){0,2}?(?! ?/)) ?(?:/|\(?out of|\(?of) ?(?:the |a )?(?:possible |total of )?"
    r"[0-9]+(?: played)?"
)
_INITIALS = {"w": " wins", "l": " losses", "t": " ties"}
_INITIAL = re.compile(r"(?<=[0-9])[wlt]\b|(?<!\S)[wlt](?= ?[:=])")
_RECORD = re.compile(r"\b(?:wins|w) ?[/-] ?(?:losses|ties|l|t)\b[a-z /)-]*:? *([0-9]+)(?: ?[/-] ?[0-9]+)+")
_CLAUSE = re.compile(r"[,;!|]|\. | and ")
_COLUMNS = re.compile(r"\s{2,}|[|\t,]")
_SHAPING = re.compile(rf"{_WORD.pattern}|\b(?:with|total|winner|most|has|had|of|by)\b")
_LONGEST_LINE = 500
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=[0-9]++(?! ?[:=]))|(?<=[0-9])(?=[a-z]{3})", re.I)
_OFTEN_MISSPELT = ("explored", "visited", "cells", "wins", "victories")


Shape = tuple[str, ...]
"""The telling words around a figure. Both mapmakers' figures are printed by the same code, so share a shape."""
Pairs = dict[Shape, tuple[int, int]]


class PrintedFigure(NamedTuple):
    value: int
    kind: FigureKind | None
    """None if its words are none that Parlour knows."""
    shape: Shape


def figures_in(lines: Sequence[str]) -> list[PrintedFigure]:
    figures: list[PrintedFigure] = []
    heads: list[FigureKind] = []
    """What the last line with words but no figures announced: a heading, or the heads of a table's columns."""
    for line in lines:
        text = _normalise_line(line[:_LONGEST_LINE])
        numbers = [int(number) for number in _NUMBER.findall(text)]
        if map_cells_in_line(line):
            heads = []
        elif not numbers:
            heads = [kind for column in _COLUMNS.split(text) if (kind := _figure_kind_in(column))] or heads
        elif _WORD.search(text):
            figures += _figures_in_sentence(text)
        elif len(heads) == 1 and len(numbers) <= 2:
            figures += (PrintedFigure(number, heads[0], ()) for number in numbers)
        elif len(heads) == len(numbers):
            figures += (PrintedFigure(number, kind, ()) for number, kind in zip(numbers, heads, strict=True))
        elif re.search("[a-z]{3}", text):
            figures += (PrintedFigure(number, None, ()) for number in numbers)
    return figures


def mend_spacing_and_spelling(line: str) -> str:
    """A line with a space between each word and its figure, and the words for the figures spelt rightly."""
    if not any(map(str.isdigit, line)) or map_cells_in_line(line):
        return line
    return re.sub("[A-Za-z]{4,20}", lambda word: _correct_spelling(word[0]), _RUN_TOGETHER.sub(" ", line))


def _correct_spelling(word: str) -> str:
    if _WORD.search(_normalise_line(word)) or word.lower().startswith("explorer"):
        return word
    return next(iter(get_close_matches(word.lower(), _OFTEN_MISSPELT, cutoff=0.75)), word)


def candidate_pairs(figures: Sequence[PrintedFigure], kind: FigureKind) -> Pairs:
    """The pairs of figures that may be the two mapmakers'.

    The last two of each wording, the latest first; or else the last two. Any of these may be the one meant.
    """
    own = [figure for figure in figures if figure.kind is kind]
    alike = defaultdict(list)
    for figure in reversed(own):
        alike[figure.shape].append(figure.value)
    pairs = {shape: (values[1], values[0]) for shape, values in alike.items() if len(values) > 1}
    if len(own) > 1 and not pairs:
        pairs[()] = own[-2].value, own[-1].value
    return pairs


def _normalise_line(line: str) -> str:
    """A line in lower case, with words that run together parted, and without the numbers that count nothing."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", line).lower()
    text = _INITIAL.sub(lambda found: _INITIALS[found[0]], _RECORD.sub(r"wins: \1", text))
    return _OUT_OF.sub(r"\1", _NOT_FIGURES.sub(" ", text))


def _kinds_of_keywords(text: str) -> list[FigureKind]:
    return [FigureKind[word.lastgroup or ""] for word in _WORD.finditer(text)]


def _figure_kind_in(text: str) -> FigureKind | None:
    """The kind of figure that a text speaks of.

    That of the last strong word, as in "games played and won", or else of the first weak one.
    """
    words = _kinds_of_keywords(text)
    if strong := [kind for kind in words if kind not in _MEANING]:
        return FigureKind.OTHER if FigureKind.OTHER in strong and strong[-1] is FigureKind.EXPLORED else strong[-1]
    return _MEANING[words[0]] if words else None


def _figures_in_sentence(text: str) -> Iterator[PrintedFigure]:
    kind: FigureKind | None = None
    shape: Shape = ()
    for clause in _CLAUSE.split(text):
        words, numbers = _NUMBER.split(clause), _NUMBER.findall(clause)
        if own_shape := tuple(found[0].rstrip("s") for found in _SHAPING.finditer(clause)):
            shape = own_shape
        if not numbers:
            kind = _figure_kind_in(clause) or kind
        for at, number in enumerate(numbers):
            before, after = words[at], words[at + 1]
            # "Explored: 40  Wins: 24" names each figure first, and "40 cells with 24 wins" afterwards.
            is_labelled = _figure_kind_in(before) is not None and before.rstrip().endswith((":", "="))
            is_named_after = _figure_kind_in(words[-1]) is not None and not is_labelled
            noun = " ".join(after.split()[:4] if at == len(numbers) - 1 else after.split()[:1])
            named = _kind_from_following_noun(before, noun) if is_named_after else _figure_kind_in(before)
            if kind := named or kind:
                yield PrintedFigure(int(number), kind, shape)


def _kind_from_following_noun(before: str, noun: str) -> FigureKind | None:
    """The kind of a figure that has a noun after it.

    The noun decides, as in "wins with 40 cells", unless it is one that can be won, as in "won 24 rounds".
    """
    of_noun, of_verb = _figure_kind_in(noun), _figure_kind_in(before)
    says_little = all(kind in _MEANING for kind in _kinds_of_keywords(noun))
    if says_little and of_verb and not (of_verb is FigureKind.WINS and of_noun is FigureKind.EXPLORED):
        return FigureKind.WINS if of_noun is FigureKind.WINS and of_verb is FigureKind.EXPLORED else of_verb
    return of_noun or of_verb
