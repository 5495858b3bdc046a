// The race under the race rules for 150 rounds. It draws columns before rows, and prints every round.
#include <cstdio>
#include <cstdlib>

char region[10][4], maps[2][10][4], names[2][64] = {"", "Pamelia Angelina"};
int explored[2], wins[2];

int main() {
    srand(278);
    std::printf("Enter the name of mapmaker 1: ");
    std::scanf("%63[^\n]", names[0]);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 10; ++row) {
            int chance = rand() % 100 + 1;
            region[row][column] = chance <= 42 ? 'P' : chance <= 79 ? 'D' : 'A';
        }
    int turn = 0;
    for (; turn < 300 && explored[0] < 40 && explored[1] < 40; ++turn) {
        int who = turn % 2, column = rand() % 4, row = rand() % 10;
        explored[who] += !maps[who][row][column];
        maps[who][row][column] = region[row][column];
        int winner = rand() % 3;
        if (winner < 2) ++wins[winner];
        std::printf("Round %d: %s explored (%d, %d) and has %d wins\n", turn / 2 + 1, names[who], row, column, wins[who]);
    }
    for (int who = 0; who < 2; ++who) {
        std::printf("\nMapmaker %d, %s, explored %d of 40 cells and won %d games.\n", who + 1, names[who], explored[who], wins[who]);
        for (auto& row : maps[who]) {
            for (char cell : row) std::printf("[%c]", cell ? cell : 'U');
            std::puts("");
        }
    }
    std::printf("%s wins after %d rounds!\n", names[explored[1] > explored[0]], (turn + 1) / 2);
}
