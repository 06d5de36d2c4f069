#include "diff/intern.h"

#include "base/hash.h"

/* Lines hashed ahead of their insertion, so that their slots are fetched from memory together. */
enum { BATCH_LINES = 32 };

/* Open addressing, at most half full. A slot holds an old line's index plus one in its low bits,
 * and in the rest a part of its hash, which spares most comparisons of text. */
typedef struct {
    const Lines *lines;
    uint32_t *slots;
    uint32_t mask;
} Table;

/* The table's address seeds the hash, so no input can be made to collide. Ids do not depend on
 * the hash, so the result is the same every time. */
static inline uint64_t table_hash(const Table *table, Slice line) {
    return hash_more((uintptr_t)table->slots, line);
}

static inline uint32_t table_tag(const Table *table, uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~table->mask;
}

/* The slot that holds `line`, or the empty one where it belongs. */
static inline uint32_t *table_find(const Table *table, Slice line, uint64_t hash) {
    uint32_t tag = table_tag(table, hash);
    for (;; hash++) {
        uint32_t *slot = &table->slots[hash & table->mask];
        if (*slot == 0 || ((*slot & ~table->mask) == tag &&
                           slice_equal(line, lines_at(table->lines, (*slot & table->mask) - 1))))
            return slot;
    }
}

static inline void assign(Interned *side, size_t line, uint32_t id) {
    side->ids[line] = id;
    side->tally[id] = (uint16_t)min_size(side->tally[id] + 1U, INTERN_MOST_COUNTED);
}

static void intern_old(const Table *table, Interned *side) {
    const Lines *lines = table->lines;
    for (size_t first = 0; first < lines->count; first += BATCH_LINES) {
        size_t count = min_size(BATCH_LINES, lines->count - first);
        uint64_t hashes[BATCH_LINES];
        for (size_t i = 0; i < count; i++) {
            hashes[i] = table_hash(table, lines_at(lines, first + i));
            __builtin_prefetch(&table->slots[hashes[i] & table->mask]);
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t *slot = table_find(table, lines_at(lines, first + i), hashes[i]);
            if (*slot == 0)
                *slot = table_tag(table, hashes[i]) | (uint32_t)(first + i + 1);
            assign(side, first + i, (*slot & table->mask) - 1);
        }
    }
}

/* Most new lines follow on from the old line last matched, and then need no hash at all. */
static void intern_new(const Table *table, const Interned *old_side, const Lines *lines,
                       Interned *side) {
    size_t old_count = table->lines->count;
    size_t expected = 0;
    for (size_t i = 0; i < lines->count; i++) {
        Slice line = lines_at(lines, i);
        if (expected < old_count && slice_equal(line, lines_at(table->lines, expected))) {
            assign(side, i, old_side->ids[expected++]);
            continue;
        }
        uint32_t slot = *table_find(table, line, table_hash(table, line));
        uint32_t id = slot ? (slot & table->mask) - 1 : (uint32_t)old_count;
        assign(side, i, id);
        if (old_side->tally[id] == 1)
            expected = id + 1;
    }
}

static bool allocate(Interned *side, size_t line_count, size_t id_count) {
    side->ids = calloc(line_count + 1, sizeof *side->ids);
    side->tally = calloc(id_count, sizeof *side->tally);
    return side->ids && side->tally;
}

bool intern_lines(const Lines *old_lines, const Lines *new_lines, Interned *old_side,
                  Interned *new_side) {
    *old_side = *new_side = (Interned){0};
    size_t size = 2;
    while (size < 2 * old_lines->count)
        size *= 2;
    Table table = {old_lines, calloc(size, sizeof *table.slots), (uint32_t)(size - 1)};
    bool ok = table.slots && allocate(old_side, old_lines->count, old_lines->count + 1) &&
              allocate(new_side, new_lines->count, old_lines->count + 1);
    if (ok) {
        intern_old(&table, old_side);
        intern_new(&table, old_side, new_lines, new_side);
    }
    free(table.slots);
    return ok;
}

void intern_free(Interned *side) {
    free(side->ids);
    free(side->tally);
    *side = (Interned){0};
}
