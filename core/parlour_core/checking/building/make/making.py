"""Following a Makefile's rules, and make's own, from the first target down."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from parlour_core.checking.building.make.commands import Folder
from parlour_core.checking.building.make.rules import Rule, Rules
from parlour_core.checking.building.make.variables import CannotTell, MakeFails, match_percent_pattern

_LINKED = "$^ $(LOADLIBES) $(LDLIBS) -o $@"
_BUILT_IN = (
    ("%.o", Rule(["%.c"], ["$(COMPILE.c) $(OUTPUT_OPTION) $<"])),
    ("%.o", Rule(["%.cc"], ["$(COMPILE.cc) $(OUTPUT_OPTION) $<"])),
    ("%.o", Rule(["%.cpp"], ["$(COMPILE.cpp) $(OUTPUT_OPTION) $<"])),
    ("%", Rule(["%.o"], [f"$(LINK.o) {_LINKED}"])),
    ("%", Rule(["%.cc"], [f"$(LINK.cc) {_LINKED}"])),
    ("%", Rule(["%.cpp"], [f"$(LINK.cpp) {_LINKED}"])),
)
_LONGEST_CHAIN = 100


def make(rules: Rules, folder: Folder) -> None:
    """Do to the folder what a plain `make` would. Raises CannotTell, or MakeFails."""
    if rules.variables.is_set("VPATH"):
        raise CannotTell("it uses VPATH")
    goal = rules.variables.expand("$(.DEFAULT_GOAL)").strip() or rules.first_target
    if not goal:
        raise MakeFails("it has no target")
    _MakeSimulation(rules, folder).make(goal, ())


class _MakeSimulation:
    def __init__(self, rules: Rules, folder: Folder) -> None:
        self._rules, self._folder = rules, folder
        self._started: set[str] = set()
        self._phony = rules.by_target.get(".PHONY", Rule()).prerequisites
        self._mentioned = {
            *rules.by_target,
            *(name for rule in rules.by_target.values() for name in rule.prerequisites),
        }

    def make(self, target: str, needers: tuple[str, ...]) -> None:
        if target in self._started:
            return
        if len(needers) > _LONGEST_CHAIN:
            raise CannotTell("its rules go too deep")
        if target in self._rules.with_own_variables:
            raise CannotTell(f"{target} has variables of its own")
        self._started.add(target)
        rule = self._rule_for(target)
        if rule is None:
            if not (self._folder.find(target) or target in self._phony):
                raise MakeFails(f"{needers[-1] if needers else 'make'} needs {target}, and no rule makes that")
            return
        for prerequisite in [*rule.prerequisites, *rule.needed_first]:
            self.make(prerequisite, (*needers, target))
        # A file that is there already and has no prerequisites is up to date.
        if self._folder.find(target) and not rule.prerequisites and target not in self._phony:
            return
        for line in rule.recipe:
            self._simulate_recipe_line(self._rules.variables.expand(line, _automatic_variables(target, rule)))

    def _simulate_recipe_line(self, line: str) -> None:
        command = line.lstrip("@-+ \t")
        may_fail = "-" in line.removesuffix(command)
        with suppress(*([MakeFails] if may_fail else [])):
            self._folder.simulate_line(command)

    def _rule_for(self, target: str) -> Rule | None:
        own = self._rules.by_target.get(target)
        if (own and own.recipe) or target in self._phony:
            return own
        for implicit in self._implicit_rules(target):
            listed = own or Rule()
            implicit.prerequisites += listed.prerequisites
            implicit.needed_first += listed.needed_first
            return implicit
        return own

    def _implicit_rules(self, target: str) -> Iterator[Rule]:
        """The patterns that fit a target, and whose prerequisites are there or are named in the Makefile."""
        for pattern, rule in [*self._rules.patterns, *_BUILT_IN]:
            stem = match_percent_pattern(pattern, target)
            if not (stem and rule.recipe) or (pattern == "%" and posixpath.splitext(target)[1]):
                continue
            needed = [name.replace("%", stem, 1) for name in rule.prerequisites]
            if all(self._folder.find(name) or name in self._mentioned for name in needed):
                yield Rule(needed, rule.recipe, list(rule.needed_first), stem)


def _automatic_variables(target: str, rule: Rule) -> dict[str, str]:
    each_once = " ".join(dict.fromkeys(rule.prerequisites))
    return {
        "@": target,
        "@D": posixpath.dirname(target) or ".",
        "@F": posixpath.basename(target),
        "<": " ".join(rule.prerequisites[:1]),
        "^": each_once,
        "?": each_once,
        "+": " ".join(rule.prerequisites),
        "*": rule.stem or posixpath.splitext(target)[0],
    }
