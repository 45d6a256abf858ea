// The parts of a rule network, and what may go where.
#include "engines/rules/edit/networks.h"

#include "engines/rules/network.h"

#define DESCRIPTION                                                                                \
    { "description", "lines", .help = "Prose, which is never run." }
#define DRAWN                                                                                      \
    { "drawn", "flag", "Its rule is drawn as a chart within it.", .spelling = "rule" }
#define WEIGHT                                                                                     \
    { "weight", "number", "What it brings to a threshold; 1 by default.", .spelling = "weight" }
#define EFFECT                                                                                     \
    {                                                                                              \
        "effect", "choice", "What it does to its target.", .choices = "activate inhibit suppress", \
                                                           .is_required = true                     \
    }

static const wt_field_def chart_fields[] = {{"name", "text", .help = "Its title."}, {0}};
static const wt_field_def plain_fields[] = {WT_STATE_FIELDS, {0}};
static const wt_field_def state_fields[] = {
    WT_STATE_FIELDS,
    DESCRIPTION,
    {"rule", "lines", .help = "One or more of (=> CONDITION CONCLUSION...)."},
    DRAWN,
    {0}};
static const wt_field_def conclusion_fields[] = {
    WT_STATE_FIELDS,
    DESCRIPTION,
    {"conclusions", "lines", .help = "Facts and commands, each in brackets."},
    {0}};
static const wt_field_def threshold_fields[] = {
    WT_STATE_FIELDS,
    {"threshold", "number", "What the weights must reach; 1 by default.", .spelling = "threshold"},
    {0}};
static const wt_field_def link_fields[] = {EFFECT, WEIGHT, {0}};
static const wt_field_def condition_fields[] = {
    {"condition", "code", .help = "Such as (location ?target ?x ?y ?z)."}, {0}};
static const wt_field_def data_fields[] = {WT_PARAMETER_FIELDS, {0}};

enum {
    CHART,
    STATE,
    DRAWN_RULE,
    CONCLUSION,
    RELAY,
    THRESHOLD,
    FORK,
    JOIN,
    INITIAL,
    FINAL,
    REGION,
    CHOICE,
    DATA,
    TRANSITION,
    INHIBIT,
    SUPPRESS,
    CONDITION
};

static const wt_kind kinds[] = {
    {"chart", "A whole diagram.", .fields = chart_fields},
    {"state", "Passes activation on if a rule of it fires.", .fields = state_fields},
    {"drawn-rule", "A state whose rule is drawn in it.", state_fields, .spelling = "rule"},
    {"conclusion", "A state of a drawn rule.", .fields = conclusion_fields},
    {"relay", "Passes activation on one step later.", plain_fields, .spelling = "sr"},
    {"threshold", "Passes it on if the weights add up.", threshold_fields, .spelling = "threshold"},
    {"fork", "Passes it on to every branch.", plain_fields, .spelling = "fork"},
    {"join", "Passes it on if all its arrows brought it.", plain_fields, .spelling = "join"},
    {"initial", "Where activation starts.", .fields = plain_fields},
    {"final", "Where it leaves a chart.", plain_fields, .spelling = "end"},
    {"region", .help = "A part of a state that is entered along with the others."},
    {"choice", "A decision within a drawn rule.", plain_fields, .spelling = "choice"},
    {"data", "A parameter of the network.", .fields = data_fields},
    {"transition", "Passes activation on.", link_fields, .is_arrow = true},
    {"inhibit", "Counts against a threshold.", link_fields, "inhibit", .is_arrow = true},
    {"suppress", "Holds its target back.", link_fields, "suppress", .is_arrow = true},
    {"condition", "An arrow of a drawn rule.", condition_fields, .is_arrow = true},
    {0}};

static bool is_in_rule(const wt_vertex *vertex) {
    return vertex->parent && wt_find_mark(vertex->parent->marks, "rule");
}

static const wt_kind *kind_of_vertex(const wt_vertex *vertex) {
    switch (vertex->kind) {
    case WT_VERTEX_CHART:
        return &kinds[CHART];
    case WT_VERTEX_REGION:
        return &kinds[REGION];
    case WT_VERTEX_INITIAL:
        return &kinds[INITIAL];
    case WT_VERTEX_FINAL:
        return &kinds[FINAL];
    case WT_VERTEX_FORK:
        return &kinds[FORK];
    case WT_VERTEX_JOIN:
        return &kinds[JOIN];
    default:
        return &kinds[wt_find_mark(vertex->marks, "sr")          ? RELAY
                      : wt_find_mark(vertex->marks, "threshold") ? THRESHOLD
                      : vertex->kind != WT_VERTEX_STATE          ? CHOICE
                      : is_in_rule(vertex)                       ? CONCLUSION
                      : wt_rules_is_drawn_rule(vertex)           ? DRAWN_RULE
                                                                 : STATE];
    }
}

static const wt_kind *kind_of_arrow(const wt_arrow *arrow) {
    return &kinds[is_in_rule(arrow->from)                        ? CONDITION
                  : wt_find_mark(arrow->label.marks, "suppress") ? SUPPRESS
                  : wt_find_mark(arrow->label.marks, "inhibit")  ? INHIBIT
                                                                 : TRANSITION];
}

#define ELEMENTS "state drawn-rule relay threshold fork join initial final"

