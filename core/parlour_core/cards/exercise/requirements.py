"""What the card exercise demands of the source: a list or a tree of the student's own, properly wrapped in a class."""

import re
from functools import partial
from typing import NamedTuple

from parlour_core.cards.game import CardRules
from parlour_core.checking.requirements.code import ParsedSource, Token
from parlour_core.checking.requirements.common import require_only_these_sources, require_operator_overloads
from parlour_core.checking.requirements.declarations import ARRAY, POINTER, Class, Field, Function, Words
from parlour_core.checking.requirements.library import CONTAINERS, library_uses
from parlour_core.checking.requirements.requirement import (
    Evidence,
    Requirement,
    cannot_be_told,
    met,
    most_favourable_evidence,
    not_met,
)
from parlour_core.checking.requirements.syntax import ancestors, declarator_layers, text_of, words_in

_SOURCES = ("main.cpp", "cards.cpp", "cards.h")
_SMART_POINTERS = {"unique_ptr", "shared_ptr", "weak_ptr"}
_LINK_NAME = re.compile(r"(?:m_|_)?(?:ne?xt|prev|link|succ|left|right|child|kids)(?!_?(?:turn|player))", re.I)
_LIST_LINK_NAME = re.compile("ne?xt|prev", re.I)
_OTHER_PLAYER = re.compile("opp|(?<![a-z])other|rival|enemy|partner", re.I)
_ITERATOR = re.compile("iter|cursor", re.I)


def requirements(rules: CardRules) -> list[Requirement]:
    """What the cards exercise demands of the source. The first counts as much as the others together."""
    kind = "linked list" if rules is CardRules.LIST else "tree"
    others = [
        Requirement(
            "constructor",
            f"a constructor and a destructor for the {kind}",
            partial(_check_constructor_and_destructor, kind),
        ),
        Requirement(
            "hidden nodes", f"nodes that are hidden from the {kind}'s users", partial(_check_nodes_are_hidden, kind)
        ),
        require_operator_overloads(2),
    ]
    if rules is CardRules.LIST:
        others.append(require_only_these_sources(_SOURCES))
    wording = f"a {kind} of your own, and no hand kept in a library container"
    return [Requirement("own structure", wording, partial(_check_own_structure, kind), len(others)), *others]


class NodeClass(NamedTuple):
    """A class whose objects link to others of their kind."""

    node: Class
    links: list[Field]


def _fields_of_types(code: ParsedSource, owner: Class, names: Words) -> list[Field]:
    return [field for field in owner.fields if not field.is_static and names & code.expand_aliases(field.type)]


def _node_classes(code: ParsedSource) -> list[NodeClass]:
    """The node classes in use. A link may go through another class, as when a node holds the rest of the list."""
    found = []
    for each in code.classes:
        names = {each.name} | {other.name for other in code.derived_from(each.name)}
        links = _fields_of_types(code, each, names)
        if not links:
            between = {other.name for name in names for other in code.classes_with_field_of(name)}
            links = _fields_of_types(code, each, between)
        links = [link for link in links if not _OTHER_PLAYER.search(link.name) and _is_link_used(code, link)]
        if links and each.name in code.words_reachable_from_main:
            found.append(NodeClass(each, links))
    return found


def _is_link_used(code: ParsedSource, link: Field) -> bool:
    """Whether any function's body names a link. Declaring it, or setting it in a constructor's list, is not enough."""
    return any(node.type == "compound_statement" for use in code.tokens(link.name) for node in ancestors(use.node))


def _field_named_like_a_link(code: ParsedSource) -> Field | None:
    """A field that may link nodes by an index or by a pointer of another type."""
    fields = (
        field
        for each in code.classes
        if each.name in code.words_reachable_from_main or not each.name
        for field in each.fields
    )
    return next((field for field in fields if _LINK_NAME.match(field.name) and _is_link_used(code, field)), None)


def _evidence_without_node_class(code: ParsedSource, kind: str) -> Evidence:
    if link := _field_named_like_a_link(code):
        return cannot_be_told(f"no class points to its own kind, but {link.name} may be a link", link.place)
    return not_met(f"there is no {kind} of your own")


