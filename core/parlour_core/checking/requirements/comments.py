"""Requirements that source is commented. They see that a comment is there, and not what it says."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.requirements.code import ParsedSource
from parlour_core.checking.requirements.declarations import Function
from parlour_core.checking.requirements.requirement import Evidence, Requirement, cannot_be_told, met, not_met
from parlour_core.checking.requirements.syntax import text_of
from parlour_core.text import counted, listed

if TYPE_CHECKING:
    from tree_sitter import Node

_GUARD = r"#[ \t]*(?:pragma|ifndef|if|define)\b[^\n/]*+"
_COMMENT_FIRST = re.compile(rf"(?:[\s\ufeff]|{_GUARD})*+/[/*]")
_COMMENT_AFTER_INCLUDES = re.compile(r"(?:[\s\ufeff]|#(?:[^\n/]|/(?![/*]))*+|using\b[^;]*;)*+/[/*]")


def _check_head_comments(code: ParsedSource) -> Evidence:
    texts = {name: text_of(code.trees[name]) for name in code.own_files}
    doubtful = [name for name, text in texts.items() if text.strip() and not _COMMENT_FIRST.match(text)]
    if bare := [name for name in doubtful if not _COMMENT_AFTER_INCLUDES.match(texts[name])]:
        return not_met(f"there is none in {listed(bare)}", SourcePlace(bare[0], 1))
    if doubtful:
        return cannot_be_told("the first comment comes after the includes", SourcePlace(doubtful[0], 1))
    return met("")


def _check_prototype_comments(code: ParsedSource) -> Evidence:
    """Check that each prototype has a comment.

    A comment may stand above a prototype, beside it or below it, and on any of a function's declarations.
    """
    by_function = defaultdict(list)
    for function in code.functions:
        owner = function.owner if function.owner in code.type_names else ""
        by_function[owner, function.name, len(function.parameters)].append(function)
    bare, doubtful, commented = [], [], []
    for declarations in by_function.values():
        prototypes = [each for each in declarations if each.node.type != "function_definition"]
        definitions = [each for each in declarations if each.is_defined]
        # With no definition it may be a variable: `Region garden(name);` reads as a prototype too.
        if not (prototypes and definitions):
            continue
        if any(map(_has_comment, prototypes)):
            commented.append(prototypes[0])
        elif any(map(_is_in_commented_group, prototypes)) or any(map(_has_comment, definitions)):
            doubtful.append(prototypes[0])
        else:
            bare.append(prototypes[0])
    if bare:
        return not_met(f"there is none on {listed([each.full_name for each in bare], most=3)}", bare[0].place)
    if doubtful:
        detail = f"{doubtful[0].full_name} has one only on its group, or on its definition"
        return cannot_be_told(detail, doubtful[0].place)
    return met(counted(len(commented), "prototype")) if commented else met("it has no prototypes")


def _whole_declaration(function: Function) -> "Node":
    """A declaration with its `friend` or `template`."""
    node = function.node
    while node.parent and node.parent.type in ("friend_declaration", "template_declaration"):
        node = node.parent
    return node


def _is_comment(node: "Node | None") -> bool:
    return node is not None and node.type == "comment"


def _has_comment(function: Function) -> bool:
    node = _whole_declaration(function)
    before, after = node.prev_sibling, node.next_sibling
    if before and _is_comment(before):
        earlier = before.prev_sibling
        # A comment at the end of the line above is that line's.
        if (
            earlier is None
            or earlier.end_point.row < before.start_point.row
            or not earlier.type.endswith("declaration")
        ):
            return True
    if after and _is_comment(after) and after.start_point.row <= node.end_point.row + 1:
        return True
    lines_inside = text_of(node).partition("{")[0]
    return "//" in lines_inside or "/*" in lines_inside


def _is_in_commented_group(function: Function) -> bool:
    """Whether a comment heads or ends the run of lines that a prototype is in, as `// Getters` does."""
    for direction in ("prev_sibling", "next_sibling"):
        node = _whole_declaration(function)
        while (neighbour := getattr(node, direction)) and _are_on_adjacent_lines(node, neighbour):
            if _is_comment(neighbour):
                return True
            if neighbour.type in ("{", "}") or neighbour.type.startswith("preproc"):
                break
            node = neighbour
        if _is_comment(neighbour) and direction == "prev_sibling":
            return True
    return False


def _are_on_adjacent_lines(one: "Node", other: "Node") -> bool:
    return max(one.start_point.row - other.end_point.row, other.start_point.row - one.end_point.row) <= 1


HEAD_COMMENTS = Requirement(
    "head comments", "a comment at the head of each file", _check_head_comments, needs_declarations=False
)
PROTOTYPE_COMMENTS = Requirement("prototype comments", "a comment on each prototype", _check_prototype_comments)
