"""Requirements that any exercise can make: of files, classes, operators and what is forbidden."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import PurePosixPath

from parlour_core.checking.requirements.code import ParsedSource, Token
from parlour_core.checking.requirements.library import library_uses
from parlour_core.checking.requirements.requirement import Evidence, Requirement, cannot_be_told, met, not_met
from parlour_core.checking.requirements.syntax import is_under_preprocessor_if
from parlour_core.text import counted, listed

_OPERATOR = re.compile(r"operator(?:\W|new|delete)")
_DOWNLOADED = re.compile(r" ?\(\d+\)(?=\.\w+$|$)")
_EVERY_HEADER = "<bits/stdc++.h>"


def require_files(names: Sequence[str]) -> Requirement:
    wording = f"the {'file' if len(names) == 1 else 'files'} {listed(names, most=len(names))}"
    return Requirement("files", wording, partial(_check_files_present, names), needs_declarations=False)


def require_only_these_sources(names: Sequence[str]) -> Requirement:
    wording = f"just the source files {listed(names)}"
    return Requirement("files", wording, partial(_check_no_extra_sources, names), needs_declarations=False)


def require_class(name: str, function: str = "") -> Requirement:
    wording = f"the class {name}, with {function}" if function else f"the class {name}"
    return Requirement(f"class {name}", wording, partial(_check_class_present, name, function))


def require_operator_overloads(count: int) -> Requirement:
    return Requirement("operators", counted(count, "overloaded operator"), partial(_check_operator_count, count))


def forbids(name: str) -> Requirement:
    """The requirement that the source does not use something.

    `name` is a header, as in <vector>; a name of the library, as in std::stack or printf; or a keyword.
    """
    read = _check_header_unused if name.startswith("<") else _check_name_unused
    return Requirement(f"no {name}", f"no use of {name}", partial(read, name))


def _normalised_file_name(path: str) -> str:
    """A file's name without its folder, its capitals, or the (1) that a browser adds."""
    return _DOWNLOADED.sub("", PurePosixPath(path).name).casefold()


def _check_files_present(names: Sequence[str], code: ParsedSource) -> Evidence:
    present = {_normalised_file_name(path) for path in (*code.own_files, *code.other_files, *code.course_files)}
    missing = [name for name in names if _normalised_file_name(name) not in present]
    return not_met(f"there is no {listed(missing, 'or')}") if missing else met("")


def _check_no_extra_sources(names: Sequence[str], code: ParsedSource) -> Evidence:
    """Check that the program is made of these source files and no others.

    Hands, notes and tests beside the program do no harm.
    """
    wanted = set(map(_normalised_file_name, names))
    if extra := [path for path in code.own_files if _normalised_file_name(path) not in wanted]:
        return not_met(f"{listed(extra)} {'is' if len(extra) == 1 else 'are'} not among them")
    return _check_files_present(names, code)


def _check_class_present(name: str, function: str, code: ParsedSource) -> Evidence:
    found = [each for each in code.classes if each.name == name or each.name in code.expand_aliases([name])]
    if not found:
        if alike := next((each for each in code.classes if each.name.casefold() == name.casefold()), None):
            return cannot_be_told(f"it is written {alike.name}", alike.place)
        if name in code.type_names:
            return cannot_be_told(f"{name} is declared, but not as a class of the student's own")
        return not_met(f"there is no class {name}")
    if not function:
        return met("", found[0].place)
    members = [member for each in found for base in code.class_and_its_bases(each) for member in code.members(base)]
    members.sort(key=lambda member: not member.is_defined)
    if same := next((member for member in members if member.name == function), None):
        return met("", same.place)
    if similar := next(
        (each for each in members if each.name.casefold().replace("_", "") == function.casefold()), None
    ):
        return cannot_be_told(f"it is written {similar.name}", similar.place)
    return not_met(f"{name} has no function {function}", found[0].place)


def _check_operator_count(count: int, code: ParsedSource) -> Evidence:
    operators = [each for each in code.functions if each.is_defined and _OPERATOR.match(each.name)]
    if not operators:
        return not_met("it overloads none")
    names, place = listed([each.name for each in operators]), operators[0].place
    if len(operators) >= count:
        return met(names, place)
    if any(each.name == "operator<=>" for each in operators):
        return cannot_be_told("operator<=> stands for several", place)
    return not_met(f"it overloads only {names}", place)


def _check_name_unused(name: str, code: ParsedSource) -> Evidence:
    word = name.rpartition("::")[2].removesuffix("()").strip()
    if found := _evidence_of_first_use(library_uses(code, word), f"it uses {name}"):
        return found
    macros = [macro for macro in sorted(code.type_names) if macro != word and word in code.expand_aliases([macro])]
    if macros and word not in code.type_names and not any(code.tokens(word)):
        return cannot_be_told(f"the macro {macros[0]} names it")
    return met("")


def _check_header_unused(header: str, code: ParsedSource) -> Evidence:
    stem = header.strip("<>")
    twin = f"<c{stem.removesuffix('.h')}>" if stem.endswith(".h") else f"<{stem.removeprefix('c')}.h>"
    spellings = [header, f'"{stem}"'] + ([twin] if stem.endswith(".h") or stem.startswith("c") else [])
    includes = (
        each for each in code.tokens(*spellings) if each.node.parent and each.node.parent.type == "preproc_include"
    )
    found = _evidence_of_first_use(includes, f"it includes {header}") or _evidence_of_first_use(
        library_uses(code, stem), f"it uses std::{stem}"
    )
    if not found and (everything := next(code.tokens(_EVERY_HEADER), None)):
        return cannot_be_told(f"{_EVERY_HEADER} includes every header", everything.place)
    return found or met("")


def _evidence_of_first_use(uses: Iterable[Token], detail: str) -> Evidence | None:
    doubtful = None
    for use in uses:
        if not is_under_preprocessor_if(use.node):
            return not_met(detail, use.place)
        doubtful = doubtful or cannot_be_told(f"{detail} under an #if, which may leave it out", use.place)
    return doubtful
