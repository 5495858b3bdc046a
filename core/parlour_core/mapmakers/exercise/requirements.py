"""What the mapmakers' exercise demands of the source: two classes, a friend, a summary, several files and comments."""

import re
from functools import partial

from parlour_core.checking.requirements.code import ParsedSource
from parlour_core.checking.requirements.comments import HEAD_COMMENTS, PROTOTYPE_COMMENTS
from parlour_core.checking.requirements.declarations import ARRAY, POINTER, Class, Function
from parlour_core.checking.requirements.requirement import Evidence, Requirement, cannot_be_told, met, not_met
from parlour_core.checking.requirements.syntax import ancestors, walk, words_in
from parlour_core.text import listed

REGION, MAPMAKER = "Region", "Mapmaker"

_TEXT = {"string", "string_view", "char", "wstring"}
_NUMBERS = {"int", "unsigned", "long", "short", "size_t", "double", "float", "bool"}
_PRINTING = {"<<", "cout", "printf", "puts", "putchar", "fprintf", "print", "println"}
_SUMMARY = re.compile("summ[ae]r", re.I)
_LIKE_A_SUMMARY = re.compile("summ[ae]r|report|result|stats|statistics|final|recap|overview", re.I)


def _find_class(code: ParsedSource, name: str) -> Class | None:
    """The class of this name.

    Whatever its capitals and underscores; or else one that holds the name, as GardenRegion does.
    """
    plain = {each: each.name.casefold().replace("_", "") for each in code.classes}
    same = (each for each in code.classes if plain[each] == name.casefold() or each.name in code.expand_aliases([name]))
    holding = sorted(
        (each for each in code.classes if name.casefold() in plain[each]), key=lambda each: -len(each.fields)
    )
    return next(same, None) or next(iter(holding), None)


def _check_constructors(name: str, code: ParsedSource) -> Evidence:
    if (found := _find_class(code, name)) is None:
        return not_met(f"there is no class {name}")
    constructors = code.constructors(found)
    if found.inherits_constructors:
        return cannot_be_told(f"{found.name} may inherit its constructors", found.place)
    types = [code.expand_aliases(parameter.type) for each in constructors for parameter in each.parameters]
    takes_a_name = any(kind & _TEXT for kind in types)
    if not takes_a_name and all(kind & {*_NUMBERS, found.name} for kind in types):
        return not_met(f"{found.name} has no constructor that takes a name", found.place)
    if not any(all(parameter.has_default for parameter in each.parameters) for each in constructors):
        return not_met(f"{found.name} has no default constructor", found.place)
    if not takes_a_name:
        return cannot_be_told(f"a constructor of {found.name} takes something that may be a name", found.place)
    return met("" if found.name == name else f"it is called {found.name}", found.place)


def _check_private_data(name: str, code: ParsedSource) -> Evidence:
    """Check that a class keeps its data private. Constants may be public."""
    if (found := _find_class(code, name)) is None:
        return not_met(f"there is no class {name}")
    if public := [field for field in found.fields if field.is_public and not field.is_constant]:
        names = listed([field.name for field in public])
        return not_met(f"{names} {'is' if len(public) == 1 else 'are'} public", public[0].place)
    inherited = [field for base in code.class_and_its_bases(found)[1:] for field in base.fields]
    if field := next((each for each in inherited if each.is_public and not each.is_constant), None):
        return cannot_be_told(f"{field.name} is public in a class that {found.name} derives from", field.place)
    return met("", found.place)


def _check_friend_function(code: ParsedSource) -> Evidence:
    friends = [function for function in code.declared.functions if function.is_friend]
    if (mapmaker := _find_class(code, MAPMAKER)) is None:
        # That the class has another name costs marks already.
        if pair := next((each for each in friends if len(each.parameters) > 1), None):
            return cannot_be_told(f"{pair.name} is a friend, but there is no class {MAPMAKER}", pair.place)
        return not_met("there is no friend function")
    names = {each.name for each in code.class_and_its_bases(mapmaker)}
    for friend in friends:
        if sum(bool(names & code.expand_aliases(parameter.type)) for parameter in friend.parameters) > 1:
            return met(friend.name, friend.place)
    for friend in friends:
        kinds = [code.expand_aliases(parameter.type) for parameter in friend.parameters]
        takes_several = any(names & kind and kind & {ARRAY, POINTER, "<"} for kind in kinds)
        is_template = any(node.type == "template_declaration" for node in ancestors(friend.node))
        if takes_several or (is_template and len(kinds) > 1):
            return cannot_be_told(f"{friend.name} may take two mapmakers", friend.place)
    if mapmaker.friend_classes:
        return cannot_be_told(f"{mapmaker.name} has a whole class as its friend", mapmaker.place)
    if friends:
        return not_met(f"{friends[0].name} is a friend, but does not take two mapmakers", friends[0].place)
    return not_met("there is no friend function", mapmaker.place)


