// Writes the C for a host's new sense or action, with the function that registers it.
#ifndef WT_SCAFFOLD_PRIMITIVE_H
#define WT_SCAFFOLD_PRIMITIVE_H

#include <wits/vocabulary.h>

#include "base/buffer.h"

// Everything is text as a user typed it. What may be left out is NULL or empty.
typedef struct wt_new_parameter {
    const char *name;
    const char *type; // any (the default), boolean, number, text or entity; or choices: "WALK|RUN".
    const char *fallback; // It makes the parameter optional.
    const char *description;
} wt_new_parameter;

typedef struct wt_new_field {
    const char *name;
    const char *type; // bool, int32, int64, float, double or entity; for an array, "int32[4]".
} wt_new_field;

typedef struct wt_new_primitive {
    bool is_action;
    const char *name;
    const char *description;
    const char *type; // Of a sense's answer.
    const wt_new_parameter *parameters;
    uint32_t parameter_count;
    const wt_new_field *fields; // An action's state.
    uint32_t field_count;
} wt_new_primitive;

// Gives false, and says in `why` what is wrong with the first mistake.
bool wt_primitive_check(const wt_new_primitive *primitive, wt_buffer *why);

// These three take a primitive that has passed that check. This one adds a whole C file.
void wt_primitive_write(const wt_new_primitive *primitive, wt_buffer *code);

// The file's usual name, such as "run_to_action.c".
void wt_primitive_file_name(const wt_new_primitive *primitive, wt_buffer *name);

// The function that registers it, such as "define_run_to_action".
void wt_primitive_function_name(const wt_new_primitive *primitive, wt_buffer *name);

#endif
