// The files that a program sees: those of its case and those that it writes, all in memory.
#include <errno.h>
#include <stdio.h>
#include <wasi/api.h>

#include "runtime.h"

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, ROOT_FOLDER, MOST_OPEN = 1024 };
enum { STANDARD_FILES = 3, LONGEST_NAME = 1024, FIRST_CAPACITY = 1024 };

static struct opening {
    struct file *file;
    uint32_t position;
    bool appends;
} openings[MOST_OPEN];

static struct opening *opening_of(int descriptor) {
    if (descriptor < 0 || descriptor >= MOST_OPEN) return NULL;
    static bool has_started;
    if (!has_started)
        for (int standard = 0; standard < STANDARD_FILES; standard++) openings[standard].file = &files[standard];
    has_started = true;
    return openings[descriptor].file ? &openings[descriptor] : NULL;
}

static char *take_space(size_t size) {
    if (size > FILES_END - (address)request->free_space) stop_run(TOO_MUCH_WRITTEN);
    char *space = request->free_space;
    request->free_space += size;
    return space;
}

// Names. Neither the case of a letter nor the slant of a stroke matters, so that every machine gives the same mark.

struct name {
    const char *text;
    size_t size;
};

static char plain_letter(char letter) {
    if (letter == '\\') return '/';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static struct name name_of(const char *text, size_t size) {
    while (size > 2 && text[0] == '.' && plain_letter(text[1]) == '/') text += 2, size -= 2;
    while (size > 1 && plain_letter(text[size - 1]) == '/') size--;
    return (struct name){text, size};
}

static bool has_name(const struct file *file, struct name name) {
    if (!file->name || file->name_size != name.size) return false;
    for (size_t at = 0; at < name.size; at++)
        if (plain_letter(file->name[at]) != plain_letter(name.text[at])) return false;
    return true;
}

static struct file *find_file(struct name name) {
    for (struct file *file = files + STANDARD_FILES; file < files + MOST_FILES; file++)
        if (has_name(file, name)) return file;
    return NULL;
}

static void give_name(struct file *file, struct name name) {
    file->name = __builtin_memcpy(take_space(name.size), name.text, name.size);
    file->name_size = name.size;
}

static struct file *create_file(struct name name) {
    for (struct file *file = files + STANDARD_FILES; file < files + MOST_FILES; file++) {
        if (!file->name) {
            *file = (struct file){0};
            give_name(file, name);
            return file;
        }
    }
    stop_run(TOO_MUCH_WRITTEN);
}

// Opening and closing

static void note_missing(const char *path) {
    static size_t used;
    size_t size = 0;
    while (path[size]) size++;
    if (used + size + 1 >= MISSING_NAMES_SIZE) return;
    __builtin_memcpy(report->missing_names + used, path, size);
    used += size;
    report->missing_names[used++] = '\n';
}

// Streams open their files through this too. Only here is the name still as the program wrote it.
FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    if (!path) {  // as argv[1] is when there is no argument
        errno = EFAULT;
        return NULL;
    }
    FILE *file = __real_fopen(path, mode);
    if (!file && errno == ENOENT) note_missing(path);
    return file;
}

int SYSTEM_CALL(path_open)(int folder, int lookup, const char *path, size_t size, int how, uint64_t rights,
                           uint64_t inherited_rights, int flags, int *opened) {
    if (size > LONGEST_NAME) return __WASI_ERRNO_NAMETOOLONG;
    struct name name = name_of(path, size);
    if (!name.size || (name.size == 1 && name.text[0] == '.')) return __WASI_ERRNO_NOENT;
    struct file *file = find_file(name);
    if (file && how & __WASI_OFLAGS_EXCL) return __WASI_ERRNO_EXIST;
    if (!file && how & __WASI_OFLAGS_CREAT) file = create_file(name);
    if (!file) return __WASI_ERRNO_NOENT;
    if (how & __WASI_OFLAGS_TRUNC) file->size = 0;
    for (int descriptor = ROOT_FOLDER + 1; descriptor < MOST_OPEN; descriptor++) {
        if (!openings[descriptor].file) {
            openings[descriptor] = (struct opening){file, 0, flags & __WASI_FDFLAGS_APPEND};
            *opened = descriptor;
            return 0;
        }
    }
    return __WASI_ERRNO_MFILE;
}

int SYSTEM_CALL(fd_close)(int descriptor) {
    struct opening *opening = opening_of(descriptor);
    if (!opening) return __WASI_ERRNO_BADF;
    opening->file = NULL;
    return 0;
}

// The library's own goes straight to an import.
__attribute__((weak)) int close(int descriptor) { return SYSTEM_CALL(fd_close)(descriptor) ? -1 : 0; }

// freopen
int SYSTEM_CALL(fd_renumber)(int from, int to) {
    if (!opening_of(from) || !opening_of(to)) return __WASI_ERRNO_BADF;
    openings[to] = openings[from];
    return SYSTEM_CALL(fd_close)(from);
}

// Reading and writing

int SYSTEM_CALL(fd_read)(int descriptor, const __wasi_iovec_t *parts, size_t count, size_t *done) {
    struct opening *opening = opening_of(descriptor);
    if (!opening) return __WASI_ERRNO_BADF;
    const struct file *file = opening->file;
    *done = 0;
    for (const __wasi_iovec_t *part = parts; part < parts + count && opening->position < file->size; part++) {
        size_t left = file->size - opening->position, size = left < part->buf_len ? left : part->buf_len;
        __builtin_memcpy(part->buf, file->bytes + opening->position, size);
        opening->position += size;
        *done += size;
    }
    return 0;
}

