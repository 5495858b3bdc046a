// Each fault that the box can find. The first argument names one, and a comment marks each line that matters to it.
#include <cassert>
#include <cstring>
#include <fstream>
#include <iostream>
#include <random>
#include <vector>
using namespace std;

struct Node {
    Node(int value) : value(value), name("h k") {}
    int value;
    string name;
    Node* next;
};

struct Link {
    int value;
    Link* next;
};

struct Base { int small; };
struct Derived : Base { int large[9]; };
struct Mistake {};

struct Stack {
    ~Stack() { delete top; }  // destructor
    int* top = new int;
};

struct Hasty {
    ~Hasty() {
        delete top;   // hasty delete
        *top = 0;     // hasty write
    }
    int* top = new int;
};

volatile int sink;
int four = 4, zero = 0, table[4];
Node* kept;

Node* make() {
    Node* node = new Node(1);  // made
    node->next = nullptr;
    return node;
}

Node* deleted() {
    Node* node = make();
    delete node;  // deleted
    return node;
}

int forever(int depth) { return depth < 0 ? 0 : forever(depth + 1) + 1; }  // recursion
int deep(int depth) { return depth ? deep(depth - 1) + 1 : 0; }
void promises() noexcept { throw Mistake(); }  // noexcept
void byValue(Stack) {}
Hasty neverCalled(Hasty& hasty) { return hasty; }

int* local() {
    int value = 1;
    return &value;  // returned local
}

void hugeLocal() {  // huge local
    int cells[5000000];
    sink = cells[four] = 1;
}

struct Chain {
    Chain& operator=(const Chain& other) { value = other.value; }  // no return
    int value;
};
ostream& operator<<(ostream& out, const Chain& chain) { out << chain.value; }
int gcd(int one, int other) {
    if (!other) return one;
    gcd(other, one % other);
}

void accesses(string name) {
    if (name == "read deleted") sink = deleted()->value;  // read deleted
    if (name == "write deleted") deleted()->next = nullptr;  // write deleted
    if (name == "deleted string") sink = deleted()->name == "h k";  // deleted string
    if (name == "past block") { int* cells = new int[4]; cells[four] = 1; delete[] cells; }  // past block
    if (name == "before block") { int* cells = new int[4]; sink = cells[zero - 1]; delete[] cells; }  // before block
    if (name == "past local") { int cells[4] = {}; cells[four] = 1; }  // past local
    if (name == "past sized") { int cells[four]; cells[four] = 1; }  // past sized
    if (name == "past global") table[four] = 1;  // past global
    if (name == "past vector") { vector<int> cells(1); cells.reserve(9); sink = cells[four]; }  // past vector
    if (name == "past string") sink = string("ab")[four];  // past string
    if (name == "empty vector") { vector<int> cells(1); cells.clear(); sink = cells.front(); }  // empty vector
    if (name == "grown") { vector<int> cells{1}; int& first = cells[0]; cells.resize(99); sink = first; }  // grown
    if (name == "nested") {
        typedef vector<vector<vector<int>>> Cube;
        Cube* cube = new Cube{{{7}}};
        int& corner = (*cube)[0][0][0];
        delete cube;  // nested delete
        sink = corner;  // nested read
    }
    if (name == "scope") { int* pointer; { int inner = 1; pointer = &inner; } sink = *pointer; }  // scope
    char word[4] = "abc";
    if (name == "strcpy") strcpy(word, name.c_str());  // strcpy
    if (name == "strcat") strcat(word, name.c_str());  // strcat
    if (name == "sprintf") sprintf(word, "%d", 1000 * four);  // sprintf
    if (name == "fgets") fgets(word, 2 * four, stdin);  // fgets
    if (name == "cin") cin >> (char*)word;  // cin
    if (name == "memset") memset(word, 0, four + 1);  // memset
    char* gone = strdup("text");
    free(gone);  // freed
    if (name == "strcmp") sink = strcmp(gone, "text");  // strcmp
    if (name == "printf") fprintf(stderr, "%s!", gone);  // printf
}

