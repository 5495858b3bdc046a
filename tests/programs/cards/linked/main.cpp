// The card game on a linked list. It is right unless FAULT names a fault.
#include <cstdio>

#include "cards.h"
#include "fault.h"

static int descend(int depth) {
    return depth < 0 ? 0 : 1 + descend(depth + 1);  // recursion
}

int main(int, char** argv) {
    const char* names[] = {"Alice", "Bob"};
    CardList alice(argv[1]), bob(argv[2]);
    CardList* hands[] = {&alice, &bob};
    for (int player = 0;; player = 1 - player) {
        const int asker = fault("only-alice") ? 0 : player;
        Node* node = hands[asker]->head;
        while (node && !hands[1 - asker]->contains(node->card)) node = node->next;
        if (!node) break;
        char card[8];
        std::strcpy(card, node->card);
        std::printf("%s picked matching card %s\n", names[player], card);
        alice.remove(card);
        bob.remove(card);
        if (fault("recursion")) descend(0);
        if (fault("throw")) throw 7;                               // throw
        if (fault("overrun")) card[std::strlen(card) + 5] = '\0';  // overrun
        for (int line = 0; fault("flood") && line < 99999; ++line) std::puts("Alice picked matching card h 3");
    }
    alice.print(names[0]);
    bob.print(names[1]);
    if (fault("reachable")) {
        static Node* kept = new Node;
        std::exit(kept ? 0 : 1);
    }
}