static void lengthen(struct file *file, uint64_t size) {
    static uint64_t printed, written;
    if (size <= file->size) return;
    if (file < files + STANDARD_FILES) printed += size - file->size;
    else written += size - file->size;
    if (printed > request->output_limit) stop_run(TOO_MUCH_OUTPUT);
    if (written > request->written_limit) stop_run(TOO_MUCH_WRITTEN);
    if (size > file->capacity) {
        file->capacity = FIRST_CAPACITY;
        while (file->capacity < size) file->capacity *= 2;
        file->bytes = __builtin_memcpy(take_space(file->capacity), file->bytes, file->size);
    }
    __builtin_memset(file->bytes + file->size, 0, size - file->size);
    file->size = size;
}

int SYSTEM_CALL(fd_write)(int descriptor, const __wasi_ciovec_t *parts, size_t count, size_t *done) {
    struct opening *opening = opening_of(descriptor);
    if (!opening) return __WASI_ERRNO_BADF;
    if (opening->appends) opening->position = opening->file->size;
    *done = 0;
    for (const __wasi_ciovec_t *part = parts; part < parts + count; part++) {
        lengthen(opening->file, (uint64_t)opening->position + part->buf_len);
        __builtin_memcpy(opening->file->bytes + opening->position, part->buf, part->buf_len);
        opening->position += part->buf_len;
        *done += part->buf_len;
    }
    return 0;
}

int SYSTEM_CALL(fd_seek)(int descriptor, int64_t offset, int whence, uint64_t *position) {
    struct opening *opening = opening_of(descriptor);
    if (!opening) return __WASI_ERRNO_BADF;
    if (whence == __WASI_WHENCE_CUR) offset += opening->position;
    if (whence == __WASI_WHENCE_END) offset += opening->file->size;
    if (offset < 0 || offset > INT32_MAX) return __WASI_ERRNO_INVAL;
    *position = opening->position = offset;
    return 0;
}

int SYSTEM_CALL(fd_tell)(int descriptor, uint64_t *position) {
    return SYSTEM_CALL(fd_seek)(descriptor, 0, __WASI_WHENCE_CUR, position);
}

int SYSTEM_CALL(fd_sync)(int descriptor) { return 0; }

// Asking about files

int SYSTEM_CALL(fd_prestat_get)(int descriptor, __wasi_prestat_t *folder) {
    if (descriptor != ROOT_FOLDER) return __WASI_ERRNO_BADF;
    *folder = (__wasi_prestat_t){.u.dir.pr_name_len = 1};
    return 0;
}

int SYSTEM_CALL(fd_prestat_dir_name)(int descriptor, char *name, size_t size) {
    *name = '/';
    return 0;
}

int SYSTEM_CALL(fd_fdstat_get)(int descriptor, __wasi_fdstat_t *state) {
    const struct opening *opening = opening_of(descriptor);
    if (!opening && descriptor != ROOT_FOLDER) return __WASI_ERRNO_BADF;
    *state = (__wasi_fdstat_t){
        .fs_filetype = opening ? __WASI_FILETYPE_REGULAR_FILE : __WASI_FILETYPE_DIRECTORY,
        .fs_flags = opening && opening->appends ? __WASI_FDFLAGS_APPEND : 0,
        .fs_rights_base = UINT64_MAX,
        .fs_rights_inheriting = UINT64_MAX,
    };
    return 0;
}

int SYSTEM_CALL(fd_fdstat_set_flags)(int descriptor, int flags) {
    struct opening *opening = opening_of(descriptor);
    if (!opening) return __WASI_ERRNO_BADF;
    opening->appends = flags & __WASI_FDFLAGS_APPEND;
    return 0;
}

static int describe(const struct file *file, __wasi_filestat_t *facts) {
    if (!file) return __WASI_ERRNO_NOENT;
    __wasi_filetype_t type = file->is_folder ? __WASI_FILETYPE_DIRECTORY : __WASI_FILETYPE_REGULAR_FILE;
    *facts = (__wasi_filestat_t){.ino = file - files, .filetype = type, .nlink = 1, .size = file->size};
    return 0;
}

int SYSTEM_CALL(fd_filestat_get)(int descriptor, __wasi_filestat_t *facts) {
    const struct opening *opening = opening_of(descriptor);
    return opening ? describe(opening->file, facts) : __WASI_ERRNO_BADF;
}

int SYSTEM_CALL(path_filestat_get)(int folder, int lookup, const char *path, size_t size, __wasi_filestat_t *facts) {
    return describe(find_file(name_of(path, size)), facts);
}

// Making folders, removing and renaming. A folder is only a name: a file's path need not lead through one.

int SYSTEM_CALL(path_create_directory)(int folder, const char *path, size_t size) {
    if (find_file(name_of(path, size))) return __WASI_ERRNO_EXIST;
    create_file(name_of(path, size))->is_folder = true;
    return 0;
}

int SYSTEM_CALL(path_unlink_file)(int folder, const char *path, size_t size) {
    struct file *file = find_file(name_of(path, size));
    if (!file) return __WASI_ERRNO_NOENT;
    file->name = NULL;
    return 0;
}

int SYSTEM_CALL(path_remove_directory)(int folder, const char *path, size_t size) {
    return SYSTEM_CALL(path_unlink_file)(folder, path, size);
}

int SYSTEM_CALL(path_rename)(int folder, const char *path, size_t size, int new_folder, const char *new_path,
                             size_t new_size) {
    struct file *file = find_file(name_of(path, size)), *replaced = find_file(name_of(new_path, new_size));
    if (!file) return __WASI_ERRNO_NOENT;
    if (replaced) replaced->name = NULL;
    give_name(file, name_of(new_path, new_size));
    return 0;
}
