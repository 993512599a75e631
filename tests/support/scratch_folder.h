/* A cmocka set-up and tear-down that run a test inside a new, empty folder, and helpers for files in it. */
#ifndef KUMITE_SCRATCH_FOLDER_H
#define KUMITE_SCRATCH_FOLDER_H

int scratch_folder_enter(void **state);

/* Goes back, and removes the folder with all that is in it. */
int scratch_folder_leave(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_folder_enter, scratch_folder_leave)

/* The top of the tree, while a test is in its folder. */
const char *scratch_home();

void scratch_write(const char *path, const char *text);

#endif
