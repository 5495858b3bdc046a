// What g++ lets pass, and students therefore hand in.
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <list>
using namespace std;;

template <class T>
struct Box {
    T item;
    void neverUsed() { this->missing(); item = undeclared(item); }
};

struct Money {
    Money(int);
    int pence;
};
Money::Money(int pence) : pence(pence) {}

struct Card {
    int value;
    bool operator<(Card& other) { return value < other.value; }
    bool operator==(const Card& other) { return value == other.value; }
};

void compareWithoutConst() {
    Card cards[] = {{3}, {1}, {2}, {2}};
    cout << max_element(cards, cards + 4)->value << find(cards, cards + 4, Card{2}) - cards;
    sort(cards, cards + 4);
    list<Card> hand(cards, unique(cards, cards + 4));
    hand.sort();
    hand.remove(Card{1});
    cout << hand.front().value << hand.size() << endl;
}

int main() {
    compareWithoutConst();
    // Each of these comes along with <iostream> or <iomanip>.
    string word = "level";
    stringstream digits;
    digits << abs(-12) << char(toupper('x')) << max(1, 2) << isdigit('a') << atoi("5") << EXIT_SUCCESS;
    printf("%s %d\n", digits.str().c_str(), equal(word.begin(), word.end(), word.rbegin()));
    swap(word[0], word[1]);
    pair<int, string> entry = make_pair(time(0) > 0, word);

    int length = word.size();
    char narrow[] = {length + 60, 0};
    register uint middle = 5;
    Box<int> box = {1};
    cout << entry.second << narrow << (1 < middle < 3) << box.item << Money(3).pence << endl;
    system("pause");
    system("cls");
}
