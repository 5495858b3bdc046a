"""tree-sitter's tree of a C++ file, and ways to walk it. None recurses, since a student's code may nest deeply."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = {"string_literal", "raw_string_literal", "char_literal", "system_lib_string"}
_CONDITIONS = {"preproc_if", "preproc_ifdef", "preproc_elif", "preproc_elifdef"}
_AROUND_A_NAME = {
    "pointer_declarator",
    "reference_declarator",
    "array_declarator",
    "init_declarator",
    "parenthesized_declarator",
    "attributed_declarator",
    "function_declarator",
}
_NEW_POINTERS = re.compile(r"(\bnew\b(?: ?\([\w: ]{1,40}\))?[\w \t:<>,]{1,80})(\*[* \t]{0,8})(?=[\[;])")
_NEW_CONSTANTS = re.compile(r"\bnew const\b")


def parse(text: str) -> "Node":
    import tree_sitter
    import tree_sitter_cpp

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
    # The grammar cannot read `new const char*[10]`, so it is given `new char [10]`.
    text = _NEW_POINTERS.sub(lambda found: found[1] + " " * len(found[2]), text)
    text = _NEW_CONSTANTS.sub("new      ", text)
    # It also wants a line end after a last #include or #define.
    return parser.parse(f"{text}\n".encode(errors="replace")).root_node


def text_of(node: "Node | None") -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def line_of(node: "Node") -> int:
    return node.start_point.row + 1


def children_not_disabled(node: "Node") -> list["Node"]:
    """A node's children, without those that `#if 0` leaves out."""
    if node.type == "preproc_if" and text_of(node.child_by_field_name("condition")) in ("0", "false"):
        return node.children_by_field_name("alternative")
    return node.children


def walk(root: "Node") -> Iterator["Node"]:
    """A node and all that is under it, in the order of the text. A literal is not opened."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if node.type not in _LITERALS:
            waiting += reversed(children_not_disabled(node))


def tokens_in(root: "Node") -> Iterator["Node"]:
    """The words, signs and literals under a node. Comments are left out."""
    return (node for node in walk(root) if node.type in _LITERALS or not (node.child_count or node.type == "comment"))


def words_in(*nodes: "Node | None") -> set[str]:
    return {text_of(token) for node in nodes if node for token in tokens_in(node)}


def ancestors(node: "Node") -> Iterator["Node"]:
    while node.parent:
        node = node.parent
        yield node


def is_under_preprocessor_if(node: "Node") -> bool:
    """Whether the preprocessor may leave a node out. An include guard does not count."""
    return any(each.type in _CONDITIONS and not _is_include_guard(each) for each in ancestors(node))


def _is_include_guard(node: "Node") -> bool:
    defined = (text_of(each.child_by_field_name("name")) for each in node.children if each.type == "preproc_def")
    return next(defined, None) in words_in(node.child_by_field_name("name"), node.child_by_field_name("condition"))


def declarator_layers(declarator: "Node") -> list["Node"]:
    """A declarator from the outside in, such as the pointer, the array and the name of `*cards[2]`."""
    layers = [declarator]
    while layers[-1].type in _AROUND_A_NAME and layers[-1].named_children:
        layers.append(layers[-1].child_by_field_name("declarator") or layers[-1].named_children[-1])
    return layers


def split_name(node: "Node") -> tuple[str, "Node"]:
    """The innermost scope of a name, and the name itself: List and add for `cards::List<T>::add`."""
    scope = ""
    while node.type == "qualified_identifier" and (inner := node.child_by_field_name("name")):
        scope, node = text_of(node.child_by_field_name("scope")).partition("<")[0].strip(), inner
    if node.type in ("template_type", "template_function", "template_method"):
        node = node.child_by_field_name("name") or node
    return scope, node
