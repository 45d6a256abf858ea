// The parts of a drawn machine, and what may go where.
#include "engines/chart/edit/machines.h"

#include "engines/chart/lowering.h"

#define ACTION(text)                                                                               \
    { "action", "action", .help = (text), .is_required = true }
#define GUARD                                                                                      \
    { "guard", "code", .help = "A condition that must hold, or else." }
#define LEARNING                                                                                   \
    {"learned", "flag", "Rewards shift the probabilities.", .spelling = "learned"},                \
        {"context", "code", "It learns apart for each value of this.", .spelling = "context"}, {   \
        "rate", "number", "How far a reward shifts it.", .spelling = "rate"                        \
    }
#define PROBABILITY                                                                                \
    { "probability", "text", "Such as 30%, 0.3 or 1/3.", .spelling = "p" }

static const wt_field_def block_fields[] = {ACTION("Statements, parted by commas."), GUARD, {0}};
static const wt_field_def do_fields[] = {ACTION("An action or a brain."), {0}};
static const wt_field_def steps_fields[] = {ACTION("Calls and waits, parted by commas."), {0}};
static const wt_field_def reaction_fields[] = {
    {"event", "code", .help = "Events, or after(2s).", .is_required = true},
    GUARD,
    PROBABILITY,
    ACTION("What it does."),
    LEARNING,
    {0}};
static const wt_field_def description_fields[] = {
    {"text", "text", .help = "It is never run.", .is_required = true}, {0}};
static const wt_field_def data_fields[] = {WT_PARAMETER_FIELDS, {0}};
static const wt_field_def transition_fields[] = {
    {"event", "code", .help = "Events, or after(2s). Without one it waits for the state to end."},
    GUARD,
    PROBABILITY,
    {"action", "action", .help = "What is done on the way."},
    LEARNING,
    {"local", "flag", "Leading into its own state, it does not leave that.", .spelling = "local"},
    {0}};
static const wt_field_def chart_fields[] = {{"name", "text", .help = "Its title."}, {0}};
static const wt_field_def plain_fields[] = {WT_STATE_FIELDS, {0}};
static const wt_field_def choice_fields[] = {WT_STATE_FIELDS, LEARNING, {0}};
static const wt_field_def final_fields[] = {
    WT_STATE_FIELDS, {"failed", "flag", "The brain ends as a failure.", .spelling = "failed"}, {0}};

static const wt_kind kinds[] = {
    {"entry", "Done on the way in.", block_fields, .spelling = "entry / log('in')"},
    {"exit", "Done on the way out.", block_fields, .spelling = "exit / log('out')"},
    {"do", "Runs for as long as the state is active.", do_fields, .spelling = "do / idle"},
    {"steps", "Each starts when the last has ended.", steps_fields, .spelling = "steps / wait(1s)"},
    {"reaction", "Answers an event without leaving the state.", reaction_fields,
     .spelling = "event / log('heard')"},
    {"description", "A line of prose.", description_fields, .spelling = "What it is for."},
    {"data", "A parameter of the machine.", .fields = data_fields},
    {"transition", "Leads from one state to another.", transition_fields, .is_arrow = true},
    {"parallel", "A state whose regions are active together.", .fields = plain_fields},
    {"chart", "A whole diagram.", .fields = chart_fields},
    {"state", "What the character is doing.", .fields = plain_fields},
    {"region", .help = "A part of a state that is active along with the others."},
    {"initial", "Where to start.", .fields = plain_fields},
    {"final", "Completes the state around it.", final_fields, .spelling = "end"},
    {"choice", "Passes on at once, by a guard or by chance.", choice_fields, .spelling = "choice"},
    {"fork", "Starts its branches together.", plain_fields, .spelling = "fork"},
    {"join", "Waits for all its branches.", plain_fields, .spelling = "join"},
    {"history", "Returns to where its state was left.", plain_fields, .spelling = "history"},
    {"deep-history", "The same, at every depth.", plain_fields, .spelling = "history*"},
    {"other", "A stub or synch state of a UML tool.", .fields = plain_fields},
    {0}};

static const wt_kind *kind_of_vertex(const wt_vertex *vertex) {
    bool is_parallel = vertex->kind == WT_VERTEX_STATE && wt_has_regions(vertex);
    return &kinds[is_parallel ? WT_MACHINE_PARALLEL : WT_MACHINE_CHART + (int)vertex->kind];
}

