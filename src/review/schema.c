#include "review/schema.h"

#define ADD_NUMBER(name) "ALTER TABLE notes ADD COLUMN " name " INTEGER NOT NULL DEFAULT 0;"
#define ADD_BYTES(name) "ALTER TABLE notes ADD COLUMN " name " BLOB NOT NULL DEFAULT x'';"

/* clang-format off */
static const char first[] =
    "PRAGMA application_id = 0x5477616E;"
    "PRAGMA user_version = 1;"
    "CREATE TABLE versions (id INTEGER PRIMARY KEY AUTOINCREMENT, digest INTEGER NOT NULL,"
    " numbers BLOB NOT NULL, text BLOB NOT NULL);"
    "CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " version INTEGER NOT NULL REFERENCES versions, side INTEGER NOT NULL,"
    " resolved INTEGER NOT NULL, whole INTEGER NOT NULL, line INTEGER NOT NULL,"
    " start_byte INTEGER NOT NULL, end_line INTEGER NOT NULL, end_byte INTEGER NOT NULL,"
    " path BLOB NOT NULL, head BLOB NOT NULL, quote BLOB NOT NULL, text BLOB NOT NULL);"
    "CREATE TABLE viewed (path BLOB NOT NULL, digest INTEGER NOT NULL,"
    " PRIMARY KEY (path, digest)) WITHOUT ROWID;";

/* It only adds, so no row is rewritten. */
static const char second[] =
    "PRAGMA user_version = 2;"
    ADD_BYTES("review") ADD_NUMBER("subject") ADD_NUMBER("parent") ADD_BYTES("uid")
    ADD_BYTES("author") ADD_NUMBER("created") ADD_BYTES("commit_id") ADD_BYTES("commit_title")
    ADD_NUMBER("apart") ADD_NUMBER("trimmed") ADD_NUMBER("verdict") ADD_NUMBER("suggests")
    ADD_BYTES("suggestion") ADD_NUMBER("edited")
    "CREATE INDEX notes_by_version ON notes (version);"
    "CREATE INDEX notes_by_parent ON notes (parent);"
    "CREATE INDEX notes_by_uid ON notes (uid);"
    "CREATE INDEX versions_by_digest ON versions (digest);"
    "CREATE TABLE reviews (name BLOB NOT NULL PRIMARY KEY,"
    " base BLOB NOT NULL DEFAULT x'', head BLOB NOT NULL DEFAULT x'',"
    " by_commit INTEGER NOT NULL DEFAULT 0, closed INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE pulls (review BLOB NOT NULL PRIMARY KEY, address BLOB NOT NULL,"
    " number INTEGER NOT NULL, branch BLOB NOT NULL, target BLOB NOT NULL, heading BLOB NOT NULL,"
    " read_head BLOB NOT NULL, verdict INTEGER NOT NULL DEFAULT 0,"
    " verdict_head BLOB NOT NULL DEFAULT x'', verdict_uid BLOB NOT NULL DEFAULT x'',"
    " awaited BLOB NOT NULL DEFAULT x'', awaited_until INTEGER NOT NULL DEFAULT 0,"
    " owes_round INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE deliveries (review BLOB NOT NULL, uid BLOB NOT NULL, is_foreign INTEGER NOT NULL,"
    " resolved INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (review, uid)) WITHOUT ROWID;"
    "CREATE TABLE rounds (review BLOB NOT NULL, number INTEGER NOT NULL,"
    " finished INTEGER NOT NULL, base BLOB NOT NULL, head BLOB NOT NULL,"
    " PRIMARY KEY (review, number));"
    "CREATE TABLE seen (id INTEGER PRIMARY KEY, review BLOB NOT NULL, round INTEGER NOT NULL,"
    " base BLOB NOT NULL, old_path BLOB NOT NULL, old_mode INTEGER NOT NULL, old_id BLOB NOT NULL,"
    " path BLOB NOT NULL, mode INTEGER NOT NULL, blob_id BLOB NOT NULL,"
    " UNIQUE (review, round, path));";
/* clang-format on */

const char *const schema_steps[SCHEMA_VERSION] = {first, second};
