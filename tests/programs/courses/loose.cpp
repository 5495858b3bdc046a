// What g++ lets pass, and students therefore hand in.
#include <iomanip>
#include <iostream>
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

int main() {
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