void deletes(string name) {
    if (name == "twice") { int* cell = new int; delete cell; delete cell; }  // twice
    if (name == "brackets") { int* cells = new int[four]; delete cells; }  // brackets
    if (name == "brackets of objects") { string* words = new string[four]; delete words; }  // brackets of objects
    if (name == "not new") { int* cell = &four; delete cell; }  // not new
    if (name == "not virtual") { Base* base = new Derived; delete base; }  // not virtual
    if (name == "copy") { Stack stack; byValue(stack); }  // copy
    if (name == "hasty") Hasty hasty;
    if (name == "leak") { Node* node = make(); node->next = new Node(2); }
    if (name == "ring") { Node* node = make(); node->next = new Node(2); node->next->next = node; }
    if (name == "reachable") kept = make();
    if (name == "exit") { vector<int> cells(9); exit(0); }
}

void unsetValues(string name) {
    if (name == "unset member") {
        Node* node = new Node(1);  // unset node
        Node copied = *node;
        copied.next = node->next;
        if (node->next) sink = 1;  // unset member
        delete node;
    }
    if (name == "unset total") { int total; total += four; cout << total << endl; }  // unset total
    if (name == "unset flag") { bool found; if (found) sink = 1; }  // unset flag
    if (name == "unset sign") { int best; if (best > 0) sink = 1; }  // unset sign
    if (name == "unset pointer") { Node* node; sink = node->value; }  // unset pointer
    if (name == "unset copied") { Node one(1); Node other = one; other.next = one.next; sink = other.value; }
}

void endings(string name) {
    if (name == "null") { Node* node = nullptr; sink = node->value; }  // null
    if (name == "walks deleted") for (Link* link = new Link{1, nullptr}; link; link = link->next) delete link;  // walks deleted
    if (name == "literal") { char* text = (char*)"abc"; text[0] = 'x'; }  // literal
    if (name == "null file") fclose(fopen("none.txt", "r"));  // null file
    if (name == "divide") sink = four / zero;  // divide
    if (name == "stoi") sink = stoi("x");  // stoi
    if (name == "throw") throw "text";  // throw
    if (name == "noexcept") promises();
    if (name == "assert") assert(four == 5);  // assert
    if (name == "abort") abort();  // abort
    if (name == "recursion") sink = forever(0);
    if (name == "huge local") hugeLocal();
    if (name == "loop") while (four) sink = deep(9);  // loop
    if (name == "flood") while (four) puts(string(999, 'x').c_str());  // flood
    if (name == "greed") while (four) kept = (Node*)new char[50 << 20];  // greed
    if (name == "scribble") for (ofstream out("big"); four;) out << string(1 << 20, 'x');  // scribble
    if (name == "status") exit(-1);
}

void world(string name, char** arguments) {
    if (name == "deep") sink = deep(50000);
    if (name == "long") {
        int* cells = new int[1000]();  // long
        for (int round = atoi(arguments[2]); round > 0; round--)
            for (int at = 0; at < 1000; at++) cells[at] += at;
        cout << cells[1] << endl;
        if (arguments[3]) cells[1000 * (four - 3)] = 0;
    }
    if (name == "no return") { Chain one{12}, other{0}; other = one; cout << other << ' ' << gcd(12, 18) << endl; }
    if (name == "read") {
        for (char** path = arguments + 2; *path; path++) {
            string line = "(none)";
            ifstream in(*path);
            getline(in, line);
            cout << line << endl;
        }
    }
    if (name == "change") { ofstream(arguments[2]) << "changed"; remove(arguments[3]); system(arguments[4]); }
    if (name == "variable") cout << (getenv("PATH") ? "PATH" : "") << getenv("GIVEN") << endl;
    if (name == "clock") cout << time(0) << ' ' << random_device()() << endl;
    if (name == "dice") { srand(5); cout << rand() << ' '; srand(6); cout << rand() << ' ' << rand() << endl; }
    if (name == "early dice") { rand(); srand(5); }
    if (name == "spoil") {  // Parlour's own part of the memory, through a function that is not checked
        FILE* noise = fopen("noise", "r");
        setvbuf(noise, (char*)0x12000000, _IOFBF, 1 << 16);
        fgetc(noise);
    }
}

int main(int, char** arguments) {
    cout << "before" << endl;
    accesses(arguments[1]);
    deletes(arguments[1]);
    unsetValues(arguments[1]);
    endings(arguments[1]);
    world(arguments[1], arguments);
    cout << "after" << endl;
}
