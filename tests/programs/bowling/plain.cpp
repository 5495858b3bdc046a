// Scores a match of four bowlers a team, ball by ball. It is right unless FAULT names a fault.
#include <cstdio>

#include "fault.h"

struct Bowler {
    char name[64], rolls[128];
    int scores[10], total;
};

static void score(Bowler& bowler, const char* rolls) {
    int pins[32] = {}, count = 0;
    for (const char* mark = rolls; *mark && count < 24; ++mark) {
        if (*mark == ' ' && fault("trailing") && mark[1] == '\n') pins[0] = 0;
        if (*mark == ' ' || *mark == '\n') continue;
        if (fault("ten") && mark[0] == '1' && mark[1] == '0') pins[count++] = 10, ++mark;
        else if (*mark == '/') pins[count] = 10 - pins[count - 1], ++count;
        else pins[count++] = *mark == 'X' ? 10 : *mark - '0';
    }
    bowler.total = 0;
    for (int frame = 0, ball = 0; frame < 10; ++frame) {
        bool strike = pins[ball] == 10 || (fault("gutter-spare") && pins[ball + 1] == 10);
        int two = pins[ball] + pins[ball + 1], points = two + (two >= 10 ? pins[ball + 2] : 0);
        if (fault("ninth") && frame == 8 && strike && pins[ball + 1] == 10) points = 20;
        if (fault("tenth") && frame == 9 && two == 10 && !strike) points = 10;
        if (fault("spare-strike") && frame < 9 && two == 10 && !strike && pins[ball + 2] == 10) points = 10;
        bowler.total += bowler.scores[frame] = points;
        ball += strike ? 1 : 2;
    }
}

int main(int, char** argv) {
    FILE* file = std::fopen(argv[1], "r");
    for (char team[64]; std::fscanf(file, " %63[^\n]", team) == 1;) {
        Bowler bowlers[4] = {};
        int total = 0;
        for (Bowler& bowler : bowlers) {
            std::fscanf(file, fault("short-name") ? " %19[^\n] " : " %63[^\n] ", bowler.name);
            if (!std::fgets(bowler.rolls, sizeof bowler.rolls, file)) return 0;
            score(bowler, bowler.rolls);
            total = bowler.total + (fault("team") ? 0 : total);
        }
        std::printf("Team: %s\nTotal: %d\n", team, total);
        for (Bowler& bowler : bowlers) {
            std::printf("\n%s %sscore", bowler.name, bowler.rolls);
            for (int points : bowler.scores) std::printf("%5d", points);
            std::printf("\n%s", fault("unlabelled") ? "" : "total");
            int running = 0;
            for (int points : bowler.scores) std::printf("%5d", running = (running + points) % (fault("byte") ? 256 : 999));
            std::puts("");
        }
    }
    std::fclose(file);
}
