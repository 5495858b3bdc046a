// malloc and new. Each block lies between forbidden gaps, and a deleted one is not used again for a long time.
#include <stdlib.h>

#include "shadow.h"

enum {
    GAP = 32,
    ALIGNMENT = 16,
    REUSE_AFTER = 64 * MIB,
    MOST_BLOCKS = 4000000,
    SIZE_CLASSES = 100,
    WASM_PAGE = 64 * 1024,
};

extern char __heap_base;

uint32_t block_count;
address heap_top;

// Deleted blocks wait their turn, in a queue for each size.
static struct {
    struct block *oldest, *newest;
} deleted[SIZE_CLASSES];

// The sizes go 16, 32, 48, 64, 80, 96, 112, 128, 160, 192 ...: four steps to each doubling.
static size_t room_of(int size_class) {
    if (size_class < 4) return ALIGNMENT * (size_class + 1);
    return (size_t)ALIGNMENT * (size_class % 4 + 5) << (size_class / 4 - 1);
}

static int size_class_of(size_t size) {
    int size_class = 0;
    while (room_of(size_class) < size) size_class++;
    return size_class;
}

struct block *block_near(address at) {
    if (!block_count || at < (address)&__heap_base || at >= HEAP_END) return NULL;
    // The nearer half of a gap goes with the block after it.
    uint32_t low = 0, high = block_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (blocks[middle].start - GAP / 2 <= at) low = middle;
        else high = middle;
    }
    return &blocks[low];
}

static struct block *fresh_block(int size_class, size_t alignment) {
    address bottom = heap_top ? heap_top : (address)&__heap_base + GAP;
    address start = (bottom + alignment - 1) / alignment * alignment;
    size_t room = room_of(size_class);
    if (start + room + GAP > HEAP_END || block_count == MOST_BLOCKS) stop_run(TOO_MUCH_MEMORY);
    struct block *block = &blocks[block_count++];
    bool table_is_full = (address)(block + 1) > __builtin_wasm_memory_size(0) * WASM_PAGE;
    if (table_is_full && __builtin_wasm_memory_grow(0, MIB / WASM_PAGE) == (size_t)-1) stop_run(TOO_MUCH_MEMORY);
    *block = (struct block){.start = start, .size_class = size_class};
    forbid(start - GAP, GAP + room + GAP, BESIDE_BLOCK);
    heap_top = start + room + GAP;
    note_heap_top();
    return block;
}

static struct block *reused_block(int size_class, size_t alignment) {
    struct block *block = deleted[size_class].oldest;
    if (!block || heap_top - (address)&__heap_base < REUSE_AFTER || block->start % alignment) return NULL;
    deleted[size_class].oldest = block->next;
    forbid(block->start, room_of(size_class), BESIDE_BLOCK);
    return block;
}

static void *allocate(size_t size, size_t alignment, enum allocator allocator) {
    event now = next_event();
    if (size > HEAP_END || alignment > MIB) stop_run(TOO_MUCH_MEMORY);
    if (alignment < ALIGNMENT) alignment = ALIGNMENT;
    int size_class = size_class_of(size);
    struct block *block = reused_block(size_class, alignment);
    if (!block) block = fresh_block(size_class, alignment);
    block->size = size;
    block->allocator = allocator;
    block->allocated = now;
    block->deleted = 0;
    block->stack_depth = (address)__builtin_frame_address(0);
    allow(block->start, size);
    fill_as_unset(block->start, size);
    return (void *)block->start;
}

// glibc keeps two pointers of its own at the start of a deleted block, which is why reading one so often crashes.
static void spoil(const struct block *block) {
    uint32_t *words = (uint32_t *)block->start;
    words[0] = words[1] = 0xDDDDDDDD;
}

// `size` is 0 unless the compiler says what it takes the size to be.
static void release(void *pointer, size_t size, enum allocator allocator) {
    if (!pointer) return;
    event now = next_event();
    struct block *block = block_near((address)pointer);
    if (!block) return report_fault(NOT_ALLOCATED, NULL);
    if (block->start != (address)pointer) {
        // new[] keeps a count before objects that have destructors, so a mismatched delete is a little way off.
        bool is_mismatch = block->allocator != allocator && labs((long)pointer - (long)block->start) <= ALIGNMENT;
        return report_fault(is_mismatch ? WRONG_DELETE : NOT_ALLOCATED, is_mismatch ? block : NULL);
    }
    if (block->deleted) return report_fault(DELETED_TWICE, block);
    if (block->allocator != allocator) report_fault(WRONG_DELETE, block);
    else if (size && size != block->size) report_fault(WRONG_TYPE, block);

    block->deleted = now;
    spoil(block);
    forbid(block->start, block->size, DELETED);
    block->next = NULL;
    if (deleted[block->size_class].oldest) deleted[block->size_class].newest->next = block;
    else deleted[block->size_class].oldest = block;
    deleted[block->size_class].newest = block;
}

// C

void *malloc(size_t size) { return allocate(size, 0, BY_MALLOC); }

void *aligned_alloc(size_t alignment, size_t size) { return allocate(size, alignment, BY_MALLOC); }

void free(void *pointer) { release(pointer, 0, BY_MALLOC); }

void *calloc(size_t count, size_t each) {
    size_t size;
    if (__builtin_mul_overflow(count, each, &size)) stop_run(TOO_MUCH_MEMORY);
    return __builtin_memset(malloc(size), 0, size);
}

void *realloc(void *pointer, size_t size) {
    void *moved = malloc(size);
    const struct block *old = block_near((address)pointer);
    if (old) __builtin_memcpy(moved, (void *)old->start, old->size < size ? old->size : size);
    free(pointer);
    return moved;
}

int posix_memalign(void **pointer, size_t alignment, size_t size) {
    *pointer = aligned_alloc(alignment, size);
    return 0;
}

void *__libc_malloc(size_t size) { return malloc(size); }
void *__libc_calloc(size_t count, size_t each) { return calloc(count, each); }
void __libc_free(void *pointer) { free(pointer); }

// C++: each form of operator new and operator delete, by its linker's name. A program may define its own.

#define OPERATORS(new, delete, allocator)                                                                          \
    __attribute__((weak)) void *new##m(size_t size) { return allocate(size, 0, allocator); }                       \
    __attribute__((weak)) void *new##mRKSt9nothrow_t(size_t size, void *tag) { return new##m(size); }              \
    __attribute__((weak)) void *new##mSt11align_val_t(size_t size, size_t to) { return allocate(size, to, allocator); } \
    __attribute__((weak, alias(#delete "_ours"))) void delete##Pv(void *pointer);                                  \
    void delete##_ours(void *pointer) { release(pointer, 0, allocator); }                                          \
    __attribute__((weak)) void delete##Pvm(void *pointer, size_t size) {                                           \
        if (delete##Pv == delete##_ours) release(pointer, size, allocator);                                        \
        else delete##Pv(pointer);                                                                                  \
    }                                                                                                              \
    __attribute__((weak)) void delete##PvRKSt9nothrow_t(void *pointer, void *tag) { delete##Pv(pointer); }         \
    __attribute__((weak)) void delete##PvSt11align_val_t(void *pointer, size_t to) { release(pointer, 0, allocator); } \
    __attribute__((weak)) void delete##PvmSt11align_val_t(void *pointer, size_t size, size_t to) {                 \
        release(pointer, size, allocator);                                                                         \
    }

OPERATORS(_Znw, _Zdl, BY_NEW)
OPERATORS(_Zna, _Zda, BY_NEW_ARRAY)
