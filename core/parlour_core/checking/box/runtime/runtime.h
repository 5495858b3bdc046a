// What the parts of the runtime ask of each other. The runtime is linked into every student's program, and stands in
// for both AddressSanitizer and the operating system. Its own accesses are not checked.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "exchange.h"

// The C library calls the system through functions of these names, which are imports unless they are defined.
#define SYSTEM_CALL(name) __imported_wasi_snapshot_preview1_##name

// The names are out of the way of students' own.
#define stop_run __parlour_stop_run
#define next_event __parlour_next_event
#define check_range __parlour_check_range
#define report_fault __parlour_report_fault
#define find_leaks __parlour_find_leaks
#define block_near __parlour_block_near
#define block_count __parlour_block_count
#define heap_top __parlour_heap_top
#define note_heap_top __parlour_note_heap_top

typedef uintptr_t address;

// process.c

_Noreturn void stop_run(enum stop why);
event next_event(void);

// heap.c

enum allocator : uint8_t { BY_MALLOC, BY_NEW, BY_NEW_ARRAY };
enum reach : uint8_t { UNREACHED, REACHABLE, HANGS_FROM_LOST };

// Blocks are described in a table of their own, where a program that overruns one cannot spoil them.
struct block {
    address start;
    uint32_t size;
    event allocated, deleted;
    address stack_depth;  // at its allocation: blocks that differ in this came from different calls
    struct block *next;   // in a queue of deleted blocks, or of blocks to scan for pointers
    uint8_t size_class;
    enum allocator allocator;
    enum reach reach;
};

static struct block *const blocks = (struct block *)BLOCKS_START;  // in the order of their addresses
extern uint32_t block_count;
extern address heap_top;

// The block that an address is in or beside, or null if it is outside the heap.
struct block *block_near(address at);

// accesses.c

// Ends the run, unless it is a plain one.
void report_fault(enum stop kind, const struct block *block);
void check_range(const void *start, size_t size, bool is_write);
void note_heap_top(void);

// leaks.c

void find_leaks(address stack_pointer);
