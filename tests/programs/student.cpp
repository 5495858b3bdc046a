// The card game in C++. Built with -DFAULTY, it follows a null pointer once a hand runs out.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <list>
#include <string>

int main(int, char** argv) {
    // The bundle's libraries must not be forced on a student's program.
    const char* path = std::getenv("LD_LIBRARY_PATH");
    if (path && std::string(path).find("_internal") != std::string::npos) return 9;

    const char* names[] = {"Alice", "Bob"};
    std::list<std::string> hands[2];
    for (int player = 0; player < 2; ++player) {
        std::ifstream file(argv[player + 1]);
        for (std::string card; std::getline(file, card);) hands[player].push_back(card);
    }
    for (int player = 0;; player = 1 - player) {
        auto &mine = hands[player], &theirs = hands[1 - player];
        auto pick = std::find_first_of(mine.begin(), mine.end(), theirs.begin(), theirs.end());
        if (pick == mine.end()) break;
        std::cout << names[player] << " picked matching card " << *pick << "\n";
        theirs.erase(std::find(theirs.begin(), theirs.end(), *pick));
        mine.erase(pick);
#ifdef FAULTY
        if (mine.empty()) *static_cast<volatile int*>(nullptr) = 0;
#endif
    }
    for (int player = 0; player < 2; ++player) {
        std::cout << "\n" << names[player] << "'s cards:\n";
        for (const auto& card : hands[player]) std::cout << card << "\n";
    }
}
