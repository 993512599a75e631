/* Numbers texts from 0, and gives equal ones the same number. */
#ifndef KUMITE_GLOSSARY_H
#define KUMITE_GLOSSARY_H

#include "harness/output/buffer.h"

/* Start from all zeros. It makes no allocation for each text, which between those of the explanations would
   fragment the heap to three times its size. */
typedef struct {
    Buffer json; /* the texts in order, as the items of a JSON list */
    struct GlossaryPlace *places;
    size_t count, room;
} Glossary;

/* The text need not be valid UTF-8. */
int64_t glossary_number(Glossary *glossary, const char *text);

void glossary_destroy(Glossary *glossary);

#endif
