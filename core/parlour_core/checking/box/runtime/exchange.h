// What Parlour tells a run, and what the run tells Parlour. engine/exchange.py holds the same layout.
//
// A program imports nothing. Parlour writes a request into its memory before it starts, and reads a report afterwards.
// Every field has four bytes.
#pragma once
#include <stdint.h>

#define MIB (1u << 20)

// The memory, from the bottom. The program's globals lie between the stack and the heap.
enum {
    NULL_END = 64 * 1024,     // a member of a null pointer falls below this
    STACK_END = 16 * MIB,     // the stack grows down from here
    HEAP_END = 256 * MIB,     // nothing from here on is the program's
    SHADOW_START = HEAP_END,  // a byte for every eight below it: see shadow.h
    EXCHANGE_START = 288 * MIB,
    FILES_END = 352 * MIB,  // the files' bytes follow the exchange
    BLOCKS_START = FILES_END,  // the heap's table, for which the memory grows
};

enum { MOST_FILES = 256, MOST_LEAKS = 8, MISSING_NAMES_SIZE = 1024 };

// Why the runtime ended a run.
enum stop {
    NOT_STOPPED,
    EXITED,
    WATCHED,
    // No process would live through these.
    NULL_POINTER,
    WILD_POINTER,
    READ_ONLY,
    ABORTED,
    ASSERTION,
    TOO_MUCH_MEMORY,
    TOO_MUCH_OUTPUT,
    TOO_MUCH_WRITTEN,
    // A plain run lives through these.
    AFTER_DELETE,
    OUTSIDE_BLOCK,
    OUTSIDE_LOCAL,
    OUTSIDE_GLOBAL,
    OUT_OF_SCOPE,
    LIBRARY_CHECK,
    DELETED_TWICE,
    NOT_ALLOCATED,
    WRONG_DELETE,
    WRONG_TYPE,
};

// Allocations, deletes, throws and missing returns are numbered as they happen, from 1. A run cannot see its own call
// stack, so Parlour learns where an event happened by running the case again and stopping at that number.
typedef uint32_t event;

struct request {
    uint32_t fill;              // the byte that memory holds before the program sets it
    uint32_t is_plain;          // whether to live through bad accesses and deletes
    event watched_event;        // stop here
    uint32_t last_unset_read;   // if not 0, unset values that are read after this one turn to zero
    uint32_t stops_at_last_unset_read;
    uint32_t frees_everything;  // whether to report blocks that are still reachable at the end
    uint32_t output_limit, written_limit;
    uint32_t clock;             // in seconds
    uint32_t has_seed, seed;    // in place of the one that srand is given
    const int32_t *draws;       // what rand() gives first
    uint32_t draw_count;
    const char *arguments;      // each ends in a zero byte
    uint32_t argument_count;
    const char *environment;    // likewise
    uint32_t environment_count, environment_size;
    char *free_space;           // the first byte after all that Parlour wrote
};

struct report {
    enum stop stop;
    int32_t status;
    // Of the fault that it stopped at.
    uint32_t is_write;
    event allocated, deleted;
    const char *text;  // an assertion, a global's name, or the compiler's description of a stack frame
    uint32_t frame_offset;
    // Of the whole run.
    uint32_t lived_through_fault;
    event missing_return, last_throw;
    const char *thrown_type;
    uint32_t unset_reads;
    const uint8_t *branch_counts, *branch_counts_end;
    uint32_t lost_blocks, lost_bytes;
    event lost[MOST_LEAKS], reachable[MOST_LEAKS];
    uint32_t seed_count, seeds[2], draw_count, drew_before_seeding;
    char missing_names[MISSING_NAMES_SIZE];  // one a line
};

struct file {
    const char *name;  // null if the entry is free
    uint32_t name_size;
    char *bytes;
    uint32_t size, capacity;
    uint32_t is_folder;
};

struct exchange {
    struct request request;
    struct report report;
    struct file files[MOST_FILES];  // standard input, output and error come first
};

static struct request *const request = &((struct exchange *)EXCHANGE_START)->request;
static struct report *const report = &((struct exchange *)EXCHANGE_START)->report;
static struct file *const files = ((struct exchange *)EXCHANGE_START)->files;
