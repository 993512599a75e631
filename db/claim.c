/* These locks belong to the open file, and not to the process as SQLite's own do, so neither kind lifts the
   other. */
#include "db/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>

/* Well clear of the bytes that SQLite locks, at 1 GiB. */
static const off_t FIRST_BYTE = (off_t)1 << 48;

static struct flock lock_of(int64_t run) {
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = FIRST_BYTE + run, .l_len = 1};
}

static void is_claimed(sqlite3_context *context, int, sqlite3_value **values) {
    const Database *database = sqlite3_user_data(context);
    struct flock lock = lock_of(sqlite3_value_int64(values[0]));
    sqlite3_result_int(context, fcntl(database->claims, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
}

bool claim_init(Database *database, Problem *problem) {
    int access = sqlite3_db_readonly(database->connection, "main") ? O_RDONLY : O_RDWR;
    database->claims = open(database_file(database), access | O_CLOEXEC);
    if (database->claims < 0)
        return problem_failed(problem, "%s: %s", database->path, strerror(errno));
    return sqlite3_create_function(database->connection, "is_claimed", 1, SQLITE_UTF8, database, is_claimed,
                                   nullptr, nullptr) == SQLITE_OK ||
           database_failed(database, problem);
}

bool claim_run(Database *database, int64_t run, Problem *problem) {
    struct flock lock = lock_of(run);
    if (fcntl(database->claims, F_OFD_SETLK, &lock) == 0)
        return true;
    if (errno == EAGAIN || errno == EACCES)
        return problem_input(problem, "another kumite is at work on run %" PRId64 "; wait for it, or stop it",
                             run);
    return problem_failed(problem, "%s: cannot lock it: %s", database->path, strerror(errno));
}

bool claim_find_any(Database *database, int64_t *run, Problem *problem) {
    return database_whole(database, "SELECT run FROM run_rows WHERE is_claimed(run)", nullptr, run, problem);
}
