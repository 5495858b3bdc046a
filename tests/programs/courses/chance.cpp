// Dice and cards: a seed must give the game that it gives under g++.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>
using namespace std;

template <class Engine>
void play(Engine engine) {
    uniform_int_distribution<int> die(1, 6);
    uniform_int_distribution<long long> large(-5, 1LL << 40);
    uniform_real_distribution<double> fraction(0, 1);
    bernoulli_distribution coin(0.3);
    for (int roll = 0; roll < 6; roll++) cout << die(engine) << ' ' << large(engine) << ' ' << fraction(engine) << coin(engine) << ' ';
    cout << uniform_int_distribution<char>('a', 'z')(engine) << ' ';
    for (int cards : {7, 52}) {
        vector<int> deck(cards);
        iota(deck.begin(), deck.end(), 0);
        shuffle(deck.begin(), deck.end(), engine);
        for (int card : deck) cout << card << ' ';
    }
    cout << '\n';
}

int main() {
    cout << rand() << '\n';
    for (unsigned seed : {0u, 278u, 4000000000u}) {
        srand(seed);
        for (int draw = 0; draw < 40; draw++) cout << rand() % 100 << ' ';
        string letters = "abcdefgh";
        random_shuffle(letters.begin(), letters.end());
        cout << letters << '\n';
    }
    play(mt19937(42));
    play(mt19937_64(42));
    play(default_random_engine(42));
    random_device device;
    cout << (device() >= device.min()) << '\n';
}
