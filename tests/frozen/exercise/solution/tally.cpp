#include "tally.h"

class Tally {
public:
    void operator+=(double number) {
        sum += number;
        ++count;
    }
    double mean() const { return sum / count; }

private:
    double sum = 0;
    int count = 0;
};

double mean(std::istream& numbers) {
    Tally tally;
    for (double number; numbers >> number;) tally += number;
    return tally.mean();
}
