// A hand as a linked list. The tests find each faulty line by its comment.
#include "cards.h"

#include <cstdio>

#include "fault.h"

CardList::CardList(const char* path) {
    FILE* file = std::fopen(path, "r");
    for (char line[8]; std::fgets(line, sizeof line, file);) append(std::strtok(line, "\n"));
    std::fclose(file);
}

CardList::~CardList() {
    if (fault("no-destructor")) return;
    while (Node* node = head) {
        head = node->next;
        delete node;
    }
}

void CardList::append(const char* card) {
    Node* node = new Node;  // allocated
    std::strcpy(node->card, card);
    node->next = nullptr;
    if (!fault("unset")) node->hidden = false;
    Node** link = &head;
    while (*link) link = &(*link)->next;
    *link = node;
}

bool CardList::contains(const char* card) const {
    for (Node* node = head; node; node = node->next) {
        if (fault("tail") && !node->next) break;
        if (!std::strcmp(node->card, card)) return true;
    }
    return false;
}

void CardList::remove(const char* card) {
    Node** found = nullptr;
    for (Node** link = &head; *link; link = &(*link)->next) {
        if (!std::strcmp((*link)->card, card) && (!found || fault("last-copy"))) found = link;
    }
    Node* node = *found;
    Node* next = node->next;
    if (fault("null-next") && size() > 3 && !next) *found = next->next;  // null-next
    if (!fault("leak")) delete node;                                     // deleted
    if (fault("twice")) delete node;                                     // twice
    *found = fault("freed") ? node->next : next;                         // freed
    if (fault("peek") && node->hidden) std::fflush(stdout);
    if (fault("every-copy") && contains(card)) remove(card);
}

int CardList::size() const {
    int count = 0;
    for (Node* node = head; node; node = node->next) ++count;
    return count;
}

void CardList::print(const char* name) const {
    if (!fault("no-blank")) std::puts("");
    std::printf("%s's cards:%s\n", name, fault("space") ? " " : "");
    if (fault("null-head") && size() < 2) std::fputc(head->next->card[0], stderr);  // null-head
    for (Node* node = head; node; node = node->next) {
        if (node->hidden) std::fflush(stdout);  // unset
        std::printf("%s%s\n", node->card, fault("space") ? " " : "");
    }
}
