// The race with one draw a cell. It prints the maps on their side between bars, then the region, then a table.
#include <cstdio>
#include <cstdlib>

char region[40], maps[2][40], names[2][64] = {"", "Pamelia Angelina"};

static void show(const char* title, const char* cells) {
    std::printf("%s\n    0   1   2   3   4   5   6   7   8   9\n", title);
    for (int column = 0; column < 4; ++column) {
        std::printf("  +---+---+---+---+---+---+---+---+---+---+\n%d |", column);
        for (int row = 0; row < 10; ++row) std::printf(" %c |", cells[4 * row + column] ? cells[4 * row + column] : 'U');
        std::puts("");
    }
}

int main() {
    std::scanf("%63[^\n]", names[0]);
    std::srand(278);
    for (char& cell : region) {
        double chance = std::rand() / (RAND_MAX + 1.0);
        cell = chance < 0.37 ? 'D' : chance < 0.58 ? 'A' : 'P';
    }
    int explored[2] = {}, wins[2] = {}, ties = 0;
    for (int who = 0;; who = 1 - who) {
        int cell;
        do cell = std::rand() % 40;
        while (maps[who][cell]);
        maps[who][cell] = region[cell];
        if (++explored[who] == 40) break;
        int mine = std::rand() % 3, theirs = std::rand() % 3;
        ++(mine == theirs ? ties : wins[mine == (theirs + 1) % 3 ? who : 1 - who]);
    }
    show(names[1], maps[1]);
    show(names[0], maps[0]);
    show("The Hip Hop Garden", region);
    std::printf("Legend: A, D, P, U\n\n%-20s| Cells explored | RPS wins | Ties\n", "Name");
    for (int who = 0; who < 2; ++who) std::printf("%-20s| %14d | %8d | %d\n", names[who], explored[who], wins[who], ties);
}
