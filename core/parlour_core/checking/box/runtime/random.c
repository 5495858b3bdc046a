// rand() gives glibc's numbers, so that a seed plays the same game here as under g++ on Linux.
#include "runtime.h"

// Each number is the sum of those 31 and 3 before it.
enum { LONG_LAG = 31, SHORT_LAG = 3, DISCARDED = 310 };

static uint32_t recent[LONG_LAG];
static int oldest;
static bool has_started;

static int next_number(void) {
    uint32_t sum = recent[(oldest + SHORT_LAG) % LONG_LAG] += recent[oldest];
    oldest = (oldest + 1) % LONG_LAG;
    return sum >> 1;
}

static void start_from(uint32_t seed) {
    recent[0] = seed ? seed : 1;
    for (int at = 1; at < LONG_LAG; at++) {
        int64_t next = 16807LL * (int32_t)recent[at - 1] % INT32_MAX;
        recent[at] = next < 0 ? next + INT32_MAX : next;
    }
    oldest = 0;
    has_started = true;
    for (int count = 0; count < DISCARDED; count++) next_number();
}

// Under Parlour's seed only the first call counts, so that srand in a loop is named and does not hang.
__attribute__((weak)) void srand(unsigned seed) {
    bool is_first = report->seed_count == 0;
    if (report->seed_count < 2) report->seeds[report->seed_count++] = seed;
    if (!request->has_seed) start_from(seed);
    else if (is_first) start_from(request->seed);
}

__attribute__((weak)) int rand(void) {
    if (!report->seed_count) report->drew_before_seeding = true;
    uint32_t draw = report->draw_count++;
    if (draw < request->draw_count) return request->draws[draw];
    if (!has_started) start_from(1);
    return next_number();
}

__attribute__((weak)) void srandom(unsigned seed) { srand(seed); }
__attribute__((weak)) long random(void) { return rand(); }

// std::random_device. Like the clock, it differs only when Parlour sets another time.
int SYSTEM_CALL(random_get)(uint8_t *bytes, size_t size) {
    static uint64_t state;
    for (size_t at = 0; at < size; at++) {
        state = (state + request->clock) * 6364136223846793005u + 1442695040888963407u;
        bytes[at] = state >> 56;
    }
    return 0;
}
