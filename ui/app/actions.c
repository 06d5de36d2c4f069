#include "app/actions.h"

#include "app/events.h"
#include "panes/commit_list.h"
#include "panes/diff/commit.h"
#include "panes/diff/edit.h"
#include "panes/diff/filter.h"
#include "panes/diff/history.h"
#include "panes/diff/moving.h"
#include "panes/diff/notes.h"
#include "panes/diff/opening.h"
#include "panes/diff/outside.h"
#include "panes/diff/picked_patch.h"
#include "panes/diff/reload.h"
#include "panes/diff/reviewing.h"
#include "panes/diff/search.h"
#include "panes/diff/selecting.h"
#include "panes/diff/showing.h"
#include "panes/diff/staging.h"
#include "panes/finder.h"
#include "panes/help.h"
#include "panes/mark_prompt.h"
#include "panes/note_list.h"
#include "panes/note_prompt.h"
#include "panes/palette.h"
#include "panes/search_prompt.h"
#include "panes/submit.h"
#include "panes/tree.h"
#include "review/notes.h"
#include "stage/plan.h"
#include "view/move/seek.h"

/* clang-format off */
static const Action moving[] = {
    {"down", "j Down Enter Ctrl-N Ctrl-E Ctrl-J", "one line down", act_move, MOVE_DOWN, IN_ANY_PANE},
    {"up", "k Up Ctrl-P Ctrl-Y Ctrl-K", "one line up", act_move, MOVE_UP, IN_ANY_PANE},
    {"cursor-down", "+ = Shift-Down", "move only the current line down", act_move, MOVE_CURSOR_DOWN, IN_ANY_PANE},
    {"cursor-up", "- Shift-Up", "move only the current line up", act_move, MOVE_CURSOR_UP, IN_ANY_PANE},
    {"page-down", "Space f PgDn Ctrl-F Ctrl-V", "one screen down", act_move, MOVE_PAGE_DOWN, IN_ANY_PANE},
    {"page-up", "b PgUp Ctrl-B Alt-v", "one screen up", act_move, MOVE_PAGE_UP, IN_ANY_PANE},
    {"half-down", "d Ctrl-D", "half a screen down", act_move, MOVE_HALF_DOWN, IN_ANY_PANE},
    {"half-up", "u Ctrl-U", "half a screen up", act_move, MOVE_HALF_UP, IN_ANY_PANE},
    {"top", "g < Home", "the start, or line N of the input", act_move, MOVE_TOP, IN_ANY_PANE},
    {"bottom", "G > End", "the end, or line N of the input", act_move, MOVE_BOTTOM, IN_ANY_PANE},
    {"follow", "", "stay at the end as the input grows", act_follow, 0, IN_DIFF},
    {"percent", "% p", "N percent of the way", act_percent, 0, IN_DIFF},
    {"left", "Left", "scroll left, or to the old side", act_sideways, BACKWARD, IN_DIFF},
    {"right", "Right", "scroll right, or to the new side", act_sideways, FORWARD, IN_DIFF},
    {"line-start", "^", "the start of a long line", act_line_edge, BACKWARD, IN_DIFF},
    {"line-end", "$", "the end of a long line", act_line_edge, FORWARD, IN_DIFF},
    {0},
};

static const Action jumping[] = {
    {"next-change", ".", "next change", act_next, SEEK_CHANGE, IN_DIFF},
    {"previous-change", ",", "previous change", act_previous, SEEK_CHANGE, IN_DIFF},
    {"next-hunk", "]", "next hunk", act_next, SEEK_HUNK, IN_DIFF},
    {"previous-hunk", "[", "previous hunk", act_previous, SEEK_HUNK, IN_DIFF},
    {"next-file", "}", "next file", act_next, SEEK_FILE, IN_DIFF},
    {"previous-file", "{", "previous file", act_previous, SEEK_FILE, IN_DIFF},
    {"next-commit", "J", "next commit", act_next, SEEK_COMMIT, IN_DIFF},
    {"previous-commit", "K", "previous commit", act_previous, SEEK_COMMIT, IN_DIFF},
    {"next-conflict", "Semicolon", "next conflict", act_next, SEEK_CONFLICT, IN_DIFF},
    {"previous-conflict", "", "previous conflict", act_previous, SEEK_CONFLICT, IN_DIFF},
    {"moved", "m", "the other end of moved code", act_other_end, 0, IN_DIFF},
    {"find-file", "F Ctrl-T", "find a file by name", act_find_file, 0, ASKS_IN_DIFF},
    {"search", "/", "search down", act_search, FORWARD, ASKS_IN_DIFF},
    {"search-back", "?", "search up", act_search, BACKWARD, ASKS_IN_DIFF},
    {"next-match", "n", "next match", act_next_match, FORWARD, IN_DIFF},
    {"previous-match", "N", "previous match", act_next_match, BACKWARD, IN_DIFF},
    {"ignore-case", "", "always ignore case, or not", act_ignore_case, 0, IN_DIFF},
    {"set-mark", "\"", "mark this place with a letter", act_set_mark, 0, ASKS_KEY_IN_DIFF},
    {"go-to-mark", "'", "go to a mark; twice, undo a jump", act_go_to_mark, 0, ASKS_KEY_IN_DIFF},
    {0},
};

