#include "memory/sweep.h"

#include "io/file.h"
#include "memory/plan.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SHOWN_FRAMES = 8 };

static Plan *map_plan(void) {
    int fd = open("../plan", O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_int_equal(ftruncate(fd, sizeof(Plan)), 0);
    Plan *plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    assert_true(plan != MAP_FAILED);
    close(fd);
    char *path = realpath("../plan", NULL);
    setenv(PLAN_VARIABLE, path, 1);
    free(path);
    return plan;
}

/* `seen` holds a line for each fault that was already printed. */
static void print_fault(const char *name, const Plan *plan, const char *fault, Buffer *seen) {
    Buffer frames = {0};
    for (size_t i = 0; i < min_size(plan->frame_count, SHOWN_FRAMES); i++)
        buffer_printf(&frames, " %zx", plan->frames[i]);
    buffer_add_byte(&frames, '\n');
    if (!strstr(buffer_text(seen), buffer_text(&frames))) {
        buffer_add(seen, buffer_slice(&frames));
        Buffer calls = {0};
        shell(&calls,
              "echo '%s' | xargs addr2line -fips -e \"$(command -v twain)\" | sed 's/^/  /'",
              buffer_text(&frames));
        fprintf(stderr, "%s, when allocation %zu %s: %s\n%s", name, plan->first,
                plan->last == plan->first ? "fails" : "and all later fail", fault,
                buffer_text(&calls));
        buffer_free(&calls);
    }
    buffer_free(&frames);
}

/* Loops and libraries repeat one chain of calls many times: its first and last are worth trying. */
static bool is_worth_failing(Slice callers, size_t number) {
    const size_t size = sizeof(size_t[PLAN_FRAMES]);
    const char *own = callers.ptr + (number - 1) * size;
    bool came_before = false;
    bool comes_again = false;
    for (const char *each = callers.ptr; each < callers.ptr + callers.len; each += size)
        if (each != own && memcmp(each, own, size) == 0)
            *(each < own ? &came_before : &comes_again) = true;
    return !came_before || !comes_again || getenv("TWAIN_SWEEP_ALL");
}

void sweep(const char *name, Attempt *attempt, void *context) {
    Plan *plan = map_plan();
    write_file("../callers", SLICE(""));
    char *path = realpath("../callers", NULL);
    setenv(CALLERS_VARIABLE, path, 1);
    const char *fault = attempt(context);
    unsetenv(CALLERS_VARIABLE);
    Buffer callers = {0};
    assert_true(file_read(path, SIZE_MAX - 1, &callers, NULL));
    free(path);
    if (fault)
        fail_msg("%s, with enough memory: %s", name, fault);
    size_t count = callers.len / sizeof plan->frames;
    assert_true(count > 0);
    Buffer seen = {0};
    size_t attempts = 0;
    size_t faults = 0;
    /* When all fail from n on, the n-th is seldom the cause, so single failures are mended first.
     */
    for (int lasting = 0; lasting < 2 && faults == 0; lasting++)
        for (size_t n = 1; n <= count; n++) {
            if (!is_worth_failing(buffer_slice(&callers), n))
                continue;
            attempts++;
            *plan = (Plan){.first = n, .last = lasting ? SIZE_MAX : n};
            fault = attempt(context);
            if (fault)
                print_fault(name, plan, fault, &seen);
            faults += fault != NULL;
        }
    printf("%s: %zu attempts, %zu faults\n", name, attempts, faults);
    munmap(plan, sizeof *plan);
    buffer_free(&seen);
    buffer_free(&callers);
    assert_int_equal(faults, 0);
}

bool blames_memory(const char *text) {
    return strstr(text, "out of memory") || strstr(text, "Cannot allocate memory");
}

typedef struct {
    int status;
    Buffer output, errors, state;
} Outcome;

typedef struct {
    Command command;
    Outcome right, got;
    Buffer first_state, fault;
} Trial;

static void run_trial(Trial *trial, const char *program, Outcome *outcome) {
    const Command *command = &trial->command;
    outcome->status = shell(&outcome->output, "%s; %s %s 2>../errors",
                            command->before ? command->before : ":", program, command->arguments);
    buffer_clear(&outcome->errors);
    assert_true(file_read("../errors", SIZE_MAX - 1, &outcome->errors, NULL));
    if (command->state)
        assert_int_equal(shell(&outcome->state, "%s", command->state), 0);
}

static bool same(const Buffer *a, const Buffer *b) {
    return slice_equal(buffer_slice(a), buffer_slice(b));
}

static const char *judge(Trial *trial) {
    Outcome *got = &trial->got;
    const Outcome *right = &trial->right;
    bool has_right_state = same(&got->state, &right->state);
    if (got->status > TROUBLE)
        return "it crashed";
    if (got->status == right->status && same(&got->output, &right->output) && has_right_state)
        return NULL;
    if (!blames_memory(buffer_text(&got->errors)))
        return got->status == TROUBLE ? "it failed for another reason" : "a silently wrong result";
    if (got->status != TROUBLE)
        return "a wrong result, with the status of a right one";
    return has_right_state || same(&got->state, &trial->first_state) ? NULL : "a change half made";
}

static const char *attempt_command(void *context) {
    Trial *trial = context;
    run_trial(trial, FAILING_TWAIN, &trial->got);
    const char *fault = judge(trial);
    if (!fault)
        return NULL;
    Slice errors = buffer_slice(&trial->got.errors);
    Slice said = slice_cut(&errors, '\n');
    buffer_clear(&trial->fault);
    buffer_printf(&trial->fault, "%s (status %d) %.*s", fault, trial->got.status, SLICE_ARGS(said));
    return buffer_text(&trial->fault);
}

void sweep_command(Command command) {
    Trial trial = {.command = command};
    if (command.state)
        assert_int_equal(shell(&trial.first_state, "%s; %s", command.before, command.state), 0);
    run_trial(&trial, "twain", &trial.right);
    assert_in_range(trial.right.status, 0, 1);
    assert_true(trial.right.output.len > 0 || !same(&trial.right.state, &trial.first_state));
    sweep(command.arguments, attempt_command, &trial);
    Buffer *buffers[] = {&trial.right.output, &trial.right.errors, &trial.right.state,
                         &trial.got.output,   &trial.got.errors,   &trial.got.state,
                         &trial.first_state,  &trial.fault};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
}
