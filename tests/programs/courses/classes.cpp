// Inheritance, operators, exceptions and smart pointers, as in a second course.
#include <cmath>
#include <functional>
#include <iostream>
#include <memory>
#include <vector>
using namespace std;

class Shape {
public:
    Shape(string name) : name(name) { count++; }
    virtual ~Shape() { cout << "~" << name << ' '; }
    virtual double area() const = 0;
    friend ostream& operator<<(ostream& out, const Shape& shape) { return out << shape.name << ' ' << shape.area(); }
    static int count;

protected:
    string name;
};
int Shape::count = 0;

struct Circle : virtual Shape {
    Circle(double radius) : Shape("circle"), radius(radius) {}
    double area() const override { return M_PI * pow(radius, 2); }
    double radius;
};
struct Named : virtual Shape {
    Named() : Shape("named") {}
    string title() const { return "The " + name; }
};
struct Badge final : Circle, Named {
    Badge() : Shape("badge with a name too long to be short"), Circle(2) {}
};

class Matrix {
public:
    Matrix(int size) : size(size), cells(new double*[size]) {
        for (int row = 0; row < size; row++) cells[row] = new double[size]();
    }
    Matrix(const Matrix& other) : Matrix(other.size) {
        for (int row = 0; row < size; row++) copy(other.cells[row], other.cells[row] + size, cells[row]);
    }
    Matrix(Matrix&& other) noexcept : size(other.size), cells(other.cells) { other.size = 0, other.cells = nullptr; }
    Matrix& operator=(Matrix other) {
        swap(size, other.size), swap(cells, other.cells);
        return *this;
    }
    ~Matrix() {
        for (int row = 0; row < size; row++) delete[] cells[row];
        delete[] cells;
    }
    double* operator[](int row) const {
        if (row >= size) throw out_of_range("row " + to_string(row));
        return cells[row];
    }
    Matrix operator*(const Matrix& other) const {
        Matrix product(size);
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
                for (int k = 0; k < size; k++) product[i][j] += cells[i][k] * other[k][j];
        return product;
    }

private:
    int size;
    double** cells;
};

class Overdrawn : public runtime_error {
public:
    Overdrawn(int by) : runtime_error("overdrawn"), by(by) {}
    int by;
};

void withdraw(int depth) {
    Circle witness(depth);
    int notes[4] = {5, 10, 20, 50};
    if (depth == 0) throw Overdrawn(notes[3]);
    try {
        withdraw(depth - 1);
    } catch (const logic_error&) {
        cout << "never";
    } catch (...) {
        string note = "passing on from depth " + to_string(depth) + " with " + to_string(notes[depth]);
        cout << note << '\n';
        throw;
    }
}

void exceptions() {
    try {
        withdraw(2);
    } catch (const Overdrawn& error) {
        cout << error.what() << error.by << '\n';
    }
    vector<function<void()>> risks = {
        [] { throw "text"; }, [] { throw 7; }, [] { throw string("a string"); }, [] { stoi("x"); },
        [] { vector<int>().at(1); }, [] { string("ab").substr(5); }, [] { Matrix(2)[2]; },
        [] { Circle circle(1); dynamic_cast<Named&>((Shape&)circle).title(); },
    };
    for (auto& risk : risks) {
        try { risk(); }
        catch (const char* text) { cout << text; }
        catch (int number) { cout << number; }
        catch (string text) { cout << text; }
        catch (invalid_argument&) { cout << "invalid"; }
        catch (out_of_range&) { cout << "range"; }
        catch (exception&) { cout << "other"; }
        cout << '\n';
    }
}

int pow(int base, int exponent) { return exponent ? base * pow(base, exponent - 1) : 1; }

enum class Suit { Clubs, Hearts };
Circle unit(1);

int main() {
    vector<unique_ptr<Shape>> shapes;
    shapes.push_back(make_unique<Circle>(1.5));
    shapes.emplace_back(new Badge);
    for (auto& shape : shapes) {
        cout << *shape << ' ' << (typeid(*shape) == typeid(Circle));
        if (auto named = dynamic_cast<Named*>(shape.get())) cout << ' ' << named->title();
        cout << '\n';
    }
    weak_ptr<Circle> watcher;
    {
        auto first = make_shared<Circle>(3), second = first;
        watcher = first;
        cout << first.use_count();
    }
    cout << watcher.expired() << Shape::count << int(Suit::Hearts) << pow(3, 2) / 2 << '\n';
    Matrix step(2);
    step[0][0] = step[0][1] = step[1][0] = 1;
    Matrix power = step;
    for (int i = 0; i < 20; i++) power = power * step;
    cout << power[0][0] << '\n';
    Circle* several = new Circle[2]{1, 2};
    double (Circle::*measure)() const = &Circle::area;
    cout << (several[1].*measure)() << '\n';
    delete[] several;
    exceptions();
}
