"""A program's source, parsed, and the questions that requirements ask of it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.requirements.declarations import Class, Declarations, Function, Words
from parlour_core.checking.requirements.syntax import line_of, parse, text_of, tokens_in, walk, words_in

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARING_WORDS = {"class", "struct", "operator", "friend", "private", "protected", "public", "~", "##"}


def tokens_of(text: str) -> list[str]:
    """The words, signs and literals of some source, without its spacing and comments."""
    return [word for token in tokens_in(parse(text)) if (word := text_of(token).strip())]


class Token(NamedTuple):
    node: "Node"
    place: SourcePlace


class Doubt(NamedTuple):
    """A place where the source may declare something that Parlour does not see."""

    reason: str
    place: SourcePlace | None


class ParsedSource:
    """A program's source, parsed.

    `texts` are the files that make the program, by name. `other_files` were handed in, but are no part of it.
    """

    def __init__(
        self, texts: Mapping[str, str], course_files: Collection[str] = (), other_files: Collection[str] = ()
    ) -> None:
        self.course_files, self.other_files = course_files, other_files
        self.own_files = [name for name in texts if name not in course_files]
        self.trees = {name: parse(text) for name, text in texts.items()}
        self.declared = Declarations()
        """By the course's files too."""
        for name, tree in self.trees.items():
            self.declared.read(name, tree)
        self._members: dict[str, list[Function]] = defaultdict(list)
        for function in self.declared.functions:
            self._members[function.owner].append(function)

    def is_own(self, place: SourcePlace) -> bool:
        return place.file not in self.course_files

    @cached_property
    def functions(self) -> list[Function]:
        """The student's own functions."""
        return [function for function in self.declared.functions if self.is_own(function.place)]

    @cached_property
    def classes(self) -> list[Class]:
        """The student's own classes, and those of the course whose functions the student wrote."""
        written = {function.owner for function in self.functions if function.is_defined}
        return [each for each in self.declared.classes if self.is_own(each.place) or each.name in written]

    @cached_property
    def type_names(self) -> Words:
        """The names of the program's classes and aliases, the course's included."""
        return {each.name for each in self.declared.classes} | set(self.declared.aliases)

    def members(self, owner: Class) -> list[Function]:
        """Every declaration and definition of a class's functions, but for those that are deleted."""
        return [each for each in self._members[owner.name] if owner.name and not each.is_deleted]

    def constructors(self, owner: Class) -> list[Function]:
        return [each for each in self.members(owner) if each.name == owner.name]

    def destructors(self, owner: Class) -> list[Function]:
        return [each for each in self.members(owner) if each.name.startswith("~")]

    def class_and_its_bases(self, owner: Class) -> list[Class]:
        family = [owner]
        for each in family:
            bases = self.expand_aliases(each.bases)
            family += [base for base in self.declared.classes if base.name in bases and base not in family]
        return family

    def derived_from(self, name: str) -> list[Class]:
        return self._subclasses_by_base.get(name, [])

    def classes_with_field_of(self, name: str) -> list[Class]:
        """The classes with a field whose type names this one, as itself, a pointer or an element."""
        return self._classes_by_field_type.get(name, [])

    @cached_property
    def _subclasses_by_base(self) -> dict[str, list[Class]]:
        derived = defaultdict(list)
        for each in self.classes:
            for name in self.expand_aliases(each.bases):
                derived[name].append(each)
        return derived

    @cached_property
    def _classes_by_field_type(self) -> dict[str, list[Class]]:
        holders = defaultdict(list)
        for each in self.classes:
            for name in self.expand_aliases(
                word for field in each.fields if not field.is_static for word in field.type
            ):
                holders[name].append(each)
        return holders

    def expand_aliases(self, words: Iterable[str]) -> Words:
        """Some words, with those that their typedefs, aliases and macros stand for."""
        return _reachable_words(words, self.declared.aliases)

    @cached_property
    def words_reachable_from_main(self) -> Words:
        """Every word that main can lead to, going by names alone. It holds too much rather than too little."""
        leads: dict[str, Words] = defaultdict(set)
        for name, words in self.declared.aliases.items():
            leads[name] |= words
        for each in self.declared.classes:
            leads[each.name] |= each.bases.union(*(field.type for field in each.fields))
        for function in self.declared.functions:
            is_member = function.owner in self.type_names
            leads[function.owner if is_member else function.name] |= words_in(function.node)
        return _reachable_words({"main", *self.declared.global_words} if "main" in leads else leads, leads)

    def tokens(self, *words: str) -> Iterator[Token]:
        """Where the student's code holds any of these words. Comments and strings are not code."""
        return (token for word in words for token in self._tokens_by_word.get(word, ()))

    @cached_property
    def _tokens_by_word(self) -> dict[str, list[Token]]:
        tokens = defaultdict(list)
        for name in self.own_files:
            for node in tokens_in(self.trees[name]):
                tokens[text_of(node)].append(Token(node, SourcePlace(name, line_of(node))))
        return tokens

    @cached_property
    def parsing_doubt(self) -> Doubt | None:
        """Why the source may not have been read in full, if so.

        tree-sitter runs no preprocessor, and does not know all of C++.
        """
        for name in self.own_files:
            if self.trees[name].has_error:
                unread = next((node for node in walk(self.trees[name]) if node.is_error or node.is_missing), None)
                if unread:
                    return Doubt("Parlour cannot follow the source here", SourcePlace(name, line_of(unread)))
        telling = _DECLARING_WORDS | {each.name for each in self.classes}
        for macro in sorted(self.declared.macros):
            if telling & {macro, *self.declared.aliases[macro]} and (token := next(self.tokens(macro), None)):
                return Doubt(f"Parlour does not follow the macro {macro}", token.place)
        return None


def _reachable_words(start: Iterable[str], leads: Mapping[str, Words]) -> Words:
    reached = set(start)
    waiting = list(reached)
    while waiting:
        new = leads.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached
