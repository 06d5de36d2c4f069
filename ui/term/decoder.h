/* Turns the terminal's bytes into keys, mouse events and replies, however a slow link splits them.
 * ncurses cannot do this for us: it blocks after Escape, knows one form of mouse report, and would
 * pass a late reply on as keys. */
#pragma once

#include "term/key.h"

typedef enum {
    EVENT_NONE, /* an unknown sequence, swallowed whole */
    EVENT_KEY,
    EVENT_PASTED, /* a character that was pasted, not typed */
    EVENT_CLICK,
    EVENT_DRAG,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_BACKGROUND, /* the answer to OSC 11 */
    EVENT_LEARNT,     /* only from tty_next: the answers have changed */
    EVENT_ANSWER,     /* to DA1, which every terminal gives, after any earlier answer */
    EVENT_24BIT,      /* an answer to XTGETTCAP or DECRQSS that shows 24-bit colour */
    EVENT_IDENTITY,   /* the answer to DA2 */
} EventKind;

typedef struct {
    EventKind kind;
    KeyCode key;
    size_t column, row; /* from 0 */
    bool is_light, is_gnu_screen;
} Event;

/* The SGR parameters of the colour that DECRQSS is expected to read back. */
#define PROBED_COLOUR "48;2;1;2;3"

enum { DECODER_BYTES = 512 };

/* Zeroed at first. Times are in milliseconds. */
typedef struct {
    char bytes[DECODER_BYTES];
    size_t len;
    int64_t arrived;   /* when the latest bytes did */
    int64_t escape_at; /* when a lone Escape was given out, whose tail may yet come; or 0 */
    bool rejoined;     /* the first byte is that Escape, put back */
    bool pasting;
} Decoder;

/* Adds as many bytes as there is room for. */
void decoder_add(Decoder *decoder, Slice bytes, int64_t now);
/* False if there is no whole event yet. */
bool decoder_next(Decoder *decoder, int64_t now, Event *event);
/* When an unfinished sequence stops being waited for; 0 if there is none. */
int64_t decoder_deadline(const Decoder *decoder);
