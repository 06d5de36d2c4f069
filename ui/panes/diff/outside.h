/* The actions that take a typed command or path: the shell, piping to it, and saving. */
#pragma once

#include "app/action.h"
#include "app/prompt.h"

/* Zeroed at first. */
typedef struct {
    History commands, pipes;
    Buffer command, folder; /* of a pipe whose input is being written */
} Outside;

void outside_free(Outside *outside);

void act_shell(const Call *call);
void act_pipe(const Call *call);
void act_save(const Call *call);
