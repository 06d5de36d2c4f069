#include "review/merging.h"

#include <stdio.h>

#define WITHOUT_LINES "both changed this file, which has no lines to show"

typedef struct {
    const Annex *annex;
    UpstreamConflicts *conflicts;
    Error cause;        /* of a failure of our own while git is read */
    VEC(Merge *) queue; /* those whose contents both sides changed */
    VEC(Merge *) drafted;
    Strings drafts;
    /* The one whose texts are arriving. */
    size_t done, version;
    Buffer texts[MERGE_VERSIONS];
    bool is_binary;
} Merging;

/* At a conflict, a side that the present differs from, so that the diff shows the file. */
static bool collide_as_whole(Merging *merging, Merge *merge, const char *words) {
    const GitEntry *entries = merge->entries;
    bool is_as_reviewed = entry_equal(&entries[AS_NOW], &entries[AS_REVIEWED]);
    merge->result = entries[is_as_reviewed ? AS_UPSTREAM : AS_REVIEWED];
    return upstream_conflicts_tell(merging->conflicts, merge->path, words, "");
}

static bool merge_texts(Merging *merging, Merge *merge) {
    const Buffer *texts = merging->texts;
    FourTexts four = {buffer_slice(&texts[AS_BASE]), buffer_slice(&texts[AS_REVIEWED]),
                      buffer_slice(&texts[AS_UPSTREAM]), buffer_slice(&texts[AS_NOW])};
    Buffer out = {0};
    bool ok = replay_texts(four, merge->path, &out, merging->conflicts);
    if (merge->entries[AS_NOW].mode && slice_equal(buffer_slice(&out), four.now))
        memcpy(merge->result.id, merge->entries[AS_NOW].id, sizeof merge->result.id);
    else
        ok =
            ok && vec_push(&merging->drafted, merge) &&
            annex_draft_blob(merging->annex, buffer_slice(&out), &merging->drafts, &merging->cause);
    buffer_free(&out);
    return ok;
}

static size_t next_present(const Merge *merge, size_t version) {
    while (version < MERGE_VERSIONS && merge->entries[version].mode == 0)
        version++;
    return version;
}

static bool take_text(void *context, const Slice *bytes) {
    Merging *merging = context;
    if (merging->done == merging->queue.len)
        return fail_with(&merging->cause, "git gave more than it was asked for");
    Merge *merge = merging->queue.at[merging->done];
    size_t version = next_present(merge, merging->version);
    merging->is_binary |= !bytes || slice_find_byte(*bytes, '\0') != NONE;
    if (bytes && !merging->is_binary)
        buffer_add(&merging->texts[version], *bytes);
    bool ok = !merging->texts[version].failed;
    merging->version = next_present(merge, version + 1);
    if (ok && merging->version == MERGE_VERSIONS) {
        ok = merging->is_binary ? collide_as_whole(merging, merge, WITHOUT_LINES)
                                : merge_texts(merging, merge);
        for (size_t i = 0; i < MERGE_VERSIONS; i++)
            merging->texts[i].len = 0;
        merging->done++;
        merging->version = 0;
        merging->is_binary = false;
    }
    return ok || (!merging->cause.text[0] && fail_memory(&merging->cause));
}

/* Settles it if the ids can. Otherwise it joins the queue, and its blobs are added to `ids`. */
static bool merge_entries(Merging *merging, Merge *merge, Strings *ids) {
    const GitEntry *base = &merge->entries[AS_BASE];
    const GitEntry *reviewed = &merge->entries[AS_REVIEWED];
    const GitEntry *upstream = &merge->entries[AS_UPSTREAM];
    bool takes_reviewed =
        strcmp(upstream->id, base->id) == 0 || strcmp(upstream->id, reviewed->id) == 0;
    bool is_settled = takes_reviewed || strcmp(reviewed->id, base->id) == 0;
    merge->result = takes_reviewed ? *reviewed : *upstream;
    if (!is_settled && !(upstream->mode && reviewed->mode))
        return collide_as_whole(merging, merge,
                                upstream->mode
                                    ? "upstream changed this file, and the branch had deleted it"
                                    : "upstream deleted this file, and the branch had changed it");
    if (merge->result.mode)
        merge->result.mode = (reviewed->mode == base->mode && upstream->mode) || !reviewed->mode
                                 ? upstream->mode
                                 : reviewed->mode;
    if (is_settled)
        return true;
    for (size_t i = 0; i < MERGE_VERSIONS; i++)
        if (merge->entries[i].mode && !entry_is_file(&merge->entries[i]))
            return collide_as_whole(merging, merge, WITHOUT_LINES);
    for (size_t i = 0; i < MERGE_VERSIONS; i++)
        if (merge->entries[i].mode)
            strings_add(ids, slice_of(merge->entries[i].id));
    return vec_push(&merging->queue, merge);
}

bool merges_settle(Merges *merges, const Annex *annex, Git git, UpstreamConflicts *conflicts,
                   Error *error) {
    Merging merging = {.annex = annex, .conflicts = conflicts};
    Strings wanted = {0};
    Strings stored = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < merges->len; i++)
        ok = merge_entries(&merging, &merges->at[i], &wanted) || fail_memory(error);
    ok = ok && annex_read_each(annex, git, &wanted, take_text, &merging, error) &&
         annex_store_drafts(annex, git, &merging.drafts, &stored, error);
    if (merging.cause.text[0])
        ok = fail_with(error, "%s", merging.cause.text);
    for (size_t i = 0; ok && i < stored.len; i++)
        snprintf(merging.drafted.at[i]->result.id, GIT_ID_BYTES, "%s", stored.at[i]);
    for (size_t i = 0; i < MERGE_VERSIONS; i++)
        buffer_free(&merging.texts[i]);
    vec_free(&merging.queue);
    vec_free(&merging.drafted);
    strings_free(&merging.drafts);
    strings_free(&wanted);
    strings_free(&stored);
    return ok;
}
