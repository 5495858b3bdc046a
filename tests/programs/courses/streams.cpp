// Reading, writing and laying out text, as in a first course.
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>
using namespace std;

struct Record {
    char name[12];
    int age;
    double height;
};

void readFromKeyboard() {
    int count;
    string name;
    cin >> count;
    cin.ignore(numeric_limits<streamsize>::max(), '\n');
    getline(cin, name);
    cout << count << " [" << name << "]" << endl;
    while (!(cin >> count)) {
        cin.clear();
        cout << "Not a number: " << char(cin.get()) << '\n';
    }
    double degrees;
    char scale;
    cin >> degrees >> scale;
    cout << count << ' ' << degrees << ' ' << scale << ' ' << cin.peek() << '\n';
    cin >> name;
    cout << cin.eof() << cin.fail() << name << '\n';
}

void tables() {
    cout << left << setw(10) << "Item" << right << setw(8) << "Price" << '\n' << setfill('-') << setw(18) << "" << '\n';
    cout << setfill(' ') << fixed << showpoint << setprecision(2);
    for (double price : {0.005, 2.675, 1234.5, -0.001}) cout << setw(10) << "tea" << setw(8) << price << '\n';
    cout.unsetf(ios::fixed | ios::showpoint);
    cout.precision(6);
    cout << 1e6 << ' ' << 123456789.0 << ' ' << 0.00001234 << ' ' << 1.0f / 3 << ' ' << scientific << 31.4 << '\n';
    cout << defaultfloat << hex << showbase << 255 << oct << ' ' << 8 << dec << showpos << ' ' << 5 << noshowpos << '\n';
    cout << boolalpha << (1 < 2) << ' ' << internal << setw(6) << -42 << ' ' << quoted("a \"b\"") << '\n';
    cout << to_string(2.5) << ' ' << stod("3.25kg") << ' ' << stoll("9000000000") << ' ' << stoi("ff", 0, 16) << '\n';
    printf("%-6s|%5d|%08.3f|%c|%x|%lld|%5.1f%%|%g\n", "ab", 42, 3.14159, 'z', 255, 1LL << 40, 99.95, 1e-5);
}

void numbersInText() {
    for (string text : {"12abc", "3.5e2x", "-.5f", "7d", "1,5", "+8", "0x1A", "99999999999", "", "1e", "inf", "2.5p"}) {
        istringstream whole(text), real(text);
        int count = -1;
        double amount = -1;
        string rest;
        whole >> count;
        cout << text << ": " << bool(whole) << ' ' << count << ' ';
        real >> amount;
        cout << bool(real) << ' ' << amount << ' ';
        if (real >> rest) cout << rest;
        cout << '\n';
    }
    stringstream line("Ada,36,,London");
    for (string cell; getline(line, cell, ',');) cout << '<' << cell << '>';
    cout << '\n';
}

void files() {
    ofstream("scores.txt") << "Ada 90\nBen 85\n";
    ofstream more("scores.txt", ios::app);
    more << "Cy 70";
    more.close();
    ifstream in("scores.txt");
    string name;
    int score;
    while (!in.eof()) {
        in >> name >> score;
        cout << name << '=' << score << ' ';
    }
    in.clear();
    in.seekg(0, ios::end);
    cout << in.tellg() << ' ' << ifstream("none.txt").is_open() << ' ' << ifstream("").is_open() << '\n';

    fstream data("people.dat", ios::in | ios::out | ios::binary | ios::trunc);
    for (int age = 20; age < 23; age++) {
        Record record = {"Dee", age, 1.5};
        data.write(reinterpret_cast<char*>(&record), sizeof record);
    }
    Record second;
    data.seekg(sizeof second);
    data.read(reinterpret_cast<char*>(&second), sizeof second);
    cout << second.name << second.age << ' ' << sizeof second << '\n';

    cout << rename("scores.txt", "old.txt") << remove("people.dat") << (remove("people.dat") != 0) << '\n';
    FILE* file = fopen("old.txt", "r+");
    char word[16];
    while (fscanf(file, "%15s %d", word, &score) == 2) printf("%s:%d ", word, score);
    rewind(file);
    fputs("Eve", file);
    fclose(file);
    if (freopen("old.txt", "r", stdin) && scanf("%15s", word) == 1) puts(word);
}

int main() {
    readFromKeyboard();
    tables();
    numbersInText();
    files();
    cerr << "done" << endl;
    return 3;
}
