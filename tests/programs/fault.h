// Each faulty test program is built once, and the environment variable FAULT lists its faults.
#pragma once
#include <cstdlib>
#include <cstring>

inline bool fault(const char* name) {
    const char* chosen = std::getenv("FAULT");
    const char* found = chosen ? std::strstr(chosen, name) : nullptr;
    const char after = found ? found[std::strlen(name)] : '?';
    return after == '\0' || after == ',';
}
