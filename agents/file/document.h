/* The text of one agent file, and the entries that stand in it. */
#ifndef KUMITE_DOCUMENT_H
#define KUMITE_DOCUMENT_H

#include "agents/file/entries.h"

typedef struct {
    char *name;   /* as messages name it */
    char *folder; /* absolute: where its relative paths start */
    char *text;
    Entries entries;
    int last_line[SECTION_COUNT]; /* of each section's last heading or entry; 0 if it has neither */
} Document;

/* Copies its arguments. Destroy the document even if this fails. */
bool document_init(Document *document, const char *name, const char *folder, const char *text,
                   Problem *problem);

Document document_copy(const Document *document);

void document_destroy(Document *document);

/* Changes or adds an entry. The text stays as it was read. */
bool document_set(Document *document, Section section, const char *key, const char *value, Problem *problem);

#endif
