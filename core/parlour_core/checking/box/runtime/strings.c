// The C library is built without checks, so its common functions are checked here. The linker sends each call of
// `name` to `__wrap_name`, and `__real_name` is the library's own. library.py finds the names by reading this file.
#include <stdarg.h>
#include <stdio.h>

#include "runtime.h"

// The library's are loops over bytes. Here each is one instruction.
void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
void *memmove(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }
void *memcpy(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }

// The compiler puts these in place of a program's own calls, and of its copies of whole objects.

void *__asan_memset(void *to, int byte, size_t size) {
    check_range(to, size, true);
    return __builtin_memset(to, byte, size);
}

void *__asan_memmove(void *to, const void *from, size_t size) {
    check_range(from, size, false);
    check_range(to, size, true);
    return __builtin_memmove(to, from, size);
}

void *__asan_memcpy(void *to, const void *from, size_t size) { return __asan_memmove(to, from, size); }

// Reading

size_t __wrap_strnlen(const char *text, size_t most) {
    if (most) check_range(text, 1, false);
    size_t length = 0;
    while (length < most && text[length]) length++;
    check_range(text, length < most ? length + 1 : length, false);
    return length;
}

size_t __wrap_strlen(const char *text) { return __wrap_strnlen(text, SIZE_MAX); }

int __wrap_strncmp(const char *one, const char *other, size_t most) {
    if (!most) return 0;
    check_range(one, 1, false);
    check_range(other, 1, false);
    size_t at = 0;
    while (at < most - 1 && one[at] && one[at] == other[at]) at++;
    check_range(one, at + 1, false);
    check_range(other, at + 1, false);
    return (uint8_t)one[at] - (uint8_t)other[at];
}

int __wrap_strcmp(const char *one, const char *other) { return __wrap_strncmp(one, other, SIZE_MAX); }

int __wrap_memcmp(const uint8_t *one, const uint8_t *other, size_t size) {
    check_range(one, size, false);
    check_range(other, size, false);
    for (size_t at = 0; at < size; at++)
        if (one[at] != other[at]) return one[at] - other[at];
    return 0;
}

char *__real_strchr(const char *text, int letter);
char *__wrap_strchr(const char *text, int letter) {
    check_range(text, 1, false);
    char *found = __real_strchr(text, letter);
    if (found) check_range(text, found - text + 1, false);
    else __wrap_strlen(text);
    return found;
}

char *__real_strstr(const char *text, const char *part);
char *__wrap_strstr(const char *text, const char *part) {
    __wrap_strlen(text);
    __wrap_strlen(part);
    return __real_strstr(text, part);
}

int __real_atoi(const char *text);
int __wrap_atoi(const char *text) {
    check_range(text, 1, false);
    return __real_atoi(text);
}

size_t __real_fwrite(const void *from, size_t each, size_t count, FILE *file);
size_t __wrap_fwrite(const void *from, size_t each, size_t count, FILE *file) {
    check_range(from, each * count, false);
    return __real_fwrite(from, each, count, file);
}

// Writing

char *__wrap_strcpy(char *to, const char *from) { return __asan_memmove(to, from, __wrap_strlen(from) + 1); }

char *__wrap_strncpy(char *to, const char *from, size_t size) {
    size_t length = __wrap_strnlen(from, size);
    __asan_memmove(to, from, length);
    __asan_memset(to + length, 0, size - length);
    return to;
}

char *__wrap_strncat(char *to, const char *from, size_t most) {
    char *end = to + __wrap_strlen(to);
    size_t length = __wrap_strnlen(from, most);
    __asan_memmove(end, from, length);
    __asan_memset(end + length, 0, 1);
    return to;
}

char *__wrap_strcat(char *to, const char *from) { return __wrap_strncat(to, from, SIZE_MAX); }

char *__real_strtok(char *text, const char *separators);
char *__wrap_strtok(char *text, const char *separators) {
    if (text) __wrap_strlen(text);
    return __real_strtok(text, separators);
}

// How much these write is known only afterwards.

char *__real_fgets(char *to, int size, FILE *file);
char *__wrap_fgets(char *to, int size, FILE *file) {
    char *line = __real_fgets(to, size, file);
    size_t length = 0;
    while (line && line[length]) length++;
    if (line) check_range(line, length + 1, true);
    return line;
}

size_t __real_fread(void *to, size_t each, size_t count, FILE *file);
size_t __wrap_fread(void *to, size_t each, size_t count, FILE *file) {
    size_t read = __real_fread(to, each, count, file);
    check_range(to, each * read, true);
    return read;
}

int __real_vsnprintf(char *to, size_t size, const char *format, va_list values);
int __wrap_vsnprintf(char *to, size_t size, const char *format, va_list values) {
    int length = __real_vsnprintf(to, size, format, values);
    if (length >= 0) check_range(to, (size_t)length < size ? (size_t)length + 1 : size, true);
    return length;
}
