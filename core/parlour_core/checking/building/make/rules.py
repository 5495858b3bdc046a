"""A Makefile's rules, read with tree-sitter."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from parlour_core.checking.building.make.variables import CannotTell, MakeFails, Variables, match_percent_pattern

if TYPE_CHECKING:
    from tree_sitter import Node

_ASSIGNMENT = re.compile(r"(?:(?:export|override)\s+)?([^\s:=]+?)\s*(=|:=|::=|\+=|\?=|!=)\s*(.*)", re.S)
_SUFFIX_RULE = re.compile(r"(\.(?:cpp|cc|c))(\.o)")
_COMMAND_WITHOUT_TAB = re.compile(r" *(g\+\+|clang\+\+|rm|\$[({](CXX|CC)[)}]) [^:=]*(-std=[^:=]*)?")
_COMPARISON = re.compile(r"""\((.*),(.*)\)|["'](.*)["']\s+["'](.*)["']""")


@dataclass
class Rule:
    prerequisites: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)
    """Its lines, with their variables still to expand."""
    needed_first: list[str] = field(default_factory=list)
    """The prerequisites after a |, which are made but not listed in $^."""
    stem: str = ""


class Rules:
    """The rules and variables of a Makefile. Raises CannotTell, or MakeFails."""

    def __init__(self, text: str, variables: Variables) -> None:
        import tree_sitter_make
        from tree_sitter import Language, Parser

        self.variables = variables
        self.by_target: dict[str, Rule] = {}
        self.patterns: list[tuple[str, Rule]] = []
        self.first_target = ""
        self.with_own_variables: set[str] = set()
        """The targets of lines such as `debug: CXXFLAGS += -g`."""
        lines = _logical_lines(text)
        tree = Parser(Language(tree_sitter_make.language())).parse("\n".join([*lines.values(), ""]).encode())
        if tree.root_node.has_error:
            raise _error_for_unparsed_makefile(lines)
        self._read_statements(tree.root_node.named_children)

    def _read_statements(self, statements: Iterable["Node"]) -> None:
        for statement in statements:
            text = _node_text(statement)
            if statement.type == "rule":
                self._read_rule(statement)
            elif statement.type == "conditional":
                self._read_statements(self._chosen_branch(statement))
            elif (targets := statement.child_by_field_name("target_or_pattern")) and "%" not in text:
                self.with_own_variables.update(self._expand_file_names(self.variables.expand(_node_text(targets))))
            elif assignment := _ASSIGNMENT.fullmatch(text):
                self.variables.assign(self.variables.expand(assignment[1]), assignment[2], assignment[3])
            elif not re.fullmatch(r"(-|s)include .*(\.d\b|DEP).*|export \w+", text, re.I):  # lists of headers
                raise CannotTell(f"it has the line {text.splitlines()[0][:60]}")

    def _chosen_branch(self, conditional: "Node") -> Sequence["Node"]:
        others = [child for child in conditional.named_children if child.type in ("elsif_directive", "else_directive")]
        for branch in (conditional, *others):
            condition = branch.child_by_field_name("condition")
            if condition is None or self._is_condition_true(_node_text(condition)):
                return [child for child in branch.children_by_field_name("consequence") if child.is_named]
        return ()

    def _is_condition_true(self, condition: str) -> bool:
        keyword, rest = re.split(r"\b", condition, maxsplit=2)[1:]
        rest = self.variables.expand(rest).strip()
        if keyword in ("ifdef", "ifndef"):
            return self.variables.is_set(rest) == (keyword == "ifdef")
        if not (comparison := _COMPARISON.fullmatch(rest)):
            raise CannotTell(f"it has the line {condition[:60]}")
        one, other = (side.strip() for side in comparison.groups() if side is not None)
        return (one == other) == (keyword == "ifeq")

    def _read_rule(self, rule: "Node") -> None:
        head = self.variables.expand(_node_text(rule).partition("\n")[0].partition(";")[0])
        recipes = (child for child in rule.named_children if child.type == "recipe")
        lines = [line for recipe in recipes for line in recipe.named_children]
        if any(line.type != "recipe_line" for line in lines):
            raise CannotTell("a recipe has a condition in it")
        recipe = [_node_text(line) for line in lines]
        if ":" not in head:
            raise CannotTell("Parlour cannot read all of it")
        targets, *patterns, after = head.replace("::", ":").split(":")
        listed, _, needed_first = after.partition("|")
        for target in self._expand_file_names(targets):
            prerequisites, stem = self._expand_file_names(listed), ""
            if patterns:  # a.o b.o: %.o: %.cpp
                stem = match_percent_pattern(patterns[0].strip(), target) or ""
                prerequisites = [name.replace("%", stem, 1) for name in prerequisites]
            self._add_rule(target, Rule(prerequisites, recipe, self._expand_file_names(needed_first), stem))

    def _add_rule(self, target: str, rule: Rule) -> None:
        if suffixes := _SUFFIX_RULE.fullmatch(target):
            target, rule.prerequisites = f"%{suffixes[2]}", [f"%{suffixes[1]}"]
        if "%" in target:
            self.patterns.append((target, rule))
            return
        if not target.startswith(".") or "/" in target:
            self.first_target = self.first_target or target
        known = self.by_target.setdefault(target, Rule())
        known.needed_first += rule.needed_first
        if rule.recipe:
            known.recipe, known.stem = rule.recipe, rule.stem
            known.prerequisites[:0] = rule.prerequisites
        else:
            known.prerequisites += rule.prerequisites

    def _expand_file_names(self, text: str) -> list[str]:
        words = map(posixpath.normpath, text.split())
        return [name for word in words for name in ("*" in word and self.variables.wildcard(word)) or [word]]


def _logical_lines(text: str) -> dict[int, str]:
    """The lines that say something, by their numbers: continued ones joined, and comments gone."""
    lines, number, whole = {}, 1, ""
    for at, line in enumerate([*text.split("\n"), ""], 1):
        whole = f"{whole} {line.lstrip()}" if at > number else line
        if whole.endswith("\\"):
            whole = whole[:-1].rstrip(" ")
            continue
        if not whole.startswith("\t") or whole.lstrip().startswith("#"):
            whole = whole.partition("#")[0].strip()
        if whole.strip():
            lines[number] = whole.rstrip()
        number = at + 1
    return lines


def _error_for_unparsed_makefile(lines: dict[int, str]) -> Exception:
    for number, line in lines.items():
        if _COMMAND_WITHOUT_TAB.fullmatch(line):
            return MakeFails(f"line {number} must start with a tab")
    return CannotTell("Parlour cannot read all of it")


def _node_text(node: "Node") -> str:
    return (node.text or b"").decode().strip()