static const char *kinds_within(const wt_item *item) {
    const wt_vertex *vertex = item->subject;
    ptrdiff_t kind = item->kind - kinds;
    if (vertex->submachine || (kind > DRAWN_RULE && kind != REGION)) {
        return "";
    }
    if (wt_has_regions(vertex)) {
        return "region";
    }
    if (wt_find_mark(vertex->marks, "rule")) {
        return "conclusion choice initial final";
    }
    return kind == CHART                    ? ELEMENTS " data"
           : kind == STATE && vertex->first ? ELEMENTS " region"
                                            : ELEMENTS;
}

static void fill_vertex(wt_document *document, wt_item *item) {
    const wt_vertex *vertex = item->subject;
    bool is_source =
        vertex->parent && vertex->kind != WT_VERTEX_REGION && vertex->kind != WT_VERTEX_FINAL;
    item->part.into = wt_words(document, kinds_within(item));
    item->part.arrows = wt_words(document, !is_source           ? ""
                                           : is_in_rule(vertex) ? "condition"
                                                                : "transition inhibit suppress");
    if (vertex->parent && vertex->name.length) {
        wt_show_state_text(document, item);
        wt_show_tag(document, item, "threshold", wt_find_tag(vertex->marks, "threshold"));
    }
    if (vertex->parent && vertex->name.length && !vertex->submachine) {
        wt_show_flag(document, item, "drawn", wt_find_mark(vertex->marks, "rule"));
    }
}

static void fill_arrow(wt_document *document, wt_item *item) {
    const wt_arrow *arrow = item->subject;
    wt_show_field(document, item, "effect",
                  item->kind->spelling ? item->kind->spelling : "activate", wt_point(0));
    wt_show_tag(document, item, "weight", wt_find_tag(arrow->label.marks, "weight"));
    wt_show_excerpt(document, item, "condition", wt_rules_condition_on(arrow));
}

static void read_network(wt_document *document) {
    static const wt_drawing_style style = {.chart_id = "(chart)",
                                           .is_chart_bare = true,
                                           .kind_of_vertex = kind_of_vertex,
                                           .kind_of_arrow = kind_of_arrow,
                                           .fill_vertex = fill_vertex,
                                           .fill_arrow = fill_arrow,
                                           .parameter = &kinds[DATA]};
    document->dialect = "network";
    wt_outline_drawing(document, &style);
}

static void add(wt_step *step) {
    (step->kind == &kinds[DATA] ? wt_add_parameter : wt_add_to_drawing)(step);
}

// A rule reads a parameter as (func NAME ?value).
static void set_data(wt_step *step) {
    const wt_mark *parameter = step->item->subject;
    wt_set_parameter(step);
    for (const wt_statement *at = wt_diagram_of(step->document)->statements; at; at = at->next) {
        if (wt_is_setting(step, "name") && at->kind != WT_STATEMENT_COMMENT) {
            wt_rename_within(step, at->span, "(func ", parameter->name.text, step->value);
        }
    }
}

static void set(wt_step *step) {
    (step->kind == &kinds[DATA] ? set_data : wt_set_in_network)(step);
}

static void remove_part(wt_step *step) {
    if (step->kind == &kinds[DATA]) {
        wt_remove_mark(step, step->item->subject);
    } else {
        wt_remove_from_drawing(step);
    }
}

static bool claims(wt_document *document) {
    const wits_brain_def *def = &document->def;
    if (def->engine || def->dialect) {
        return strcmp(def->engine ? def->engine : def->dialect,
                      def->engine ? "rules" : "network") == 0;
    }
    wt_reporter silent = {.source = &document->source};
    return wt_file_holds_rules(&silent, &document->region);
}

static void stay(wt_step *step) {
    wt_add_to_title(step, wt_diagram_main_chart(wt_diagram_of(step->document)), "<<network>>");
}

// Only a network that loads has a schedule, and so relays that are missing from it.
static void insert_relays(wt_step *step) {
    wt_document *document = step->document;
    wt_first_error first;
    wits_brain_def def = document->def;
    def.vocabulary = NULL;
    def.resolver = (wits_resolver){0};
    def.log = wt_trial_reporter(&document->source, &first).log;
    wits_brain *brain = NULL;
    wt_buffer text = wt_buffer_make(document->region.allocator);
    wits_status status = wits_brain_load(document->runtime, &def, &brain);
    if (status == WITS_OK) {
        status = wits_brain_print(brain, "with-relays", wt_buffer_sink(&text));
    }
    document->region.failed |= status == WITS_ERROR_MEMORY || text.failed;
    if (status == WITS_OK) {
        wt_retype(step, text.bytes, text.size);
    } else {
        wt_refuse(step, "would-not-load", "relays can be inserted once the network loads%s%s",
                  first.found ? ": " : "", first.message);
    }
    wt_buffer_free(&text);
    wits_brain_release(brain);
}

static const wt_start starts[] = {{"network", "@startuml\ntitle <<network>>\n@enduml\n"}, {0}};
static const char *const extensions[] = {WT_DIAGRAM_EXTENSIONS, NULL};

const wt_language wt_network_language = {
    .name = "network",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = read_network,
    .check = wits_brain_load,
    .add = add,
    .set = set,
    .move = wt_move_in_drawing,
    .remove = remove_part,
    .connect = wt_connect_in_drawing,
    .reconnect = wt_reconnect_in_drawing,
    .claims = claims,
    .stay = stay,
    .repairs = "relays",
    .repair = insert_relays,
};