static const Action history[] = {
    {"blame", "B", "the last commit to change this line", act_blame, 0, IN_DIFF},
    {"parent", "P", "the parent of this commit", act_parent, 0, IN_DIFF},
    {"open-commit", "@", "the commit named on this line", act_open_commit, 0, IN_DIFF},
    {"back", "Backspace Ctrl-H", "back to where you were", act_back, 0, IN_ANY_PANE},
    {"commits", "T", "list the commits", act_list_commits, 0, ASKS_IN_DIFF},
    {0},
};

static const Action showing[] = {
    {"layout", "s", "side by side, or unified", act_layout, 0, IN_DIFF},
    {"wrap", "w", "wrap, or scroll sideways", act_wrap, 0, IN_DIFF},
    {"numbers", "#", "hide or show the line numbers", act_numbers, 0, IN_DIFF},
    {"highlight", "i", "highlight words, middle or none", act_highlight, 0, IN_DIFF},
    {"whitespace", "W", "ignore white space, or not", act_whitespace, 0, IN_DIFF},
    {"mechanical", "*", "fold what is mechanical, or not", act_mechanical, 0, IN_DIFF},
    {"filter", "&", "only the lines or hunks that match", act_filter, 0, ASKS_IN_DIFF},
    {"tree", "t", "show or hide the file tree", act_tree, 0, IN_DIFF},
    {"focus", "Tab", "move between tree and diff", act_focus, 0, IN_DIFF},
    {"fold", "z", "fold or open this file", act_fold, 0, IN_DIFF},
    {"fold-all", "Z", "fold or open every file", act_fold_all, 0, IN_DIFF},
    {"expand", "o", "open this fold, or more context", act_expand, EXPAND_NEARBY, IN_DIFF},
    {"expand-file", "O", "the whole file, or only its hunks", act_expand, EXPAND_WHOLE_FILE, IN_DIFF},
    {"mouse", "M", "switch the mouse off or on", act_mouse, 0, IN_ANY_PANE},
    {0},
};

static const Action selecting[] = {
    {"select", "v", "select lines", act_select_lines, 0, IN_DIFF},
    {"select-words", "V", "select words; arrows move", act_select_words, 0, IN_DIFF},
    {"more-words", "L Shift-Right", "one word more", act_stretch_words, FORWARD, IN_DIFF},
    {"fewer-words", "H Shift-Left", "one word fewer", act_stretch_words, BACKWARD, IN_DIFF},
    {"side", "a", "the old side, or the new", act_other_side, 0, IN_DIFF},
    {"both-sides", "A", "select lines of both sides", act_select_both_sides, 0, IN_DIFF},
    {"copy", "y", "copy the code", act_copy, 0, IN_DIFF},
    {"copy-place", "Y", "copy path:line, or the commit's hash", act_copy_place, 0, IN_DIFF},
    {"copy-patch", "Alt-y", "copy the change as a patch", act_copy_patch, 0, IN_DIFF},
    {"edit", "e", "open the editor at this line", act_edit, 0, IN_DIFF},
    {0},
};