def _check_own_structure(kind: str, code: ParsedSource) -> Evidence:
    containers = [use for use in library_uses(code, *CONTAINERS) if use.node.parent and _is_container_really_used(use)]
    nodes = _node_classes(code)
    if not nodes:
        if _field_named_like_a_link(code):
            return _evidence_without_node_class(code, kind)
        if containers:
            return not_met(f"it uses std::{text_of(containers[0].node)}, and no nodes", containers[0].place)
        if unused := next((each for each in code.classes if _fields_of_types(code, each, {each.name})), None):
            return not_met(f"{unused.name} is declared, but nothing that main calls follows its links", unused.place)
        return not_met("no class points to its own kind")
    if kind == "tree":
        branching = [each for each in nodes if _is_tree_node(code, each)]
        if not branching:
            node, (link, *_) = nodes[0]
            if _LIST_LINK_NAME.search(link.name):
                return not_met(f"{node.name} is the node of a list", link.place)
            return cannot_be_told(f"{node.name} has one link, which may lead to several nodes", link.place)
        nodes = branching
    if hand := next((use for use in containers if _may_hold_a_hand(code, use, nodes)), None):
        return cannot_be_told(f"it has nodes, but this std::{text_of(hand.node)} may hold a hand too", hand.place)
    return met(f"{nodes[0].node.name} links to its own kind", nodes[0].links[0].place)


def _is_container_really_used(container: Token) -> bool:
    """Whether a container is more than named, as it is by `using std::list`."""
    return all(node.type != "using_declaration" for node in ancestors(container.node))


def _is_tree_node(code: ParsedSource, each: NodeClass) -> bool:
    links = [link for link in each.links if not _LIST_LINK_NAME.search(link.name)]
    has_several = any(code.expand_aliases(link.type) & {ARRAY, *CONTAINERS} for link in each.links)
    return has_several or (len(each.links) > 1 and bool(links))


def _may_hold_a_hand(code: ParsedSource, container: Token, nodes: list[NodeClass]) -> bool:
    """Whether a class keeps cards in it, or anything is erased from it, unlike lines read in or a table of ranks."""
    declaration = next((node for node in ancestors(container.node) if node.type.endswith("declaration")), None)
    elements = code.expand_aliases(words_in(container.node.parent))
    if declaration is None or (POINTER in elements and elements & {each.node.name for each in nodes}):
        return False
    declarators = [declarator_layers(each) for each in declaration.children_by_field_name("declarator")]
    names = [text_of(layers[-1]) for layers in declarators if all("function" not in each.type for each in layers)]
    if declaration.type == "field_declaration" and any(re.search("hand|card", name, re.I) for name in names):
        return True
    erased_from = (words_in(use.node.parent) for use in code.tokens("erase", "remove"))
    return any(words.intersection(names) for words in erased_from)


def _classes_that_hold_nodes(code: ParsedSource, nodes: list[NodeClass]) -> list[Class]:
    """The classes that may be the list itself: those that hold a node, and are neither nodes nor iterators."""
    names = {each.node.name for each in nodes}
    names |= {each.name for each in code.classes if each.bases & names}
    others = [
        each for each in code.classes if not _ITERATOR.search(each.name) and each.name in code.words_reachable_from_main
    ]
    holders = [
        each for each in others if _head_fields(code, each, names) and (each.name not in names or len(nodes) > 1)
    ]
    # The type of the head may be a template's parameter, or void.
    unknown = [each for each in others if each.name not in names and _pointers_to_unknown_types(code, each)]
    return holders or unknown


def _head_fields(code: ParsedSource, owner: Class, nodes: Words) -> list[Field]:
    """A class's fields that lead to nodes. One node held by value counts only if nothing points to one."""
    fields = _fields_of_types(code, owner, nodes)
    return [field for field in fields if code.expand_aliases(field.type) & {POINTER, *_SMART_POINTERS}] or fields


def _pointers_to_unknown_types(code: ParsedSource, owner: Class) -> list[Field]:
    return [field for field in owner.fields if POINTER in field.type and not field.type & {"char", *code.type_names}]


def _wrapper_classes(code: ParsedSource, inner: Class) -> list[Class]:
    """The classes that hold this class, or derive from it."""
    return [
        each for each in (*code.classes_with_field_of(inner.name), *code.derived_from(inner.name)) if each is not inner
    ]


def _check_constructor_and_destructor(kind: str, code: ParsedSource) -> Evidence:
    if not (nodes := _node_classes(code)):
        return _evidence_without_node_class(code, kind)
    if lists := _classes_that_hold_nodes(code, nodes):
        return most_favourable_evidence(_constructor_and_destructor_evidence(code, each, nodes) for each in lists)
    node = nodes[0].node
    if code.constructors(node) and code.destructors(node):
        return cannot_be_told(f"{node.name} has both, but is a node as well as the {kind}", node.place)
    return not_met(f"no class holds the {kind}", node.place)


