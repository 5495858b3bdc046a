// Scores a match by paying each ball to the frames that wait for it, and prints it in capitals between bars.
#include <cstdio>

static int score(FILE* file, int (&frames)[10]) {
    int owed[10] = {}, frame = 0, previous = -1, total = 0;
    for (int mark; (mark = std::fgetc(file)) != '\n';) {
        if (mark == ' ') continue;
        std::printf("%c|", mark == '0' ? '-' : mark);
        int pins = mark == 'X' ? 10 : mark == '/' ? 10 - previous : mark - '0';
        for (int earlier = 0; earlier < frame; ++earlier)
            if (owed[earlier]) frames[earlier] += pins, --owed[earlier];
        bool ends = mark == 'X' || previous >= 0;
        previous = ends ? -1 : pins;
        if (frame == 10) continue;
        frames[frame] += pins;
        if (ends) owed[frame++] = mark == 'X' ? 2 : mark == '/';
    }
    for (int points : frames) total += points;
    return total;
}

int main(int, char** argv) {
    FILE* file = std::fopen(argv[1], "r");
    for (char team[64]; std::fscanf(file, " %63[^\n]", team) == 1;) {
        int total = 0;
        std::printf("===== %s =====\n| FRAME |  1  |  2  |  3  |  4  |  5  |  6  |  7  |  8  |  9  | 10  |\n", team);
        for (int place = 0; place < 4; ++place) {
            char name[64];
            int frames[10] = {}, running = 0;
            std::fscanf(file, " %63[^\n]%*c", name);
            std::printf("+-------+-----------\n| %s\n| BALLS |", name);
            total += score(file, frames);
            std::printf("\n| SCORE |");
            for (int points : frames) std::printf("%4d |", points);
            std::printf("\n| TOTAL |");
            for (int points : frames) std::printf("%d|", running += points);
            std::puts("");
        }
        std::printf("TOTAL:%d\n", total);
    }
    std::fclose(file);
}