def _check_summary_function(code: ParsedSource) -> Evidence:
    classes = {each.name for name in (REGION, MAPMAKER) if (each := _find_class(code, name))}
    friends = {(each.name, len(each.parameters)) for each in code.declared.functions if each.is_friend}
    defined = [each for each in code.functions if each.is_defined and each.name != "main"]
    no_friends = [each for each in defined if (each.name, len(each.parameters)) not in friends]
    outside = [each for each in no_friends if each.owner not in classes]
    if summary := _first_function_matching(_SUMMARY, outside):
        return met(summary.full_name, summary.place)
    if member := _first_function_matching(_SUMMARY, no_friends):
        return cannot_be_told(f"{member.name} is a member of {member.owner}", member.place)
    if friend := _first_function_matching(_SUMMARY, defined):
        return not_met(f"{friend.name} is a friend", friend.place)
    taking = [each for each in outside if any(classes & code.expand_aliases(one.type) for one in each.parameters)]
    if summary := _first_function_matching(_LIKE_A_SUMMARY, taking):
        return met(summary.full_name, summary.place)
    printers = _names_that_print(defined)
    printing = [each for each in outside if words_in(each.body) & (printers if each in taking else _PRINTING)]
    printing += [each for each in taking if _may_return_text(each, code)]
    # A member that prints the wins is as much of a summary as some programs have.
    printing += [each for each in no_friends if _prints_wins(each)]
    if other := next(iter(printing), None) or _first_function_matching(_LIKE_A_SUMMARY, no_friends):
        return cannot_be_told(f"no function is called a summary, but {other.full_name} may be one", other.place)
    if any(node.type == "lambda_expression" for name in code.own_files for node in walk(code.trees[name])):
        return cannot_be_told("no function is called a summary, but a lambda may be one")
    return not_met("no function but main or a friend prints a summary")


def _names_that_print(functions: list[Function]) -> set[str]:
    """The words that print, with the names of the functions that lead to one."""
    words, bodies = set(_PRINTING), [(each.name, words_in(each.body)) for each in functions]
    while more := {name for name, body in bodies if name not in words and body & words}:
        words |= more
    return words


def _may_return_text(function: Function, code: ParsedSource) -> bool:
    """Whether it may hand a summary to its caller, to be printed there."""
    takes_text = any(code.expand_aliases(parameter.type) & _TEXT for parameter in function.parameters)
    return takes_text or not function.returns <= {"void", *_NUMBERS}


def _prints_wins(function: Function) -> bool:
    words = words_in(function.body)
    return bool(words & _PRINTING) and any(re.search("win|won|victor", word, re.I) for word in words)


def _first_function_matching(pattern: re.Pattern[str], functions: list[Function]) -> Function | None:
    return next((each for each in functions if pattern.search(each.full_name)), None)


def _check_several_files(code: ParsedSource) -> Evidence:
    if len(code.trees) > 1:
        return met(listed(code.own_files))
    return not_met(f"the whole program is in {listed(code.own_files)}")


def _class_requirements(name: str) -> list[Requirement]:
    wording = f"a class {name}, with a default constructor and one that takes a name"
    return [
        Requirement(f"class {name}", wording, partial(_check_constructors, name)),
        Requirement(f"private {name}", f"private data in {name}", partial(_check_private_data, name)),
    ]


REQUIREMENTS = (
    *_class_requirements(REGION),
    *_class_requirements(MAPMAKER),
    Requirement("friend", "a friend function that takes two mapmakers", _check_friend_function),
    Requirement("summary", "a summary function that is no friend", _check_summary_function),
    Requirement("files", "more than one source file", _check_several_files, needs_declarations=False),
    HEAD_COMMENTS,
    PROTOTYPE_COMMENTS,
)
