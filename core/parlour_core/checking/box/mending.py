"""Changing a copy of a source file, where g++ takes what clang does not and no flag or header can help.

Each mend is a debt, and is here because real coursework needed it. None adds a line, so line numbers hold.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.checking.box.advice import MISSING_RETURN
from parlour_core.checking.box.diagnostics import Diagnostic

if TYPE_CHECKING:
    from tree_sitter import Node


class _Change(NamedTuple):
    start: int
    end: int
    text: bytes


class _Mend(NamedTuple):
    error: str
    """How clang's message starts."""
    pattern: bytes
    """What stands at the error's line and column."""
    replacement: bytes


_MENDS = (
    # A global called count or array, which this library declares where g++'s has not yet.
    _Mend(r"reference to '\w+' is ambiguous", rb"\w+", rb"::\g<0>"),
    _Mend("a type specifier is required", rb"\bmain\b", b"int main"),
    # int seen[n] = {0};
    _Mend(
        "variable-sized object may not be initialized",
        rb"(\w+)((?:\s*\[[^]]*\])+)\s*=?\s*\{(?:[ {}0.]|false|NULL|nullptr)*\}",
        rb"\1\2, *__zeroed_\1 = (__is_trivially_constructible(__remove_all_extents(decltype(\1)))"
        rb" && __builtin_memset(\1, 0, sizeof \1), nullptr)",
    ),
)
_STREAM_OPERATOR = re.compile(rb"operator\s*(?:<<|>>)\s*\([\w\s:]*stream\s*&\s*(\w+)\s*,")
_ASSIGNMENT_OPERATOR = re.compile(rb"operator\s*[-+*/%]?=\s*\(")
_FUNCTION_NAME = re.compile(rb"(\w+)\s*\(")
_LAST_RESULT = b"__LastResult<>()"


def mend_source(source: bytes, diagnostics: Iterable[Diagnostic]) -> bytes:
    """The source with each error and each missing return mended, of those that can be."""
    lines = source.splitlines(keepends=True)
    changes: set[_Change] = set()
    for diagnostic in diagnostics:
        assert diagnostic.place
        line_start = sum(map(len, lines[: diagnostic.place.line - 1]))
        line_end = sum(map(len, lines[: diagnostic.place.line]))
        at = line_start + diagnostic.column - 1
        if diagnostic.flag == MISSING_RETURN:
            changes.update(_changes_for_missing_return(source, at))
        for mend in _MENDS:
            if re.match(mend.error, diagnostic.text):
                matches = re.compile(mend.pattern).finditer(source, line_start, line_end)
                here = (match for match in matches if match.start() <= at < match.end())
                changes.update(_Change(*match.span(), match.expand(mend.replacement)) for match in here)
    for change in sorted(changes, reverse=True):
        source = source[: change.start] + change.text + source[change.end :]
    return source


def with_variables_renamed(object_file: bytes, names: Iterable[str]) -> bytes:
    """An object file with these global variables renamed.

    A global called close or link shares its name with a function of the C library, which this linker refuses.
    """
    for name in map(str.encode, names):
        # In the table of symbols: the kind, which is 1 for a variable; flags; and the name after its length.
        symbol = rb"(?<=\x01." + re.escape(bytes([len(name)])) + b")" + re.escape(name)
        # No name in C++ has a byte so low, and the length stays the same.
        object_file = re.sub(symbol, bytes([name[0] % 32]) + name[1:], object_file, flags=re.S)
    return object_file


def _changes_for_missing_return(source: bytes, brace: int) -> Iterator[_Change]:
    """Make the function that closes at `brace` report a missing return, and then give what g++ 12 happens to."""
    import tree_sitter_cpp
    from tree_sitter import Language, Parser

    tree = Parser(Language(tree_sitter_cpp.language())).parse(source)
    closing = tree.root_node.descendant_for_byte_range(brace, brace + 1)
    if source[brace : brace + 1] != b"}" or closing is None or (body := closing.parent) is None:
        return
    declarator = body.parent and body.parent.child_by_field_name("declarator")
    head = (declarator and declarator.text) or b""
    value = _LAST_RESULT
    if stream := _STREAM_OPERATOR.search(head):
        value = stream[1]
    elif _ASSIGNMENT_OPERATOR.search(head) and b"," not in head:
        value = b"*this"
    elif name := _FUNCTION_NAME.search(head):
        for call in _recursive_calls_without_return(body, name[1]):
            yield _Change(call.start_byte, call.start_byte, _LAST_RESULT + b", ")
    yield _Change(brace, brace, b"__parlour_missing_return(); return " + value + b"; ")


def _recursive_calls_without_return(body: "Node", name: bytes) -> Iterator["Node"]:
    """The statements in which a function calls itself and forgets to return the result."""
    call = re.compile(rb"(\w+(->|\.))*" + name + rb"\s*\(")
    waiting = [body]
    while waiting:
        node = waiting.pop()
        if node.type != "expression_statement":
            waiting += node.children
        elif node.children[0].type == "call_expression" and call.match(node.text or b""):
            yield node
