#include <iostream>
#include <string>

#include "stack.h"

int main() {
    Stack plates;
    std::string command;
    while (std::cin >> command) {
        if (command == "put") {
            std::string colour;
            int grams = 0;
            std::cin >> colour >> grams;
            plates.put(colour, grams);
        } else if (command == "weigh") {
            std::cout << "Plates: " << plates.count() << ", weighing " << plates.kilograms() << " kg\n";
        } else if (plates.empty()) {
            std::cout << "No plates\n";
        } else {
            std::cout << "Took the " << plates.take() << " plate\n";
        }
    }
}
