/* The set phrases by which a reply says more than its place can: the words or lines that a note is
 * on, a suggestion, a verdict. prose.c writes them, and this reads them back. */
#pragma once

#include "review/writing.h"

#define SAYS_APPROVAL "Approved."
#define SAYS_REQUEST "Changes requested."
#define SAYS_SUGGESTION "Suggested for "
#define SAYS_REMOVAL "Suggested: remove "
#define CODE_INDENT "\t"

/* Takes one note from the text between two quotes, which is not blank. */
Slice phrases_take_note(Slice *text);

/* Moves what the phrases in the draft's text say into its other fields. One that does not fit the
 * draft's line stays text. The draft then borrows `code`. False when memory runs out. */
bool phrases_read(NoteDraft *draft, Buffer *code);
