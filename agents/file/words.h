/* Splits a value into words. Blanks divide them, and a comparison, ':' or '..' is a word with or without
   blanks around it. Returned strings are the caller's to free, unless they are const. */
#ifndef KUMITE_WORDS_H
#define KUMITE_WORDS_H

typedef struct {
    char *all;        /* each word and its terminator, then an empty word */
    const char *next; /* "" at the end */
} Words;

void words_init(Words *words, const char *value);

void words_destroy(Words *words);

/* The next word, or "" at the end. */
const char *words_take(Words *words);

/* Takes the next word only if it is this one, in any letter case. */
bool words_accept(Words *words, const char *word);

/* The value in lower case, evenly spaced, and with one spelling for each number. */
char *words_tidy(const char *value);

char *word_lower(const char *word);

/* The fewest digits that read back as the same double or, if `as_float`, as the same float. */
char *word_of_number(double number, bool as_float);

#endif
