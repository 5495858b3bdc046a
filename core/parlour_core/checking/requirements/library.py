"""Telling the library's names from the student's own."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from parlour_core.checking.requirements.code import ParsedSource, Token
from parlour_core.checking.requirements.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

CONTAINERS = (
    "list",
    "forward_list",
    "vector",
    "deque",
    "queue",
    "priority_queue",
    "stack",
    "set",
    "multiset",
    "unordered_set",
    "unordered_multiset",
    "map",
    "multimap",
    "unordered_map",
    "unordered_multimap",
    "array",
)

_TEMPLATES = ("template_type", "template_function")
_NAMING = ("enumerator", "enum_specifier", "namespace_definition", "type_parameter_declaration", "labeled_statement")


def library_uses(code: ParsedSource, *names: str) -> Iterator[Token]:
    """Where the student's code uses these names of the library. A class or a variable of their own is no use of one."""
    for name in names:
        tokens = [token for token in code.tokens(name) if token.node.type != "field_identifier"]
        is_own_template = name in code.type_names or any(function.name == name for function in code.functions)
        is_declared = is_own_template or any(_is_being_declared(token.node) for token in code.tokens(name))
        for token in tokens:
            scope = _qualifier_of(token.node)
            is_template = token.node.parent is not None and token.node.parent.type in _TEMPLATES
            if scope == "std" or not (scope or (is_own_template if is_template else is_declared)):
                yield token


def _qualifier_of(name: "Node") -> str:
    """What stands before the :: of a qualified name."""
    whole = name.parent if name.parent and name.parent.type in _TEMPLATES else name
    qualified = whole.parent
    if qualified and qualified.type == "qualified_identifier" and qualified.child_by_field_name("name") == whole:
        return text_of(qualified.child_by_field_name("scope"))
    return ""


def _is_being_declared(name: "Node") -> bool:
    if (parent := name.parent) is None:
        return False
    is_declarator = name in parent.children_by_field_name("declarator")
    return is_declarator or parent.type in (*_NAMING, "reference_declarator", "structured_binding_declarator")
