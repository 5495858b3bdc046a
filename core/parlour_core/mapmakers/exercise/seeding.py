"""Standing in for srand, to give a program other seeds and to see how it sets its own."""

from parlour_core.checking.exercise import TRACE_FILE, StandIn
from parlour_core.checking.faults import Fault
from parlour_core.mapmakers.exercise.laws import Broken

SEED_VARIABLE = "PARLOUR_SEED"

# The draws are still the C library's. Only the first srand takes effect, so that one in a loop is named and does
# not hang. Apple's linker has no --wrap; there, a program's own definitions win over the library's.
_SOURCE = r"""
#include <stdio.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <dlfcn.h>
#define OURS(name) name
#define THEIRS(name) ((decltype(&name))dlsym(RTLD_NEXT, #name))
#else
#define OURS(name) __wrap_##name
#define THEIRS(name) __real_##name
extern "C" void __real_srand(unsigned);
extern "C" int __real_rand(void);
#endif

static void note(const char* event, unsigned value) {
    if (FILE* trace = fopen("TRACE_FILE", "a")) {
        fprintf(trace, "%s %u\n", event, value);
        fclose(trace);
    }
}

extern "C" void OURS(srand)(unsigned seed) {
    static int calls;
    if (calls < 2) note(calls++ ? "again" : "seed", seed);
    static bool seeded;
    const char* ours = getenv("SEED_VARIABLE");
    if (!seeded) THEIRS(srand)(ours ? strtoul(ours, 0, 10) : seed);
    seeded = true;
}

extern "C" int OURS(rand)(void) {
    static bool drawn;
    if (!drawn) note("draw", 0);
    drawn = true;
    return THEIRS(rand)();
}
"""
STAND_IN = StandIn(_SOURCE.replace("TRACE_FILE", TRACE_FILE).replace("SEED_VARIABLE", SEED_VARIABLE), ("srand", "rand"))

_SRAND = r"\bsrand\s*\("


def used_rand(trace: str) -> bool:
    return "draw" in _events(trace)


def is_seeded(trace: str) -> bool:
    """Whether every draw came from Parlour's seed."""
    return used_rand(trace) and next(iter(_events(trace))) == "seed"


def seed_faults(trace: str, seed: int) -> list[Fault]:
    events = _events(trace)
    if "draw" not in events:
        return []
    if "seed" not in events:
        return [
            Fault(
                Broken.SEED,
                f"srand is never called; call srand({seed}) once, before the first rand()",
                identity="never",
            )
        ]
    slips = {}
    if events["seed"] != str(seed):
        slips["value"] = f"the seed must be {seed}, so that two runs print the same; srand was given another number"
    if next(iter(events)) == "draw":
        slips["late"] = "rand() is called before srand; is the region built first, or as a global variable?"
    if "again" in events:
        slips["again"] = "srand is called more than once, which starts the same numbers over"
    return [Fault(Broken.SEED, detail, identity=slip, suspect=_SRAND) for slip, detail in slips.items()]


def _events(trace: str) -> dict[str, str]:
    """In the order that they happened."""
    return {event: value for event, _, value in (line.partition(" ") for line in trace.splitlines())}
