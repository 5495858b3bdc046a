#pragma once

struct Node {
    char card[8];
    Node* next;
    bool hidden;
};

class CardList {
public:
    explicit CardList(const char* path);
    ~CardList();
    bool contains(const char* card) const;
    void remove(const char* card);
    void print(const char* name) const;
    int size() const;
    Node* head = nullptr;

private:
    void append(const char* card);
};
