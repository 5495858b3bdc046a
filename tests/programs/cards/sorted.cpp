// The card game under the sorted rules, with a hand as a set of ranks.
#include <cstdio>
#include <cstring>

const char* const suits = "cdsh";
const char* const values[] = {"a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k"};

static void print(int rank) { std::printf("%c %s\n", suits[rank / 13], values[rank % 13]); }

int main(int, char** argv) {
    const char* names[] = {"Alice", "Bob"};
    bool holds[2][52] = {};
    for (int player = 0; player < 2; ++player) {
        FILE* file = std::fopen(argv[player + 1], "r");
        for (char suit, value[3]; std::fscanf(file, " %c %2s", &suit, value) == 2;)
            for (int rank = 0; rank < 52; ++rank)
                if (suits[rank / 13] == suit && !std::strcmp(values[rank % 13], value)) holds[player][rank] = true;
        std::fclose(file);
    }
    for (int player = 0, step = 0; step < 52; ++step) {
        int rank = player ? 51 - step : step;
        if (!holds[0][rank] || !holds[1][rank]) continue;
        std::printf("%s picked matching card ", names[player]);
        print(rank);
        holds[0][rank] = holds[1][rank] = false;
        player = 1 - player;
        step = -1;
    }
    for (int player = 0; player < 2; ++player) {
        std::printf("\n%s's cards:\n", names[player]);
        for (int rank = 0; rank < 52; ++rank)
            if (holds[player][rank]) print(rank);
    }
}
