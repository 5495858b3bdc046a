#pragma once
#include <istream>

// The mean of the numbers in a stream.
double mean(std::istream& numbers);
