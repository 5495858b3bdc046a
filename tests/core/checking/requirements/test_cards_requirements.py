"""The card exercise's requirements, on right programs in many styles and on programs that plainly lack one thing."""

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.requirements.code import ParsedSource
from parlour_core.checking.requirements.requirement import Status, evaluate_requirements, requirements_share_earned
from support.programs import PROGRAMS

MET, NOT_MET, UNTOLD = Status.MET, Status.NOT_MET, Status.CANNOT_BE_TOLD
CARD = """
struct Card { char suit, value; bool operator==(const Card& o) const { return suit == o.suit; } };
ostream& operator<<(ostream& out, Card card) { return out << card.suit; }
"""
NODE = "struct Node { Card card; Node* next; };"
WALK = "void print() { for (auto* at = head; at; at = at->next) cout << 1; }"
HAND = f"class Hand {{ public: Hand() {{}} ~Hand() {{}} {WALK} private: Node* head; }};"
PLAIN = NODE + HAND
GETTERS = """
class Node { Node* next; public: Node* getNext() { return next; } };
class Hand { Node* head; public: Hand(); ~Hand(); Node* first(); };
"""
MAIN = "int main() { Hand hand; hand.print(); }"


def results(header, main=MAIN, rules="list", card=CARD):
    code = ParsedSource({"cards.h": card + header, "cards.cpp": "", "main.cpp": main})
    return {result.key: result for result in evaluate_requirements(CardsExercise(rules).requirements, code)}


def unmet(*source, **more):
    return {key: result.status for key, result in results(*source, **more).items() if result.status is not MET}


def example(name):
    code = ParsedSource({path.name: path.read_text() for path in (PROGRAMS / "examples/cards" / name).glob("*.*")})
    return evaluate_requirements(CardsExercise().requirements, code)


RIGHT_STYLES = {
    "plain": PLAIN,
    "nested": f"class Hand {{ {NODE} Node *head, *tail; public: Hand(); ~Hand(); {WALK} }};",
    "defined outside": f"class Hand {{ struct Node; Node* head; public: Hand(); ~Hand(); {WALK} }};"
    "struct Hand::Node { Card card; Node* next; };",
    "c typedef": "typedef struct node { Card card; struct node* next; } Node;" + HAND,
    "pointer alias": "struct Node; using Link = Node*; struct Node { Link next; };" + HAND.replace("Node*", "Link"),
    "typedef chain": "typedef struct Node* P; typedef P Q; struct Node { Q next; };" + HAND.replace("Node*", "Q"),
    "template": "template <class T> struct Node { T item; Node<T>* next; };"
    f"template <class T> class List {{ Node<T>* head; public: List(); ~List(); {WALK} }};"
    "template <class T> List<T>::~List() {} using Hand = List<Card>;",
    "node as a parameter": NODE + f"template <class N> class List {{ N* head; public: List(); ~List(); {WALK} }};"
    "using Hand = List<Node>;",
    "smart pointers": "struct Node { std::unique_ptr<Node> next; };"
    "class Hand { std::unique_ptr<Node> head; public: Hand() = default; ~Hand() = default;"
    "void print() { cout << !head->next; } };",
    "sentinel": NODE + "class Hand { Node end; public: Hand() { end.next = &end; } ~Hand(); };",
    "linked base": "struct Link { Link *next, *prev; }; struct Node : Link { Card card; };" + HAND,
    "derived hand": NODE + HAND.replace("Hand", "List").replace("private", "protected") + "struct Hand : List {};",
    "private links": "class Node { friend class Hand; Node* next; };"
    + HAND.replace("public:", "public: Node* first() const;"),
    "own class called list": NODE
    + HAND.replace("class Hand", "template <class T> class Hand").replace("Hand", "list")
    + "class Hand { list<Card> cards; };",
    "namespace": f"namespace game {{ {PLAIN} }} using namespace game;",
    "iterator": NODE + "struct Iterator { Node* at; };" + HAND,
    "other names": PLAIN.replace("Node", "Carta").replace("next", "siguiente").replace("head", "cabeza"),
    "guards": f"#ifndef CARDS_H\n#define CARDS_H\n#define SIZE 52\n{PLAIN}\n#endif\n",
    "comments and strings": PLAIN + '// std::vector<Card> hand;\nconst char* note = "std::list<Card> cards;";',
    "left out": PLAIN + "\n#if 0\nstruct Old { std::vector<Card> cards; };\n#endif\n",
    "helper for tests": NODE + HAND.replace("public:", "public: vector<Card> cards() const;"),
    "table of ranks": PLAIN + "const map<char, int> RANKS = {{'a', 1}};",
    "pool of nodes": NODE + HAND.replace("private:", "private: vector<Node*> spareCards;"),
    "players": PLAIN + "struct Player { Hand hand; Player* opponent; void ask() { opponent->hand.print(); } };",
    "player's place": PLAIN + "struct Player { Hand hand; Node* place; }; Player alice;",
}


@pytest.mark.parametrize("style", RIGHT_STYLES)
def test_a_right_program_meets_them_all_in_any_style(style):
    assert unmet(RIGHT_STYLES[style]) == {}


def test_lines_may_be_read_through_a_vector():
    assert unmet(PLAIN, "int main() { Hand hand; vector<string> lines; lines.push_back(hand.name()); }") == {}


