// g++ works out pow(2, 10) as it compiles, so students size arrays with it.
#pragma once
#include_next <math.h>

extern "C++" {
constexpr double __whole_power(double __base, int __exponent) {
    return __exponent == 0 ? 1 : __base * __whole_power(__base, __exponent - 1);
}

// A template, so that a student's own pow(int, int) comes first.
template <class = void>
constexpr double pow(int __base, int __exponent) {
    return __builtin_is_constant_evaluated() && __exponent >= 0 && __exponent < 64
               ? __whole_power(__base, __exponent)
               : __builtin_pow(__base, __exponent);
}
}
