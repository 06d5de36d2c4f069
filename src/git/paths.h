/* Where a repository is. */
#pragma once

/* All absolute but the prefix, and all NULL outside a repository. */
typedef struct {
    char *git_dir;    /* of this work tree: its HEAD and index */
    char *common_dir; /* shared by all linked work trees */
    char *work_tree;  /* NULL in a bare repository */
    char *prefix;     /* the user's folder within the work tree; NULL at its top */
} RepoPaths;
