// The compiler calls a function of this file before each read and write, and as each variable's life starts and ends.
// The names are AddressSanitizer's.
#include "shadow.h"

enum {
    SPARE_HEAP = 128 * 1024,  // glibc's heap goes on past its last block, so an access there does not crash
    FRAME_MAGIC = 0x41B58AB3,
    ARRAY_GAP = 32,
};

extern char __global_base, __heap_base;

// The linker puts constants first among the globals, and this file first among those with variables.
static volatile char end_of_constants = 1;

static size_t usable_size;  // from NULL_END to the top of the heap

void note_heap_top(void) { usable_size = (heap_top ? heap_top : (address)&__heap_base) - NULL_END; }

void report_fault(enum stop kind, const struct block *block) {
    if (request->is_plain) {
        report->lived_through_fault = true;
        return;
    }
    if (block) {
        report->allocated = block->allocated;
        report->deleted = block->deleted;
    }
    stop_run(kind);
}

// Globals

struct global {
    address start;
    size_t size, size_with_gap;
    const char *name;
    uintptr_t unused[4];
};

enum { MOST_SOURCE_FILES = 256 };

static struct {
    const struct global *first;
    size_t count;
} globals[MOST_SOURCE_FILES];
static size_t source_files;

void __asan_register_globals(const struct global *first, size_t count) {
    for (const struct global *global = first; global < first + count; global++) {
        forbid(global->start, global->size_with_gap, BESIDE_GLOBAL);
        allow(global->start, global->size);
    }
    if (source_files < MOST_SOURCE_FILES) {
        globals[source_files].first = first;
        globals[source_files++].count = count;
    }
}

static void name_global(address at) {
    for (size_t file = 0; file < source_files; file++)
        for (const struct global *global = globals[file].first; global < globals[file].first + globals[file].count; global++)
            if (at - global->start < global->size_with_gap) report->text = global->name;
}

// Locals

// A frame starts with a forbidden gap, in which the compiler leaves a description of its variables.
static void describe_frame(address at) {
    const uint8_t *shadow = shadow_of(at), *lowest = shadow_of((address)__builtin_frame_address(0));
    while (shadow > lowest && *shadow != BEFORE_FRAME) shadow--;
    while (shadow > lowest && shadow[-1] == BEFORE_FRAME) shadow--;
    const uintptr_t *frame = (uintptr_t *)shadowed_by(shadow);
    if (frame[0] == FRAME_MAGIC) {
        report->text = (const char *)frame[1];
        report->frame_offset = at - (address)frame;
    }
}

// A variable that comes into scope is unset, like a new block. Any other granule may hold a live value: the compiler
// also allows a whole frame as an exception passes through it.
static inline void allow_locals(uint8_t *shadow, size_t count, uint8_t usable) {
    for (; count; count--, shadow++) {
        if (*shadow == SCOPE_ENDED) *(uint64_t *)shadowed_by(shadow) = request->fill * 0x0101010101010101u;
        *shadow = usable;
    }
}

static inline void forbid_locals(uint8_t *shadow, size_t count, uint8_t why) {
    while (count--) *shadow++ = why;
}

#define SET_SHADOW(value, how) \
    void __asan_set_shadow_##value(uint8_t *shadow, size_t count) { how(shadow, count, 0x##value); }

SET_SHADOW(00, allow_locals)
SET_SHADOW(01, allow_locals)
SET_SHADOW(02, allow_locals)
SET_SHADOW(03, allow_locals)
SET_SHADOW(04, allow_locals)
SET_SHADOW(05, allow_locals)
SET_SHADOW(06, allow_locals)
SET_SHADOW(07, allow_locals)
SET_SHADOW(f1, forbid_locals)
SET_SHADOW(f2, forbid_locals)
SET_SHADOW(f3, forbid_locals)
SET_SHADOW(f5, forbid_locals)
SET_SHADOW(f8, forbid_locals)

// An array whose size is a variable.
void __asan_alloca_poison(address start, size_t size) {
    forbid(start - ARRAY_GAP, ARRAY_GAP + size + ARRAY_GAP, BESIDE_LOCAL_ARRAY);
    allow(start, size);
    fill_as_unset(start, size);
}

void __asan_allocas_unpoison(address low, address high) {
    if (low && low < high) allow(low, (high - low) / GRANULE * GRANULE);
}

// The frames that a throw leaves behind never clear their own shadow.
void __asan_handle_no_return(void) {
    address here = (address)__builtin_frame_address(0) / GRANULE * GRANULE;
    if (here < STACK_END) allow(here, STACK_END - here);
}

