#include "stage/section.h"

const char *section_title(Section section) {
    static const char *const titles[SECTION_COUNT] = {[SECTION_CONFLICTS] = "Conflicts",
                                                      [SECTION_UNSTAGED] = "Unstaged",
                                                      [SECTION_UNTRACKED] = "Untracked",
                                                      [SECTION_STAGED] = "Staged"};
    return titles[section];
}

Section section_titled(Slice title) {
    Section section = 0;
    while (section < SECTION_COUNT && !slice_is(title, section_title(section)))
        section++;
    return section;
}
