// What a function gives if it ends without its return. Up to g++ 12 that is whatever its last call gave, and
// programs rely on it. mending.py puts these names into a copy of such a function.
#pragma once

extern "C" void __parlour_missing_return();

template <class = void>
struct __LastResult {
    alignas(16) static char __scalar[16];
    alignas(16) static char __zeros[1024];

    // `__LastResult<>(), call();` keeps what the call gives.
    template <class _Type>
    void operator,(const _Type& __result) const {
        if (__is_scalar(_Type)) __builtin_memcpy(__scalar, (const void*)&__result, sizeof __result);
    }

    template <class _Type>
    operator _Type&() const {
        return *(_Type*)(__is_scalar(_Type) ? __scalar : __zeros);
    }
};

template <class _Unused> alignas(16) char __LastResult<_Unused>::__scalar[16];
template <class _Unused> alignas(16) char __LastResult<_Unused>::__zeros[1024];