// Reads and writes

static inline bool is_allowed(address at, size_t size) {
    if (at - NULL_END >= usable_size) return false;
    int8_t usable = *shadow_of(at);
    return usable == 0 || (int)(at % GRANULE + size) <= usable;
}

static inline bool is_constant(address at) {
    return at - (address)&__global_base < (address)&end_of_constants - (address)&__global_base;
}

__attribute__((noinline)) static void report_access(address at, bool is_write) {
    report->is_write = is_write;
    if (at < NULL_END) stop_run(NULL_POINTER);
    if (at - NULL_END >= usable_size + SPARE_HEAP || at >= HEAP_END) stop_run(WILD_POINTER);
    if (is_write && is_constant(at)) stop_run(READ_ONLY);
    if (request->is_plain) return report_fault(NOT_STOPPED, NULL);

    uint8_t why = *shadow_of(at);
    if (at < STACK_END) {
        if (why != BESIDE_LOCAL_ARRAY && shadow_of(at)[1] != BESIDE_LOCAL_ARRAY) describe_frame(at);
        report_fault(why == SCOPE_ENDED ? OUT_OF_SCOPE : OUTSIDE_LOCAL, NULL);
    } else if (at < (address)&__heap_base) {
        name_global(at);
        report_fault(OUTSIDE_GLOBAL, NULL);
    } else {
        report_fault(why == DELETED ? AFTER_DELETE : OUTSIDE_BLOCK, block_near(at));
    }
}

void check_range(const void *start, size_t size, bool is_write) {
    if (size && is_write && is_constant((address)start)) report_access((address)start, is_write);
    for (address at = (address)start; size;) {
        size_t part = GRANULE - at % GRANULE < size ? GRANULE - at % GRANULE : size;
        if (!is_allowed(at, part)) {
            while (is_allowed(at, 1)) at++;
            report_access(at, is_write);
        }
        size_t checked = GRANULE - at % GRANULE;
        size -= part;
        at += checked;
    }
}

// A value that is all fill was probably never set. Parlour finds the one that matters by turning later ones to zero.
__attribute__((noinline)) static void note_if_unset(address at, size_t size) {
    for (size_t byte = 0; byte < size; byte++)
        if (((uint8_t *)at)[byte] != request->fill) return;
    report->unset_reads++;
    if (!request->last_unset_read) return;
    if (report->unset_reads > request->last_unset_read) __builtin_memset((void *)at, 0, size);
    if (report->unset_reads == request->last_unset_read && request->stops_at_last_unset_read) {
        const struct block *block = block_near(at);
        report->allocated = block ? block->allocated : 0;
        stop_run(WATCHED);
    }
}

static inline void check_read(address at, size_t size) {
    if (size > GRANULE || !is_allowed(at, size)) check_range((void *)at, size, false);
    if (request->fill && *(uint8_t *)at == request->fill) note_if_unset(at, size);
}

static inline void check_write(address at, size_t size) {
    if (size > GRANULE || !is_allowed(at, size) || is_constant(at)) check_range((void *)at, size, true);
}

#define ACCESSES(size)                                           \
    void __asan_load##size(address at) { check_read(at, size); } \
    void __asan_store##size(address at) { check_write(at, size); }

ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)

void __asan_loadN(const void *start, size_t size) { check_range(start, size, false); }
void __asan_storeN(const void *start, size_t size) { check_range(start, size, true); }

// new T[n] keeps n before the array if T has a destructor.
size_t __asan_load_cxx_array_cookie(const size_t *count) {
    check_range(count, sizeof *count, false);
    return *count;
}

// The C++ library's own checks, such as that of an index against the size of a vector.
void __parlour_library_check_failed(const char *message) {
    report->text = message;
    report_fault(LIBRARY_CHECK, NULL);
}

// The compiler calls these too, and there is nothing for them to do.
void __asan_init(void) {}
void __asan_unregister_globals(const struct global *first, size_t count) {}
void __asan_before_dynamic_init(const char *file) {}
void __asan_after_dynamic_init(void) {}
void __asan_poison_cxx_array_cookie(size_t *count) {}
void __asan_poison_stack_memory(address start, size_t size) {}
void __asan_unpoison_stack_memory(address start, size_t size) {}
void __sanitizer_annotate_contiguous_container(void *start, void *end, void *old_size, void *new_size) {}
void __sanitizer_annotate_double_ended_contiguous_container(void *, void *, void *, void *, void *, void *) {}
