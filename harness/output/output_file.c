#include "harness/output/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "games/base/memory.h"

enum { MAX_TEMPORARY_NAMES = 1000, WRITER_FAILED = -1 };

typedef struct {
    bool exists;
    struct stat status;
    FILE *stream; /* stdout or stderr, if that is what the path names */
    char *path;   /* of the regular file to replace or create, with links followed; otherwise nullptr */
} Target;

static bool is_open_as(const struct stat *status, FILE *stream) {
    struct stat open;
    return fstat(fileno(stream), &open) == 0 && open.st_dev == status->st_dev &&
           open.st_ino == status->st_ino;
}

/* Returns nullptr, or the reason why the path cannot be written. The caller frees `target->path`. */
static const char *target_find(Target *target, const char *path) {
    *target = (Target){};
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists) {
        if (errno != ENOENT || !*path)
            return strerror(errno);
        if (lstat(path, &target->status) == 0)
            return "it is a link to a file that does not exist";
        target->path = memory_printf("%s", path);
        return nullptr;
    }
    target->stream = is_open_as(&target->status, stdout)   ? stdout
                     : is_open_as(&target->status, stderr) ? stderr
                                                           : nullptr;
    if (target->stream)
        return nullptr;
    if (S_ISDIR(target->status.st_mode))
        return strerror(EISDIR);
    if (access(path, W_OK) != 0 ||
        (S_ISREG(target->status.st_mode) && !(target->path = realpath(path, nullptr))))
        return strerror(errno);
    return nullptr;
}

static char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return memory_printf("%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
}

/* Creates a file beside the target, and names it in `*name` for the caller to free. Unlike mkstemp(), open()
   gives a new file the permissions that the user's umask asks for. */
static int create_temporary(const Target *target, char **name) {
    char *folder = folder_of(target->path);
    int descriptor = -1;
    *name = nullptr;
    for (int attempt = 0;
         attempt == 0 || (descriptor < 0 && errno == EEXIST && attempt < MAX_TEMPORARY_NAMES); attempt++) {
        free(*name);
        *name = memory_printf("%s/.kumite-%d-%d.tmp", folder, (int)getpid(), attempt);
        descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, target->exists ? 0600 : 0666);
    }
    free(folder);
    return descriptor;
}

typedef struct {
    OutputWriter *writer;
    const void *content;
    Problem *problem;
} Source;

/* This and the other functions that write return 0, an errno value, or WRITER_FAILED. */
static int pour(const Source *source, FILE *stream) {
    if (!source->writer(source->content, stream, source->problem))
        return WRITER_FAILED;
    return ferror(stream) || fflush(stream) != 0 ? errno : 0;
}

static int pour_and_close(const Source *source, int descriptor, bool sync) {
    FILE *stream = fdopen(descriptor, "w");
    int error = stream ? pour(source, stream) : errno;
    if (!error && sync && fsync(descriptor) != 0)
        error = errno;
    return (stream ? fclose(stream) : close(descriptor)) != 0 && !error ? errno : error;
}

/* As far as the user and the file system allow: the content matters more. */
static void copy_permissions(int descriptor, const struct stat *old) {
    bool same_group =
        fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707));
}

/* Makes the renaming last through a power cut, where the file system can. */
static void sync_folder(const char *path) {
    char *folder = folder_of(path);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

static int replace(const Target *target, const Source *source) {
    char *temporary = nullptr;
    int descriptor = create_temporary(target, &temporary), error = errno;
    if (descriptor >= 0) {
        if (target->exists)
            copy_permissions(descriptor, &target->status);
        error = pour_and_close(source, descriptor, true);
        if (!error && rename(temporary, target->path) != 0)
            error = errno;
        if (error)
            unlink(temporary);
        else
            sync_folder(target->path);
    }
    free(temporary);
    return error;
}

static int write_target(const Target *target, const char *path, const Source *source) {
    if (target->stream)
        return pour(source, target->stream);
    if (target->path)
        return replace(target, source);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return descriptor < 0 ? errno : pour_and_close(source, descriptor, false);
}

bool output_file_stream(const char *path, OutputWriter *writer, const void *content, Problem *problem) {
    Target target;
    const char *reason = target_find(&target, path);
    int error = reason ? 0 : write_target(&target, path, &(Source){writer, content, problem});
    free(target.path);
    if (reason || error > 0)
        return problem_failed(problem, "%s: cannot write it: %s", path, reason ? reason : strerror(error));
    return !error;
}

typedef struct {
    const void *start;
    size_t size;
} Bytes;

static bool write_bytes(const void *content, FILE *stream, Problem *) {
    const Bytes *bytes = content;
    fwrite(bytes->start, 1, bytes->size, stream);
    return true;
}

bool output_file_write(const char *path, const void *bytes, size_t size, Problem *problem) {
    return output_file_stream(path, write_bytes, &(Bytes){bytes, size}, problem);
}

bool output_file_check(const char *path, Problem *problem) {
    Target target;
    const char *reason = target_find(&target, path);
    if (!reason && target.path) {
        char *temporary = nullptr;
        int descriptor = create_temporary(&target, &temporary);
        if (descriptor < 0) {
            reason = errno == ENOENT ? "its folder does not exist" : strerror(errno);
        } else {
            close(descriptor);
            unlink(temporary);
        }
        free(temporary);
    }
    free(target.path);
    return !reason || problem_input(problem, "%s: cannot write it: %s", path, reason);
}
