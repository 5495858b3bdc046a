// The card game on nodes that hold a std::string. It is right unless FAULT names a fault.
#include <fstream>
#include <iostream>
#include <string>

#include "fault.h"

struct Node {
    std::string card;
    Node* next;
};

static Node** find(Node** link, const std::string& card) {
    while (*link && !((*link)->card == card)) link = &(*link)->next;  // compared
    return link;
}

static void drop(Node** link) {
    Node* node = *link;
    if (!fault("stays-linked")) *link = node->next;
    delete node;  // deleted
}

int main(int, char** argv) {
    const char* names[] = {"Alice", "Bob"};
    Node* hands[] = {nullptr, nullptr};
    for (int player : {0, 1}) {
        std::ifstream file(argv[1 + player]);
        Node** link = &hands[player];
        for (std::string line; getline(file, line); link = &(*link)->next) *link = new Node{line, nullptr};
    }
    for (int player = 0;; player = 1 - player) {
        Node** own = &hands[player];
        while (*own && !*find(&hands[1 - player], (*own)->card)) own = &(*own)->next;
        if (!*own) break;
        std::cout << names[player] << " picked matching card " << (*own)->card << std::endl;
        drop(find(&hands[1 - player], (*own)->card));
        drop(own);
    }
    for (int player : {0, 1}) {
        std::cout << "\n" << names[player] << "'s cards:\n";
        while (Node* node = hands[player]) {
            std::cout << node->card << "\n";
            hands[player] = node->next;
            delete node;
        }
    }
}
