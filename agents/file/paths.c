#include "agents/file/paths.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "agents/agent.h"
#include "agents/file/words.h"
#include "games/base/memory.h"
#include "games/base/text.h"

bool path_is_evident(const char *name) {
    return strpbrk(name, "/.") != nullptr;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Cuts the last name off an absolute path. The root becomes "", so that a folder never ends in a slash. */
static void go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
}

const char *path_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot : "";
}

bool path_ends_in(const char *path, const char *ending) {
    return strcasecmp(path_ending(path), ending) == 0;
}

char *path_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        char *file = S_ISREG(status.st_mode) ? realpath(path, nullptr) : nullptr;
        if (file)
            go_up(file);
        return file;
    }
    const char *slash = strrchr(path, '/');
    char *named = memory_printf("%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    char *folder = realpath(named, nullptr);
    free(named);
    if (folder && strcmp(folder, "/") == 0)
        go_up(folder);
    return folder;
}

char *path_current_folder() {
    return path_folder("");
}

char *path_join(const char *folder, const char *path) {
    if (*path == '/')
        return memory_printf("%s", path);
    char *joined = memory_printf("%s", folder);
    while (strncmp(path, "./", 2) == 0 || strncmp(path, "../", 3) == 0) {
        if (path[1] == '.')
            go_up(joined);
        path += strspn(path, ".");
        path += strspn(path, "/");
    }
    text_append(&joined, "/%s", path);
    return joined;
}

static bool is_inside(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

char *path_move(const char *path, const char *from, const char *to) {
    char *absolute = path_join(from, path);
    if (*path == '/' || !to)
        return absolute;
    char *common = memory_printf("%s", to), *moved = memory_printf("%s", is_inside(absolute, to) ? "./" : "");
    for (; !is_inside(absolute, common); go_up(common))
        text_append(&moved, "../");
    text_append(&moved, "%s", absolute + strlen(common) + 1);
    free(common);
    free(absolute);
    return moved;
}

char *path_unquote(const char **rest, const char *separators) {
    const char *at = *rest + strspn(*rest, " \t");
    char *name = memory_zeroed(strlen(at) + 1, 1);
    size_t length = 0, kept = 0;
    for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++) {
        if (*at == '"' && !(quoted && at[1] == '"')) {
            quoted = !quoted;
            continue;
        }
        at += *at == '"';
        name[length++] = *at;
        if (quoted || !strchr(" \t", *at))
            kept = length;
    }
    name[kept] = '\0';
    *rest = *at ? at + 1 : nullptr;
    return name;
}

char *path_quote(const char *name) {
    if (!strpbrk(name, " \t,;#\""))
        return memory_printf("%s", name);
    char *quoted = memory_zeroed(2 * strlen(name) + 3, 1), *end = quoted;
    *end++ = '"';
    for (; *name; name++) {
        if (*name == '"')
            *end++ = '"';
        *end++ = *name;
    }
    *end = '"';
    return quoted;
}

char *path_move_list(const char *list, const char *from, const char *to) {
    char *result = memory_printf("%s", "");
    for (int count = 0; list && count <= AGENT_MAX_EVALUATORS; count++) {
        char *name = path_unquote(&list, ",");
        char *moved = path_is_evident(name) ? path_move(name, from, to) : word_lower(name);
        char *quoted = path_quote(moved);
        text_append(&result, "%s%s", count ? ", " : "", quoted);
        free(quoted);
        free(moved);
        free(name);
    }
    return result;
}