def _constructor_and_destructor_evidence(code: ParsedSource, owner: Class, nodes: list[NodeClass]) -> Evidence:
    family = code.class_and_its_bases(owner) + code.derived_from(owner.name)
    constructors = [function for each in family for function in code.constructors(each)]
    destructors = [function for each in family for function in code.destructors(each)]
    if constructors and destructors:
        return met(f"{owner.name} has both", destructors[0].place)
    if not destructors:
        if any(code.expand_aliases(field.type) & {*_SMART_POINTERS, *CONTAINERS} for field in owner.fields):
            return cannot_be_told(f"{owner.name} has no destructor, but its members may free the nodes", owner.place)
        for other in [*_wrapper_classes(code, owner), *(each.node for each in nodes)]:
            for destructor in code.destructors(other):
                if words_in(destructor.body) & {"delete", "("}:
                    return cannot_be_told(f"the nodes may be freed by ~{other.name}", destructor.place)
        return not_met(f"{owner.name} has no destructor", owner.place)
    if any(field.has_initial_value for field in owner.fields):
        return cannot_be_told(f"{owner.name} has no constructor, but gives its data first values", owner.place)
    return not_met(f"{owner.name} has no constructor", owner.place)


def _check_nodes_are_hidden(kind: str, code: ParsedSource) -> Evidence:
    if not (nodes := _node_classes(code)):
        return _evidence_without_node_class(code, kind)
    if walked := _link_used_by_main(code, nodes):
        return not_met(f"the game follows the nodes itself, through {text_of(walked.node)}", walked.place)
    if lists := _classes_that_hold_nodes(code, nodes):
        return most_favourable_evidence(_evidence_that_nodes_are_hidden(code, each, nodes) for each in lists)
    node, links = nodes[0]
    if _public_link_names(code, nodes):
        return not_met(f"no class holds the {kind}, and {node.name}'s links are public", links[0].place)
    return cannot_be_told(f"{node.name}'s links are private, but it is a node as well as the {kind}", node.place)


def _public_link_names(code: ParsedSource, nodes: list[NodeClass]) -> Words:
    """The names by which anyone can go from a node to the next: its public links, and the functions that return one."""
    links = {link.name for each in nodes for link in each.links if link.is_public}
    for node, _ in nodes:
        public = (each for each in code.members(node) if each.is_public)
        links |= {each.name for each in public if _returns_a_node(code, each, {node.name})}
    return links


def _returns_a_node(code: ParsedSource, function: Function, nodes: Words) -> bool:
    returns = code.expand_aliases(function.returns)
    return bool(returns & nodes and returns & {POINTER, *_SMART_POINTERS})


def _link_used_by_main(code: ParsedSource, nodes: list[NodeClass]) -> Token | None:
    """A use of a link by main or its helpers. A name that another class has for something else proves nothing."""
    names = {each.node.name for each in nodes}
    taken = {field.name for each in code.classes if each.name not in names for field in each.fields}
    taken |= {each.name for each in code.functions if each.owner not in names}
    game = [each.node for each in _main_and_its_helpers(code)]
    for use in code.tokens(*sorted(_public_link_names(code, nodes) - taken)):
        above = list(ancestors(use.node))
        is_in_a_class = any(node.type == "field_declaration_list" for node in above)
        if use.node.type == "field_identifier" and not is_in_a_class and any(node in game for node in above):
            return use
    return None


def _main_and_its_helpers(code: ParsedSource) -> list[Function]:
    """Main, and the functions beside it that are no friends, unless a class's own functions are in that file too."""
    mains = [each for each in code.functions if each.full_name == "main"]
    files = {main.place.file for main in mains}
    beside = [each for each in code.functions if each.is_defined and each.place.file in files]
    friends = {each.name for each in code.functions if each.is_friend}
    return mains if any(each.owner for each in beside) else [each for each in beside if each.name not in friends]


def _evidence_that_nodes_are_hidden(code: ParsedSource, owner: Class, nodes: list[NodeClass]) -> Evidence:
    names = {each.node.name for each in nodes}
    heads = _head_fields(code, owner, names) or _pointers_to_unknown_types(code, owner) or owner.fields
    public = [head for head in heads if head.is_public]
    is_private_type = all(not node.is_public for node, _ in nodes)
    if public:
        detail = f"{owner.name}::{public[0].name} is public"
        wrappers = _wrapper_classes(code, owner)
        holding = [field for each in wrappers for field in _fields_of_types(code, each, {owner.name})]
        is_wrapped = not owner.is_public or (wrappers and not any(field.is_public for field in holding))
        if len(public) < len(heads) or is_wrapped or is_private_type:
            return cannot_be_told(f"{detail}, but the nodes may be out of reach all the same", public[0].place)
        return not_met(detail, public[0].place)
    if not is_private_type and _public_link_names(code, nodes):
        for function in code.members(owner):
            if function.is_public and _returns_a_node(code, function, names):
                return cannot_be_told(f"{function.full_name} hands out a node", function.place)
    return met(f"{owner.name}::{heads[0].name} is private", heads[0].place)
