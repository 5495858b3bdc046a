// Draws and shuffles that give, from the same engine and seed, what g++ 12 gives on 64-bit Linux.
// standard_library.py makes the C++ library call them.
#pragma once
#include <__algorithm/iter_swap.h>
#include <__config>
#include <cstdint>
#include <stdlib.h>

_LIBCPP_BEGIN_NAMESPACE_STD

// Lemire's method: the high half of a product of twice the width.
template <class _Wide, class _Half, class _Engine>
uint64_t __gnu_below(_Engine& __engine, _Half __count) {
    const _Half __least_fair = -__count % __count;
    for (;;) {
        const _Wide __product = _Wide(__engine() - __engine.min()) * __count;
        if (_Half(__product) >= __least_fair) return __product >> 8 * sizeof(_Half);
    }
}

// A number from 0 to `__top`.
template <class _Engine>
uint64_t __gnu_up_to(_Engine& __engine, uint64_t __top) {
    const uint64_t __span = __engine.max() - __engine.min();
    if (__span == __top) return __engine() - __engine.min();
    while (__span < __top) {  // one draw is too few
        const uint64_t __high = (__span + 1) * std::__gnu_up_to(__engine, __top / (__span + 1));
        const uint64_t __sum = __high + (__engine() - __engine.min());
        if (__sum <= __top && __sum >= __high) return __sum;
    }
    if (__span == UINT64_MAX) return std::__gnu_below<__uint128_t, uint64_t>(__engine, __top + 1);
    if (__span == UINT32_MAX) return std::__gnu_below<uint64_t, uint32_t>(__engine, __top + 1);
    const uint64_t __step = __span / (__top + 1);
    for (;;) {
        const uint64_t __number = (__engine() - __engine.min()) / __step;
        if (__number <= __top) return __number;
    }
}

// `__below(n)` gives a number from 0 to n - 1.
template <class _Iterator, class _Below>
void __gnu_shuffle_by(_Iterator __first, _Iterator __last, _Below&& __below) {
    for (long __at = 1; __at < __last - __first; ++__at) {
        const long __other = __below(__at + 1);
        if (__other != __at) std::iter_swap(__first + __at, __first + __other);
    }
}

template <class _Iterator, class _Engine>
void __gnu_shuffle(_Iterator __first, _Iterator __last, _Engine& __engine) {
    const uint64_t __size = __last - __first;
    if (__size < 2) return;
    if (uint64_t(__engine.max() - __engine.min()) / __size < __size) {
        std::__gnu_shuffle_by(__first, __last, [&](long __count) { return std::__gnu_up_to(__engine, __count - 1); });
        return;
    }
    // One draw is enough for two places.
    long __at = 1;
    if (__size % 2 == 0) std::iter_swap(__first + __at++, __first + long(std::__gnu_up_to(__engine, 1)));
    for (; __at < long(__size); __at += 2) {
        const uint64_t __both = std::__gnu_up_to(__engine, uint64_t(__at + 1) * (__at + 2) - 1);
        std::iter_swap(__first + __at, __first + long(__both / (__at + 2)));
        std::iter_swap(__first + (__at + 1), __first + long(__both % (__at + 2)));
    }
}

_LIBCPP_END_NAMESPACE_STD
