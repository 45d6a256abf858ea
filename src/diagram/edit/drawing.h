// Editing PlantUML, whatever its states mean. Machines and networks add their kinds and fields.
// The subject of an item is a wt_arrow if its kind is an arrow, and otherwise a wt_vertex, except
// for parts that a language adds itself.
#ifndef WT_DIAGRAM_EDIT_DRAWING_H
#define WT_DIAGRAM_EDIT_DRAWING_H

#include "diagram/diagram.h"
#include "edit/layout.h"

// A kind's `spelling` is the stereotype of a new one.
typedef struct wt_drawing_style {
    const char *chart_id;
    bool is_chart_bare; // The ids of the main chart's states do not start with its own.
    const wt_kind *(*kind_of_vertex)(const wt_vertex *vertex);
    const wt_kind *(*kind_of_arrow)(const wt_arrow *arrow);
    // These add the fields and offers that go beyond a vertex's name and title.
    void (*fill_vertex)(wt_document *document, wt_item *item);
    void (*fill_arrow)(wt_document *document, wt_item *item);
    const wt_kind *parameter; // For the tagged values of a title. Its subject is a wt_mark.
} wt_drawing_style;

#define WT_STATE_FIELDS                                                                            \
    {"name", "name", .help = "Renaming it renames each mention.", .is_required = true}, {          \
        "title", "text", .help = "What to show in place of its name."                              \
    }
#define WT_PARAMETER_FIELDS                                                                        \
    {"name", "name", .help = "A calling brain may set it.", .is_required = true}, {                \
        "value", "code", .help = "Its default.", .is_required = true                               \
    }

static inline const wt_diagram *wt_diagram_of(const wt_document *document) {
    return document->tree;
}

static inline wits_span wt_point(uint32_t offset) {
    return (wits_span){offset, offset};
}

// outline.c
void wt_outline_drawing(wt_document *document, const wt_drawing_style *style);
void wt_show_excerpt(wt_document *document, wt_item *item, const char *field, wt_excerpt text);
void wt_show_tag(wt_document *document, wt_item *item, const char *field, const wt_mark *mark);
// The first tagged value of this name. A stereotype may have the name too.
const wt_mark *wt_find_tag(const wt_mark *marks, const char *name);

// places.c: where statements are, and where new ones go. A state that is not declared lies where
// it is first named, so taking a line out or putting one in could move it.
const wt_statement *wt_statement_at(const wt_document *document, uint32_t offset);
// The chart, state or region that a statement is written in.
const wt_vertex *wt_scope_of(const wt_statement *statement);
const wt_vertex *wt_chart_of(const wt_vertex *vertex);
bool wt_is_open(const wt_vertex *scope); // Whether it has a place for statements.
bool wt_is_declaration(const wt_statement *statement);
// The statement that gives a named vertex its place.
const wt_statement *wt_home_of(const wt_document *document, const wt_vertex *vertex);
// A name as an arrow or a description writes it.
const char *wt_written_name(wt_document *document, const wt_vertex *vertex);

// Where a line can be put.
typedef struct wt_spot {
    uint32_t at;
    const char *indent;
} wt_spot;

wt_spot wt_spot_before(wt_document *document, const wt_statement *statement);
wt_spot wt_spot_after(wt_document *document, const wt_statement *statement);
wt_spot wt_spot_at_end(wt_document *document, const wt_vertex *scope);
wt_spot wt_spot_for_declaration(wt_document *document, const wt_vertex *scope);
wt_spot wt_spot_for_description(wt_document *document, const wt_vertex *vertex);
void wt_put_at(wt_step *step, wt_spot spot, const char *text);

// Declares a vertex where it lies now.
void wt_declare(wt_step *step, const wt_vertex *vertex);
// After splices: declares a vertex if they would move or lose it. `named_anew` is where they name
// it within its own scope, or WITS_NONE.
void wt_keep_state(wt_step *step, const wt_vertex *vertex, uint32_t named_anew);
// The same for all but those in `doomed`.
void wt_keep_states(wt_step *step, const wt_vertex *doomed);

// states.c
void wt_add_to_drawing(wt_step *step);
// Both take arrows too.
void wt_move_in_drawing(wt_step *step);
void wt_remove_from_drawing(wt_step *step);
void wt_set_state_name(wt_step *step);
void wt_set_state_title(wt_step *step);
// Adds the line "name : text" to a vertex.
void wt_describe_state(wt_step *step, const wt_vertex *vertex, const char *text);

// arrows.c
void wt_connect_in_drawing(wt_step *step);
void wt_reconnect_in_drawing(wt_step *step);
void wt_move_arrow(wt_step *step);
void wt_remove_arrow(wt_step *step, const wt_statement *statement);

// labels.c
// With its line breaks as \n. It refuses what would run into the next line.
const char *wt_escape_label(wt_step *step, const char *text);
// Puts `text` in place of a part of a statement's label, with the blanks and the colon it needs.
void wt_put_in_label(wt_step *step, wits_span span, const char *text);
// Where the part of a label ends that comes before its effect.
uint32_t wt_head_end(const wt_document *document, const wt_label *label, wits_span whole);
// Sets a label's guard, which would go at `at`.
void wt_set_guard(wt_step *step, wt_excerpt guard, uint32_t at);
// A mark as it is written: a stereotype if the step's field is a flag, and else a tagged value.
const char *wt_written_mark(wt_step *step, const char *name);
// Gives a mark the step's value, or removes it if that is empty.
void wt_change_mark(wt_step *step, const wt_mark *mark);
void wt_remove_mark(wt_step *step, const wt_mark *mark);
// These set or add the mark that the step's field is spelt as.
void wt_set_vertex_mark(wt_step *step, const wt_vertex *vertex);
void wt_set_label_mark(wt_step *step, const wt_label *label, wits_span whole);
void wt_add_to_title(wt_step *step, const wt_vertex *chart, const char *text);
void wt_set_chart_name(wt_step *step);
void wt_add_parameter(wt_step *step);
void wt_set_parameter(wt_step *step);

#endif
