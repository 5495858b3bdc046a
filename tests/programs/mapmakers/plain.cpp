// The race, drawing in Parlour's own order. It is right unless FAULT names a fault.
#include <cstdio>
#include <ctime>

#include "fault.h"

const int ROWS = 10, COLUMNS = 4, CELLS = ROWS * COLUMNS;

struct Mapmaker {
    char name[64], map[CELLS];
    int explored, wins;
} mapmakers[2] = {{}, {"Pamelia Angelina"}};
char region[CELLS];

static char allergen() {
    if (fault("thirds")) return "ADP"[std::rand() % 3];
    int chance = std::rand() % 100;
    return chance < 21 ? 'A' : chance < 58 ? 'D' : 'P';
}

static bool explore(Mapmaker& mapmaker) {
    for (bool again = true; again;) {
        int cell = std::rand() % ROWS * COLUMNS;
        cell += std::rand() % COLUMNS;
        again = mapmaker.map[cell] && !fault("one-draw");
        mapmaker.explored += !mapmaker.map[cell] || fault("repeats");
        if (!mapmaker.map[cell]) mapmaker.map[cell] = fault("afresh") ? allergen() : region[cell];
    }
    return !std::memchr(mapmaker.map, 0, CELLS);
}

int main() {
    std::printf("Who goes first? ");
    std::scanf(fault("first-word") ? "%63s" : "%63[^\n]", mapmakers[0].name);  // name
    if (fault("late")) std::rand();
    if (!fault("unseeded")) std::srand(fault("clock") ? std::time(nullptr) : 278);  // seed
    for (char& cell : region) cell = allergen();
    for (int turn = 0; turn < 2 * 388; ++turn) {
        if (fault("reseeded")) std::srand(278);
        if (explore(mapmakers[turn % 2]) && (turn % 2 || !fault("plays-on"))) break;
        int first = std::rand() % 3, second = std::rand() % 3, lead = (first - second + 3) % 3;
        if (lead || fault("ties")) ++mapmakers[lead != 1].wins;
    }
    for (Mapmaker& mapmaker : mapmakers) {
        std::printf("\n%s\n", mapmaker.name);
        for (int cell = 0; cell < (fault("nine-rows") ? CELLS - COLUMNS : CELLS); ++cell)
            std::printf("%c%c", mapmaker.map[cell] ? mapmaker.map[cell] : 'U', (cell + 1) % COLUMNS ? ' ' : '\n');
        std::printf("Cells explored: %d\n", mapmaker.explored);
        if (!fault("no-wins")) std::printf("Rock Paper Scissors wins: %d\n", mapmaker.wins);
    }
}
