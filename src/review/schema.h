/* The tables. docs/notes.md explains each column. */
#pragma once

enum { SCHEMA_VERSION = 2 };

/* What takes a database of each version to the next; a blank one is version 0. A new database goes
 * through them all, so it is the same as an old one that was migrated. Released steps never change.
 */
extern const char *const schema_steps[SCHEMA_VERSION];