static const wt_kind *kind_of_arrow(const wt_arrow *arrow) {
    (void)arrow;
    return &kinds[WT_MACHINE_TRANSITION];
}

#define STATES "state parallel initial final choice fork join"
#define LINES "entry exit do reaction description"

static const char *kinds_within(const wt_vertex *vertex) {
    if (wt_has_regions(vertex)) {
        return vertex->parent ? "region " LINES : "region data";
    }
    switch (vertex->kind) {
    case WT_VERTEX_CHART:
        return STATES " data";
    case WT_VERTEX_REGION:
        return STATES " history deep-history";
    case WT_VERTEX_STATE:
        return vertex->submachine ? LINES
               : vertex->first    ? STATES " history deep-history region " LINES
                                  : STATES " steps " LINES;
    default:
        return vertex->kind == WT_VERTEX_FINAL && vertex->name.length ? "entry exit description"
                                                                      : "";
    }
}

static void add_lines(wt_document *document, const wt_item *state, const wt_label *line) {
    for (; line; line = line->next) {
        const wt_kind *kind = &kinds[wt_kind_of_line(line)];
        wits_span span = wt_span_of_line(document, line);
        const wt_statement *statement = wt_statement_at(document, span.begin);
        bool is_all = statement && statement->kind == WT_STATEMENT_DESCRIPTION &&
                      wt_span_holds(span, statement->text);
        wt_item *item = wt_add_item(document, state, kind, wt_format(document, "(%s)", kind->name),
                                    line->text.text, is_all ? statement->span : span);
        item->subject = line;
        item->part.is_removable = true;
        wt_show_label(document, item, line);
    }
}

static void fill_vertex(wt_document *document, wt_item *item) {
    const wt_vertex *vertex = item->subject;
    bool is_source =
        vertex->parent && vertex->kind != WT_VERTEX_REGION && vertex->kind != WT_VERTEX_FINAL;
    item->part.into = wt_words(document, kinds_within(vertex));
    item->part.arrows = wt_words(document, is_source ? "transition" : "");
    if (vertex->parent && vertex->name.length) {
        wt_show_flag(document, item, "failed", wt_find_mark(vertex->marks, "failed"));
        wt_show_flag(document, item, "learned", wt_find_mark(vertex->marks, "learned"));
        wt_show_tag(document, item, "context", wt_find_tag(vertex->marks, "context"));
        wt_show_tag(document, item, "rate", wt_find_tag(vertex->marks, "rate"));
    }
    add_lines(document, item, vertex->lines);
}

static void fill_arrow(wt_document *document, wt_item *item) {
    wt_show_label(document, item, &((const wt_arrow *)item->subject)->label);
}

static void read_machine(wt_document *document) {
    static const wt_drawing_style style = {.chart_id = "chart",
                                           .kind_of_vertex = kind_of_vertex,
                                           .kind_of_arrow = kind_of_arrow,
                                           .fill_vertex = fill_vertex,
                                           .fill_arrow = fill_arrow,
                                           .parameter = &kinds[WT_MACHINE_DATA]};
    document->dialect = "machine";
    wt_outline_drawing(document, &style);
}

static void add(wt_step *step) {
    wt_machine_part part = wt_machine_part_of(step->kind);
    if (part == WT_MACHINE_DATA) {
        wt_add_parameter(step);
    } else if (part < WT_MACHINE_DATA) {
        wt_describe_state(step, step->anchor->subject, step->kind->spelling);
    } else {
        wt_add_to_drawing(step);
    }
}

static void remove_part(wt_step *step) {
    wt_machine_part part = wt_machine_part_of(step->kind);
    if (part == WT_MACHINE_DATA) {
        wt_remove_mark(step, step->item->subject);
    } else if (part < WT_MACHINE_DATA) {
        wt_put_in_label(step, wt_span_of_line(step->document, step->item->subject), "");
    } else {
        wt_remove_from_drawing(step);
    }
}

static const wt_start starts[] = {{"machine", "@startuml\n@enduml\n"}, {0}};
static const char *const extensions[] = {WT_DIAGRAM_EXTENSIONS, NULL};

const wt_language wt_machine_language = {
    .name = "machine",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = read_machine,
    .check = wits_brain_load,
    .add = add,
    .set = wt_set_in_machine,
    .move = wt_move_in_drawing,
    .remove = remove_part,
    .connect = wt_connect_in_drawing,
    .reconnect = wt_reconnect_in_drawing,
};
