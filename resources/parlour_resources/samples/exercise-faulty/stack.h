#pragma once
#include <string>

// A stack of plates, kept as a linked list with the top plate first.
class Stack {
public:
    Stack() = default;
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;

    ~Stack() {
        while (!empty()) take();
    }

    bool empty() const { return top == nullptr; }

    void put(const std::string& colour, int grams) { top = new Plate{colour, grams, top}; }

    // Removes the top plate, and gives its colour.
    std::string take() {
        Plate* plate = top;
        std::string colour = plate->colour;
        delete plate;
        top = plate->below;
        return colour;
    }

    int count() const {
        int plates = 0;
        for (Plate* plate = top; plate; plate = plate->below) ++plates;
        return plates;
    }

    double kilograms() const {
        int grams = 0;
        for (Plate* plate = top; plate; plate = plate->below) grams += plate->grams;
        return grams / 1000;
    }

private:
    struct Plate {
        std::string colour;
        int grams;
        Plate* below;
    };
    Plate* top = nullptr;
};
