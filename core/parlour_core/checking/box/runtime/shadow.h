// The shadow says which bytes a program may use. Each of its bytes stands for eight: 0 if all may be used, 1 to 7 if
// only so many may, or else the reason that none may. The values are AddressSanitizer's, since the compiler writes
// those of the stack.
#pragma once
#include "runtime.h"

enum poison {
    BEFORE_FRAME = 0xF1,
    SCOPE_ENDED = 0xF8,
    BESIDE_GLOBAL = 0xF9,
    BESIDE_BLOCK = 0xFA,
    DELETED = 0xFD,
    BESIDE_LOCAL_ARRAY = 0xCA,
};

enum { GRANULE = 8 };

static inline uint8_t *shadow_of(address at) { return (uint8_t *)(at / GRANULE + SHADOW_START); }

static inline address shadowed_by(const uint8_t *shadow) { return ((address)shadow - SHADOW_START) * GRANULE; }

// `start` is at the start of a granule, here and below.
static inline void forbid(address start, size_t size, enum poison why) {
    __builtin_memset(shadow_of(start), why, (size + GRANULE - 1) / GRANULE);
}

static inline void allow(address start, size_t size) {
    __builtin_memset(shadow_of(start), 0, size / GRANULE);
    if (size % GRANULE) *shadow_of(start + size) = size % GRANULE;
}

// Memory that the program has yet to set holds the byte that Parlour chose for this run.
static inline void fill_as_unset(address start, size_t size) { __builtin_memset((void *)start, request->fill, size); }
