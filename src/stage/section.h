/* The parts of what is uncommitted. */
#pragma once

#include "base/slice.h"

typedef enum {
    SECTION_CONFLICTS,
    SECTION_UNSTAGED,
    SECTION_UNTRACKED,
    SECTION_STAGED,
    SECTION_COUNT,
    NO_SECTION = SECTION_COUNT,
} Section;

/* A set of them. */
typedef unsigned Sections;

static inline Sections section_bit(Section section) {
    return 1U << section;
}

const char *section_title(Section section);
/* The section with that title, or NO_SECTION. */
Section section_titled(Slice title);
