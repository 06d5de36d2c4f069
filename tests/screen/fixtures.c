#include "screen/fixtures.h"

#include "io/file.h"

#include <fcntl.h>
#include <sys/stat.h>

void make_pair(void) {
    run("seq -f 'line %%g.' 300 >old && sed 's/0\\.$/0 edited./' old >new");
}

void make_repository(void) {
    run("git init -q && mkdir src && seq -f 'alpha %%g.' 100 >a.txt &&"
        "seq -f 'bravo %%g.' 100 >b.txt && seq -f 'charlie %%g.' 100 >src/c.txt &&"
        "git add . && git commit -qm First &&"
        "sed -i 's/ [26]0/& edited/' *.txt src/c.txt && git commit -qam Second &&"
        "sed -i 's/ [48]0/& changed/' *.txt src/c.txt");
}

void install_git(const char *before) {
    write_file("../before", slice_of(before));
    run("mkdir -p ~/bin && { echo '#!/bin/sh'; cat ../before; echo;"
        "echo exec \"$(command -v git)\" '\"$@\"'; } >~/bin/git && chmod +x ~/bin/git");
}

Term *view_stream(const char *command) {
    Term *term = term_start(80, 24, "%s", command);
    wait_until(term, term_modes(term).alternate_screen && term_row(term, 23)[0]);
    return term;
}

/* A pipe's position is a percentage only once it has ended. */
static Term *await_whole_input(Term *term) {
    wait_until(term, row_has(term, 23, "%"));
    return term;
}

Term *view(const char *command) {
    return await_whole_input(view_stream(command));
}

Term *page(const char *arguments) {
    return await_whole_input(term_start(80, 24, "exec twain --paging=always %s", arguments));
}

void quit(Term *term) {
    term_send(term, "q");
    expect_exit(term, 0);
}

int open_fifo(void) {
    assert_int_equal(mkfifo("input", 0600), 0);
    int fifo = open("input", O_RDWR | O_CLOEXEC); /* so that it does not wait for a reader */
    assert_true(fifo >= 0);
    return fifo;
}

void feed(int fifo, const char *text) {
    assert_true(file_write_all(fifo, slice_of(text)));
}

bool row_has(Term *term, int row, const char *text) {
    return strstr(term_row(term, row), text) != NULL;
}

bool current_has(Term *term, const char *text) {
    return share_a_row(term, "▸", text);
}

bool share_a_row(Term *term, const char *left, const char *right) {
    for (Slice rest = slice_of(term_screen(term)); rest.len > 0;) {
        Slice row = slice_cut(&rest, '\n');
        size_t at = slice_find(row, slice_of(left));
        if (at != NONE && slice_find(slice_from(row, at + strlen(left)), slice_of(right)) != NONE)
            return true;
    }
    return false;
}

TermCell look_of(Term *term, const char *text) {
    return term_cell(term, term_find(term, text));
}

bool was_sent(Term *term, const char *bytes) {
    return slice_find(term_raw(term), slice_of(bytes)) != NONE;
}

Slice copied_base64(Term *term) {
    Slice sent = slice_from(term_raw(term), slice_find(term_raw(term), SLICE(ESC "]52;c;")));
    assert_true(slice_skip(&sent, ESC "]52;c;"));
    return slice_cut(&sent, '\a');
}

void write_config(const char *text) {
    run("mkdir -p ~/.config/twain");
    write_file("../home/.config/twain/config.ini", slice_of(text));
}
