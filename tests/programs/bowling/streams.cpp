// Scores a match from the marks alone, with streams, and says more than the exercise asks.
#include <fstream>
#include <iostream>
#include <string>

static int pins(const std::string& marks, size_t at) {
    return marks[at] == 'X' ? 10 : marks[at] == '/' ? 10 - pins(marks, at - 1) : marks[at] - '0';
}

int main(int, char** argv) {
    std::ifstream file(argv[1]);
    int best = 0;
    for (std::string team; std::getline(file, team);) {
        std::string cards;
        int sum = 0;
        for (std::string name, line; std::getline(file, name) && !name.empty() && std::getline(file, line);) {
            std::string marks, scores, totals;
            for (char mark : line)
                if (mark != ' ') marks += mark;
            int total = 0;
            for (size_t frame = 0, at = 0; frame < 10; ++frame, at += marks[at] == 'X' ? 1 : 2) {
                int points = pins(marks, at) + pins(marks, at + 1);
                if (marks[at] == 'X' || marks[at + 1] == '/') points += pins(marks, at + 2);
                scores += "\t" + std::to_string(points);
                totals += "\t" + std::to_string(total += points);
            }
            cards += name + "\t" + line + "\nFrame scores:" + scores + "\nRunning total:" + totals;
            cards += "\n" + name + "'s total: " + std::to_string(total) + "\n\n";
            sum += total;
        }
        std::cout << "\033[1mTeam " << team << "\033[0m  Total: " << sum << " pins\n" << cards;
        if (sum > best) best = sum;
    }
    std::cout << "The winning total is " << best << "!\n";
}
