// How a program starts and ends, and what it sees of the world besides files: arguments, variables and a clock.
#include <stdio.h>
#include <stdlib.h>
#include <wasi/api.h>

#include "shadow.h"

extern char __heap_base;
void __wasm_call_ctors(void);
void __wasm_call_dtors(void);

_Noreturn void stop_run(enum stop why) {
    report->stop = why;
    __builtin_trap();
}

event next_event(void) {
    static event latest;
    if (++latest == request->watched_event) stop_run(WATCHED);
    return latest;
}

// Starting

static size_t size_of_text(const char *text) {
    size_t size = 1;
    while (*text++) size++;
    return size;
}

// The compiler names main by its parameters. Each form that a program lacks passes on to the next.
int main_with_environment(int count, char **arguments, char **environment) __asm__("main");

__attribute__((weak)) int __main_argc_argv(int count, char **arguments) {
    static char *none[1];
    return main_with_environment(count, arguments, none);
}

__attribute__((weak)) int __main_void(void) {
    static char **volatile arguments;  // a global, or they would be a leak
    arguments = calloc(request->argument_count + 1, sizeof *arguments);
    const char *text = request->arguments;
    for (uint32_t at = 0; at < request->argument_count; at++) {
        size_t size = size_of_text(text);
        arguments[at] = __builtin_memcpy(malloc(size), text, size);
        text += size;
    }
    return __main_argc_argv(request->argument_count, arguments);
}

__attribute__((export_name("_start"))) void _start(void) {
    if ((address)&__heap_base > HEAP_END) stop_run(TOO_MUCH_MEMORY);  // the globals alone are too large
    note_heap_top();
    setvbuf(stdout, NULL, _IOLBF, 0);  // each line is out before a crash
    __wasm_call_ctors();
    report->status = __main_void();
    __wasm_call_dtors();
    find_leaks(STACK_END);
    report->stop = EXITED;
}

int SYSTEM_CALL(environ_sizes_get)(uint32_t *count, uint32_t *size) {
    *count = request->environment_count;
    *size = request->environment_size;
    return 0;
}

int SYSTEM_CALL(environ_get)(char **variables, char *text) {
    __builtin_memcpy(text, request->environment, request->environment_size);
    for (uint32_t at = 0; at < request->environment_count; at++) {
        variables[at] = text;
        text += size_of_text(text);
    }
    return 0;
}

// Ending

_Noreturn void SYSTEM_CALL(proc_exit)(int status) {
    report->status = status;
    find_leaks((address)__builtin_frame_address(0));
    stop_run(EXITED);
}

_Noreturn void abort(void) { stop_run(ABORTED); }

_Noreturn void __assert_fail(const char *condition, const char *file, int line, const char *function) {
    report->text = condition;
    stop_run(ASSERTION);
}

// mending.py puts a call of this where a function can end without its return.
void __parlour_missing_return(void) {
    event now = next_event();
    if (!report->missing_return) report->missing_return = now;
}

// Exceptions

__asm__(".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:\n");  // LLVM leaves this to a runtime

struct type_info {
    void *virtual_functions;
    const char *name;
};

void __asan_handle_no_return(void);
_Noreturn void __real___cxa_throw(void *exception, struct type_info *type, void *destructor);

_Noreturn void __wrap___cxa_throw(void *exception, struct type_info *type, void *destructor) {
    report->thrown_type = type->name;
    report->last_throw = next_event();
    __asan_handle_no_return();
    __real___cxa_throw(exception, type, destructor);
}

// The clock moves a little whenever it is read, so that a loop that waits for it ends. Sleeping takes no time.

enum { NANOSECONDS_A_SECOND = 1000000000, NANOSECONDS_A_READING = 10000 };
static uint64_t nanoseconds_passed;

int SYSTEM_CALL(clock_time_get)(int clock, uint64_t precision, uint64_t *time) {
    nanoseconds_passed += NANOSECONDS_A_READING;
    *time = (uint64_t)request->clock * NANOSECONDS_A_SECOND + nanoseconds_passed;
    return 0;
}

int SYSTEM_CALL(clock_res_get)(int clock, uint64_t *resolution) {
    *resolution = NANOSECONDS_A_READING;
    return 0;
}

int SYSTEM_CALL(poll_oneoff)(const __wasi_subscription_t *sleep, __wasi_event_t *woken, size_t count, size_t *done) {
    nanoseconds_passed += sleep->u.u.clock.timeout;
    *woken = (__wasi_event_t){.userdata = sleep->userdata};
    *done = 1;
    return 0;
}

int SYSTEM_CALL(sched_yield)(void) { return 0; }

// Students call it to pause and to clear the screen. There is no shell, so it does nothing.
int system(const char *command) { return 0; }

// The compiler counts how often each branch is taken. Two runs with the same counts went the same way.
void __sanitizer_cov_8bit_counters_init(const uint8_t *start, const uint8_t *end) {
    report->branch_counts = start;
    report->branch_counts_end = end;
}
