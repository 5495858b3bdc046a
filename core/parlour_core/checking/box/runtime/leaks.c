// At the end of a run, the blocks that were never deleted. Any word that could be a pointer to a block counts as one.
#include "runtime.h"

extern char __global_base, __data_end;

static bool is_live(const struct block *block) { return !block->deleted; }

// Marks the blocks that some memory points to, other than `origin`, and puts them in the queue.
static void scan(address start, address end, enum reach mark, const struct block *origin, struct block **queue) {
    for (const address *word = (address *)start; (address)(word + 1) <= end; word++) {
        if (*word < blocks[0].start || *word >= heap_top) continue;
        struct block *block = block_near(*word);
        if (block != origin && is_live(block) && block->reach == UNREACHED && *word - block->start <= block->size) {
            block->reach = mark;
            block->next = *queue;
            *queue = block;
        }
    }
}

// Marks all that can be reached from some memory.
static void mark_from(address start, address end, enum reach mark, const struct block *origin) {
    struct block *queue = NULL;
    scan(start, end, mark, origin, &queue);
    while (queue) {
        struct block *block = queue;
        queue = block->next;
        scan(block->start, block->start + block->size, mark, origin, &queue);
    }
}

// Each allocation that is listed costs Parlour a run, so blocks that look as if one call made them are listed once.
struct listing {
    event *allocations;
    const struct block *listed[MOST_LEAKS];
    int count;
};

static void list(struct listing *listing, const struct block *block) {
    for (int at = 0; at < listing->count; at++)
        if (listing->listed[at]->stack_depth == block->stack_depth && listing->listed[at]->size == block->size) return;
    if (listing->count == MOST_LEAKS) return;
    listing->listed[listing->count] = block;
    listing->allocations[listing->count++] = block->allocated;
}

void find_leaks(address stack_pointer) {
    if (!block_count || report->lived_through_fault) return;
    struct block *end = blocks + block_count;
    mark_from((address)&__global_base, (address)&__data_end, REACHABLE, NULL);
    mark_from(stack_pointer, STACK_END, REACHABLE, NULL);
    // What hangs from a lost block is lost with it, and is no fault of its own.
    for (struct block *block = blocks; block < end; block++)
        if (is_live(block) && block->reach == UNREACHED)
            mark_from(block->start, block->start + block->size, HANGS_FROM_LOST, block);

    struct listing lost = {report->lost}, reachable = {report->reachable};
    for (struct block *block = blocks; block < end; block++) {
        if (!is_live(block)) continue;
        if (block->reach == REACHABLE) {
            // The C library keeps some blocks of malloc's to the end.
            if (request->frees_everything && block->allocator != BY_MALLOC) list(&reachable, block);
            continue;
        }
        report->lost_blocks++;
        report->lost_bytes += block->size;
        if (block->reach == UNREACHED) list(&lost, block);
    }
}
