#include "desk.h"

#include "io/file.h"
#include "review/commands.h"

#include <locale.h>
#include <unistd.h>

int (*desk_answer)(Program program, Exchange exchange);
static Buffer folder;
static Repo *repo;
static bool is_set_up;

/* The linker's --wrap gives these names. */
int run_really(Program program, Exchange exchange, Error *error) __asm__("__real_child_run");
int run_instead(Program program, Exchange exchange, Error *error) __asm__("__wrap_child_run");

int run_instead(Program program, Exchange exchange, Error *error) {
    if (!is_set_up)
        return run_really(program, exchange, error);
    error_set(error, "%s failed", program.argv[0]);
    return desk_answer ? desk_answer(program, exchange) : 1;
}

static void tidy_up(void) {
    repo_free(repo);
    folder_remove(folder.ptr);
    buffer_free(&folder);
}

static void set_up(void) {
    Error error = {"cannot make a repository"};
    Buffer code = {0};
    for (int line = 1; line <= 20; line++)
        buffer_printf(&code, "int value_%d;\n", line);
    setlocale(LC_CTYPE, "C.UTF-8");
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    Program init = {.argv = (const char *[]){"git", "init", "-q", NULL}};
    bool ok = folder_make_temporary(&folder, &error) && atexit(tidy_up) == 0 &&
              chdir(buffer_text(&folder)) == 0 && child_run(init, (Exchange){0}, &error) == 0 &&
              file_write("f.c", buffer_slice(&code), &error) && (repo = repo_new()) &&
              git_work_tree((Git){.repo = repo}, &error);
    check(ok ? NULL : error.text);
    buffer_free(&code);
    is_set_up = true;
}

Review desk_open(void) {
    if (!is_set_up)
        set_up();
    return (Review){database_new(), {.repo = repo}, NULL};
}

void desk_close(const Review *review) {
    database_free(review->database);
    unlink(".git/twain/review.db");
}

void check_is_safe(Slice text) {
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        bool is_c1 = byte == 0xC2 && i + 1 < text.len && (text.ptr[i + 1] & 0xE0) == 0x80;
        check((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F || is_c1
                  ? "a control character got out"
                  : NULL);
    }
}

void desk_check_notes(const Review *review) {
    static const NotesFormat formats[] = {NOTES_MARKDOWN, NOTES_QUICKFIX, NOTES_JSON};
    Buffer out = {0};
    Error error;
    size_t added = 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        buffer_clear(&out);
        check(notes_export(review, formats[i], false, &out, &error) ? NULL : error.text);
        check_is_safe(buffer_slice(&out));
    }
    notes_import(review, buffer_slice(&out), &added, &error);
    check(added ? "importing the export doubled a note" : NULL);
    buffer_free(&out);
}
