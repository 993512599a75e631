/* The paths that agent files name. Returned strings are the caller's to free. */
#ifndef KUMITE_PATHS_H
#define KUMITE_PATHS_H

/* Whether a name has the look of a path, and not of a preset or a built-in evaluator. */
bool path_is_evident(const char *name);

bool path_is_file(const char *path);

/* The last dot and what follows it, as a part of `path`: ".ini". Empty if there is no dot. */
const char *path_ending(const char *path);

/* Whether that is `ending`, in any letter case. */
bool path_ends_in(const char *path, const char *ending);

/* The absolute folder, free of links, that holds the file or will hold it once it is written. nullptr if
   there is none: for a pipe, a terminal, or a folder that does not exist. */
char *path_folder(const char *path);

/* The same, for a new file in the current folder. */
char *path_current_folder();

/* `path` made absolute, from a folder as path_folder() gives it. */
char *path_join(const char *folder, const char *path);

/* A relative `path` that starts from the folder `from`, as it is reached from the folder `to`. With no `to`,
   it is made absolute. The result is evidently a path. */
char *path_move(const char *path, const char *from, const char *to);

/* Takes the next name from a value, and moves `*rest` past it, or to nullptr after the last. Names are
   divided by any of `separators`, except inside double quotes, where "" stands for one quote. */
char *path_unquote(const char **rest, const char *separators);

/* The name as a value must spell it: in quotes, if it needs them. */
char *path_quote(const char *name);

/* A list of evaluators with each path moved by path_move(). One that is too long is cut after the first name
   past AGENT_MAX_EVALUATORS, and so stays too long. */
char *path_move_list(const char *list, const char *from, const char *to);

#endif
