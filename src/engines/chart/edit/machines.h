// Editing state machines that are drawn in PlantUML.
#ifndef WT_CHART_EDIT_MACHINES_H
#define WT_CHART_EDIT_MACHINES_H

#include "diagram/edit/drawing.h"

// The rows of the table of kinds. It starts with a row for each wt_line_kind, whose subject is a
// wt_label.
typedef enum wt_machine_part {
    WT_MACHINE_ENTRY,
    WT_MACHINE_EXIT,
    WT_MACHINE_DO,
    WT_MACHINE_STEPS,
    WT_MACHINE_REACTION,
    WT_MACHINE_DESCRIPTION,
    WT_MACHINE_DATA,
    WT_MACHINE_TRANSITION,
    WT_MACHINE_PARALLEL,
    WT_MACHINE_CHART // From here on, a row for each wt_vertex_kind.
} wt_machine_part;

extern const wt_language wt_machine_language;

static inline wt_machine_part wt_machine_part_of(const wt_kind *kind) {
    return (wt_machine_part)(kind - wt_machine_language.kinds);
}

// machine_fields.c
// Shows the fields of an arrow or a line, whichever of them its kind has.
void wt_show_label(wt_document *document, wt_item *item, const wt_label *label);
// Where a line is written, with its marks.
wits_span wt_span_of_line(wt_document *document, const wt_label *line);
void wt_set_in_machine(wt_step *step);

// renaming.c: each renames to the step's value.
// Renames a state where an event or a guard names it, as in done.state.NAME and In('NAME').
void wt_rename_state_in_code(wt_step *step, wits_span code, const char *name);
// Leaves alone strings, comments, properties and the keys of objects.
void wt_rename_data_in_code(wt_step *step, wits_span code, const char *name);
// False, after a refusal, if the step's data cannot have its new name.
bool wt_check_data_name(wt_step *step);

#endif
