"""The classes, functions and other names that C++ source declares."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.requirements.syntax import (
    children_not_disabled,
    declarator_layers,
    line_of,
    split_name,
    text_of,
    words_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

POINTER = "*"
ARRAY = "["

Words = set[str]
"""The words and signs in a piece of code. Those of a type hold POINTER or ARRAY if it is one."""

_CLASSES = ("class_specifier", "struct_specifier", "union_specifier")
_DECLARATIONS = ("declaration", "field_declaration", "function_definition")
_SIGNS = {"pointer_declarator": POINTER, "array_declarator": ARRAY}


class Field(NamedTuple):
    name: str
    type: Words
    is_public: bool
    is_static: bool
    is_constant: bool
    has_initial_value: bool
    place: SourcePlace


class Parameter(NamedTuple):
    type: Words
    has_default: bool


@dataclass(frozen=True)
class Function:
    """One declaration or definition of a function."""

    name: str
    owner: str
    """The class or namespace that it is a member of, if any."""
    parameters: list[Parameter]
    returns: Words
    is_public: bool
    """Whether this declaration is in the public part of a class."""
    is_friend: bool
    node: "Node"
    place: SourcePlace

    @property
    def body(self) -> "Node | None":
        return self.node.child_by_field_name("body")

    @property
    def is_defined(self) -> bool:
        # The grammar takes the `= default` of a friend, or one outside its class, for a first value.
        is_defaulted = self.node.type == "declaration" and text_of(self.node).rstrip("; ").endswith("default")
        return is_defaulted or (self.node.type == "function_definition" and not self.is_deleted)

    @property
    def is_deleted(self) -> bool:
        return any(child.type == "delete_method_clause" for child in self.node.children)

    @property
    def full_name(self) -> str:
        return f"{self.owner}::{self.name}" if self.owner else self.name


@dataclass(eq=False)
class Class:
    """A class or a struct."""

    name: str
    bases: Words
    outer: str
    """The class that it is declared in, if any."""
    is_public: bool
    place: SourcePlace
    fields: list[Field] = field(default_factory=list)
    friend_classes: Words = field(default_factory=set)
    inherits_constructors: bool = False


class _Scope(NamedTuple):
    within: Class | None = None
    is_public: bool = True
    is_friend: bool = False
    is_local: bool = False


class Declarations:
    """All that the files given to `read` declare."""

    def __init__(self) -> None:
        self.classes: list[Class] = []
        self.functions: list[Function] = []
        self.aliases: dict[str, Words] = defaultdict(set)
        """What each typedef, alias or macro stands for."""
        self.macros: Words = set()
        self.global_words: Words = set()
        """The words in the declarations of global variables."""

    def read(self, file: str, root: "Node") -> None:
        waiting = [(root, _Scope())]
        while waiting:
            node, scope = waiting.pop()
            waiting += reversed(self._record_node(node, scope, SourcePlace(file, line_of(node))))

    def _record_node(self, node: "Node", scope: _Scope, place: SourcePlace) -> list[tuple["Node", _Scope]]:
        """Note what a node declares, and give the nodes under it with their scopes."""
        if node.type in _CLASSES and (body := node.child_by_field_name("body")):
            return self._record_class(node, body, scope, place)
        if node.type == "friend_declaration":
            scope = scope._replace(is_friend=True)
            if scope.within and not any(child.type in _DECLARATIONS for child in node.children):
                scope.within.friend_classes |= words_in(*node.named_children)
        elif node.type == "using_declaration" and scope.within:
            scope.within.inherits_constructors |= text_of(split_name(node.named_children[-1])[1]) in scope.within.bases
        elif node.type == "compound_statement":
            scope = _Scope(is_local=True)
        elif node.type in _DECLARATIONS and not scope.is_local:
            for declarator in node.children_by_field_name("declarator"):
                self._record_declarator(node, declarator, scope, place)
        else:
            self._record_alias(node)
        return [(child, scope) for child in children_not_disabled(node) if child.child_count]

    def _record_class(
        self, node: "Node", body: "Node", scope: _Scope, place: SourcePlace
    ) -> list[tuple["Node", _Scope]]:
        bases = words_in(*(child for child in node.children if child.type == "base_class_clause"))
        found = Class(_class_name(node), bases, scope.within.name if scope.within else "", scope.is_public, place)
        self.classes.append(found)
        members, is_public = [], node.type != "class_specifier"
        for child in body.named_children:
            if child.type == "access_specifier":
                is_public = text_of(child) == "public"
            members.append((child, _Scope(found, is_public)))
        return members

    def _record_alias(self, node: "Node") -> None:
        name = text_of(node.child_by_field_name("name"))
        if node.type == "alias_declaration":
            self.aliases[name] |= words_in(node.child_by_field_name("type"))
        elif node.type == "type_definition":
            for declarator in node.children_by_field_name("declarator"):
                self.aliases[text_of(declarator_layers(declarator)[-1])] |= _words_of_declared_type(node, declarator)
        elif node.type in ("preproc_def", "preproc_function_def"):
            value = re.sub(r'"(?:\\.|[^"\\])*"|//.*', "", text_of(node.child_by_field_name("value")))
            self.aliases[name] |= set(re.findall(r"\w+|##|\S", value))
            self.macros.add(name)

    def _record_declarator(self, node: "Node", declarator: "Node", scope: _Scope, place: SourcePlace) -> None:
        layers = declarator_layers(declarator)
        qualifier, name_node = split_name(layers[-1])
        is_conversion = name_node.type == "operator_cast"
        if is_conversion or (len(layers) > 1 and layers[-2].type == "function_declarator"):
            name = (
                " ".join(text_of(name_node).partition("(")[0].split())
                if is_conversion
                else _text_without_spaces(name_node)
            )
            owner = qualifier or (scope.within.name if scope.within and not scope.is_friend else "")
            parameters = [] if is_conversion else _read_parameters(layers[-2])
            returns, is_public = _words_of_declared_type(node, declarator), scope.within is not None and scope.is_public
            self.functions.append(Function(name, owner, parameters, returns, is_public, scope.is_friend, node, place))
        elif scope.within:
            specifiers = {text_of(child) for child in node.children if not child.child_by_field_name("body")}
            kind = _words_of_declared_type(node, declarator)
            is_constant = bool(specifiers & {"const", "constexpr"}) and POINTER not in kind
            has_value = node.child_by_field_name("default_value") is not None
            scope.within.fields.append(
                Field(text_of(name_node), kind, scope.is_public, "static" in specifiers, is_constant, has_value, place)
            )
        else:
            self.global_words |= _words_of_declared_type(node, declarator) | words_in(declarator)


def _text_without_spaces(node: "Node") -> str:
    return "".join(text_of(node).split())


def _class_name(node: "Node") -> str:
    """A class's own name, or else the one that a typedef gives it."""
    if name := node.child_by_field_name("name"):
        return text_of(split_name(name)[1])
    is_typedef = node.parent is not None and node.parent.type == "type_definition"
    declarator = node.parent.child_by_field_name("declarator") if node.parent and is_typedef else None
    return text_of(declarator_layers(declarator)[-1]) if declarator else ""


def _words_of_declared_type(declaration: "Node", declarator: "Node | None") -> Words:
    written = declaration.child_by_field_name("type")
    words = {_class_name(written)} if written and written.type in _CLASSES else words_in(written)
    if declarator and declarator.type.startswith("abstract_"):
        return words | (words_in(declarator) & {POINTER, ARRAY})
    layers = declarator_layers(declarator) if declarator else []
    trailing = (child for layer in layers for child in layer.children if child.type == "trailing_return_type")
    return words | words_in(*trailing) | {_SIGNS[layer.type] for layer in layers if layer.type in _SIGNS}


def _read_parameters(function: "Node") -> list[Parameter]:
    written = function.child_by_field_name("parameters")
    parameters = [
        Parameter(
            _words_of_declared_type(each, each.child_by_field_name("declarator")), each.type != "parameter_declaration"
        )
        for each in (written.named_children if written else ())
        if each.type.endswith("parameter_declaration")
    ]
    return [each for each in parameters if each.type != {"void"}]
