// Each faulty test program is built once, and the environment variable FAULT chooses its fault.
#pragma once
#include <cstdlib>
#include <cstring>

inline bool fault(const char* name) {
    const char* chosen = std::getenv("FAULT");
    return chosen && std::strstr(chosen, name);
}