@pytest.mark.parametrize(
    ("header", "doubtful"),
    [
        (
            "struct Node { int next; }; class Hand { Node pool[99]; int first() { return pool[0].next; } };",
            {"own structure", "constructor", "hidden nodes"},
        ),
        ("struct Node { void* next; };" + HAND, {"own structure", "constructor", "hidden nodes"}),
        (NODE + HAND.replace("private:", "private: vector<Card> cards;"), {"own structure"}),
        (
            NODE
            + HAND.replace("Hand() {} ~", "~")
            .replace("head;", "head = nullptr;")
            .replace("at = head = nullptr", "at = head"),
            {"constructor"},
        ),
        (NODE + HAND.replace("~Hand() {}", "").replace("Node* head", "shared_ptr<Node> head"), {"constructor"}),
        (
            NODE + HAND.replace("~Hand() {}", "") + "class Player { Hand hand; ~Player() { hand.clear(); } };",
            {"constructor"},
        ),
        (NODE + HAND.replace("Hand() {} ~", "~").replace("Node* head;", "Node* head{};"), {"constructor"}),
        (GETTERS, {"hidden nodes"}),
        (NODE + HAND.replace("public:", "public: Node* first();"), {"hidden nodes"}),
        (NODE + HAND.replace("private:", "Node* current; private:"), {"hidden nodes"}),
        (
            NODE + f"struct List {{ List(); ~List(); Node* head; {WALK} }}; class Hand {{ List cards; }};",
            {"hidden nodes"},
        ),
        (f"class Hand {{ Hand *head, *next; public: Hand(); ~Hand(); {WALK} }};", {"constructor", "hidden nodes"}),
        ("#define LIFETIME(c) c(); ~c();\n" + NODE + HAND.replace("Hand() {} ~Hand() {}", "LIFETIME(Hand)"), None),
    ],
)
def test_an_unusual_way_is_left_to_the_marker(header, doubtful):
    statuses = unmet(header)
    assert set(statuses.values()) == {UNTOLD}
    assert doubtful in (None, set(statuses))


@pytest.mark.parametrize(
    ("header", "main", "key", "detail"),
    [
        (PLAIN.replace("~Hand() {}", ""), MAIN, "constructor", "Hand has no destructor"),
        (PLAIN.replace("Hand() {} ~", "~"), MAIN, "constructor", "Hand has no constructor"),
        (
            GETTERS,
            "void show(Hand& hand) { hand.first()->getNext(); }" + MAIN,
            "hidden nodes",
            "the game follows the nodes itself, through getNext",
        ),
        (PLAIN.replace("private:", ""), MAIN, "hidden nodes", "Hand::head is public"),
        (
            PLAIN,
            "int main() { Hand hand; hand.first()->next; }",
            "hidden nodes",
            "the game follows the nodes itself, through next",
        ),
    ],
)
def test_one_thing_missing_costs_once(header, main, key, detail):
    assert unmet(header, main) == {key: NOT_MET}
    assert results(header, main)[key].detail == detail


@pytest.mark.parametrize(
    "header",
    [
        "class Hand { std::vector<Card> cards; };",
        "typedef deque<Card> Hand;",
        "class Hand { Card cards[52]; int size; };",
        NODE + HAND.replace("Hand", "Unused") + "class Hand { list<Card> cards; };",
        "struct Node { Node* next; Node() : next(0) {} }; class Hand { vector<Node> cards; };",
        "struct Hand { vector<Card> cards; Hand* opponent; void ask() { opponent->ask(); } };",
        f"/* {PLAIN} */ class Hand {{ set<Card> cards; }};",
    ],
)
def test_a_hand_that_is_no_list_of_ones_own(header):
    assert unmet(header) == dict.fromkeys(["own structure", "constructor", "hidden nodes"], NOT_MET)


@pytest.mark.parametrize(
    ("links", "status"),
    [
        ("Node *left, *right;", MET),
        ("Node* left[2];", MET),
        ("unique_ptr<Node> left, right; Node* parent;", MET),
        ("pair<Node*, Node*> left;", UNTOLD),
        ("Node *next, *prev;", NOT_MET),
    ],
)
def test_the_sorted_rules_ask_for_a_tree_in_any_files(links, status):
    tree = f"struct Node {{ {links} }};" + HAND.replace("at->next", "at->left ? at->right : at->next ? at->prev : 0")
    found = results(tree, rules="sorted")
    assert found["own structure"].status is status
    assert "files" not in found
    assert found["own structure"].weight == sum(each.weight for each in found.values()) / 2


def test_the_examples():
    assert {result.status for result in example("right")} == {MET}
    assert requirements_share_earned(example("never-frees")) == 7 / 8
    structure, *others = example("library-list")
    assert (structure.detail, structure.place.short) == ("it uses std::list, and no nodes", "whatever.cpp:6")
    assert requirements_share_earned([structure, *others]) == 0


def test_a_list_that_is_only_declared_is_told_so():
    detail = results(NODE + "class Hand { Node* head; };")["own structure"].detail
    assert detail == "Node is declared, but nothing that main calls follows its links"


def test_the_lists_own_helpers_may_stand_beside_main():
    helpers = "void clear(Node* node) { if (node) clear(node->next); } void Hand::empty() { clear(head); }"
    assert unmet(PLAIN, helpers + MAIN) == {}