static const Action reviewing[] = {
    {"note", "c", "write a note", act_write_note, IN_PROMPT, ASKS_IN_DIFF},
    {"note-in-editor", "C", "write a note in the editor", act_write_note, IN_EDITOR, IN_DIFF},
    {"suggest", "_", "suggest other code, in the editor", act_write_note, AS_SUGGESTION, IN_DIFF},
    {"apply-suggestion", "", "put this suggestion in the work tree", act_change_note, NOTE_APPLY, IN_DIFF},
    {"reply", "\\", "answer this note", act_change_note, NOTE_REPLY, ASKS_IN_DIFF},
    {"edit-note", "E", "edit this note", act_change_note, NOTE_EDIT, ASKS_IN_DIFF},
    {"resolve-note", "R", "resolve or reopen this note", act_change_note, NOTE_RESOLVE, IN_DIFF},
    {"delete-note", "D", "delete this note", act_change_note, NOTE_DELETE, IN_DIFF},
    {"next-note", ")", "next note", act_next_note, FORWARD, IN_DIFF},
    {"previous-note", "(", "previous note", act_next_note, BACKWARD, IN_DIFF},
    {"list-notes", "l", "list the notes", act_list_notes, 0, IN_DIFF},
    {"viewed", "x", "mark this file viewed, or not", act_viewed, 0, IN_DIFF},
    {"by-commit", "~", "a review whole, or by commit", act_by_commit, 0, IN_DIFF},
    {"since-review", "I", "changes since you looked, or round N", act_since_review, 0, IN_DIFF},
    {"finish-round", "", "remember the whole review as seen", act_finish_round, 0, IN_DIFF},
    {"summary", "", "write a note on the whole review", act_give_verdict, VERDICT_COMMENT, ASKS_IN_DIFF},
    {"approve", "", "write a summary that approves", act_give_verdict, VERDICT_APPROVE, ASKS_IN_DIFF},
    {"request-changes", "", "write a summary asking for changes", act_give_verdict, VERDICT_REQUEST_CHANGES, ASKS_IN_DIFF},
    {"submit", "", "send the review to its pull request", act_submit, 0, IN_DIFF},
    {"reload", "r", "reload the files or command", act_reload, 0, IN_DIFF},
    {0},
};

static const Action staging[] = {
    {"stage", "S", "stage, or unstage", act_stage, DEED_STAGE, IN_DIFF},
    {"discard", "X", "discard, after y", act_stage, DEED_DISCARD, ASKS_KEY_IN_DIFF},
    {"undo", "U", "undo a stage, discard or deletion", act_undo, 0, IN_DIFF},
    {"commit", "", "commit what is staged", act_commit, COMMIT_NEW, IN_DIFF},
    {"amend", "", "amend the last commit with it", act_commit, COMMIT_AMENDED, IN_DIFF},
    {"take-ours", "", "keep our side of this conflict", act_stage, DEED_TAKE_OURS, IN_DIFF},
    {"take-theirs", "", "keep their side", act_stage, DEED_TAKE_THEIRS, IN_DIFF},
    {"take-both", "", "keep both, ours first", act_stage, DEED_TAKE_BOTH, IN_DIFF},
    {"mark-resolved", "", "stage this conflicted file as it is", act_stage, DEED_RESOLVE, IN_DIFF},
    {0},
};

static const Action other[] = {
    {"cancel", "Esc Ctrl-C", "stop reading; clear what is marked", act_cancel, 0, IN_ANY_PANE},
    {"pipe", "|", "pipe the input or the selection", act_pipe, 0, ASKS_IN_DIFF},
    {"shell", "!", "run a shell command", act_shell, 0, ASKS_IN_DIFF},
    {"save", "", "save the input to a file", act_save, 0, ASKS_IN_DIFF},
    {"redraw", "Ctrl-L Ctrl-R", "redraw", act_redraw, 0, EVEN_IN_PROMPTS},
    {"suspend", "Ctrl-Z", "suspend", act_suspend, 0, EVEN_IN_PROMPTS},
    {"palette", ":", "find any action by name", act_palette, 0, IN_ANY_PANE},
    {"help", "h F1", "this help", act_help, 0, IN_ANY_PANE},
    {"quit", "q Q", "quit", act_quit, 0, IN_ANY_PANE},
    {0},
};

const ActionGroup action_groups[] = {
    {"Moving", moving},
    {"Jumping", jumping},
    {"History", history},
    {"Showing", showing},
    {"Selecting", selecting},
    {"Reviewing", reviewing},
    {"Staging", staging},
    {"Other", other},
    {0},
};
/* clang-format on */
