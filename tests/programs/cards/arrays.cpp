// The card game on arrays, with each player resuming where they left off.
#include <cstdio>

struct Hand {
    char suit[999], value[999][3];
    bool gone[999];
    int size, next;
} hands[2];

static int find(const Hand& hand, char suit, char value) {
    for (int at = 0; at < hand.size; ++at)
        if (!hand.gone[at] && hand.suit[at] == suit && hand.value[at][0] == value) return at;
    return -1;
}

int main(int, char** argv) {
    const char* names[] = {"Alice", "Bob"};
    for (int player = 0; player < 2; ++player) {
        Hand& hand = hands[player];
        FILE* file = std::fopen(argv[player + 1], "r");
        while (std::fscanf(file, " %c %2s", &hand.suit[hand.size], hand.value[hand.size]) == 2) ++hand.size;
        std::fclose(file);
    }
    for (int player = 0; hands[player].next < hands[player].size;) {
        Hand &mine = hands[player], &theirs = hands[1 - player];
        int at = mine.next++, found = mine.gone[at] ? -1 : find(theirs, mine.suit[at], mine.value[at][0]);
        if (found < 0) continue;
        std::printf("%s picked matching card %c %s\n", names[player], mine.suit[at], mine.value[at]);
        mine.gone[at] = theirs.gone[found] = true;
        player = 1 - player;
    }
    for (int player = 0; player < 2; ++player) {
        std::printf("\n%s's cards:\n", names[player]);
        for (int at = 0; at < hands[player].size; ++at)
            if (!hands[player].gone[at]) std::printf("%c %s\n", hands[player].suit[at], hands[player].value[at]);
    }
}
