// A data structures course, whose classes and globals have the library's names.
#include <iostream>
using namespace std;

template <class T>
class vector {
public:
    ~vector() { delete[] items; }
    void push_back(const T& item) {
        if (used == room) {
            T* larger = new T[room = 2 * room + 1];
            for (int i = 0; i < used; i++) larger[i] = items[i];
            delete[] items;
            items = larger;
        }
        items[used++] = item;
    }
    T& operator[](int at) { return items[at]; }
    T* items = NULL;
    int used = 0, room = 0;
};

struct list {
    int data;
    list* link;
};

class stack {
    list* top = 0;

public:
    void push(int data) { top = new list{data, top}; }
    int pop() {
        list old = *top;
        delete top;
        top = old.link;
        return old.data;
    }
};

struct tree {
    int key;
    tree *left, *right;
};

int count = 0;
int array[5] = {3, 1, 4, 5, 2};
int queue[5], front, rear;
// The C library has functions of these names, in headers that this program does not include.
int y1 = 7, pipe = 8, link = 9, access = 10, read = 11, close = 12, open = 13, round = 14;

void insert(tree*& root, int key) {
    if (!root) root = new tree{key, NULL, NULL}, count++;
    else insert(key < root->key ? root->left : root->right, key);
}

void destroy(tree* root) {
    if (!root) return;
    destroy(root->left);
    if (root->key < 6) cout << root->key;
    destroy(root->right);
    delete root;
}

int sumTo(int n) { return n ? n % 7 + sumTo(n - 1) : 0; }

int main() {
    vector<string> names;
    for (int i = 0; i < 20; i++) names.push_back(string(i + 1, 'a' + i));
    stack plates;
    tree* root = NULL;
    for (int key : array) insert(root, key), plates.push(key);
    for (int key = 6; key < 300; key++) insert(root, key);
    for (int i = 0; i < 5; i++) queue[rear++] = plates.pop();
    destroy(root);
    cout << ' ' << count << ' ' << names[19] << queue[front] << ' ' << sumTo(100000) << endl;
    cout << y1 + pipe + link + access + read + close + open + round << endl;
}
