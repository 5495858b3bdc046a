#include <fstream>
#include <iostream>

#include "tally.h"

int main(int count, char** arguments) {
    std::ifstream file;
    if (count > 1) {
        file.open(arguments[1]);
        if (!file) {
            std::cout << "Cannot open " << arguments[1] << "\n";
            return 3;
        }
    }
    std::cout << "Mean: " << mean(count > 1 ? file : std::cin) << "\n";
}
