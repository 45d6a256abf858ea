// The kinds of part in an SCXML file, and their fields.
#include "engines/chart/edit/scxml_parts.h"

#define OPTIONAL(name, type, attribute, text)                                                      \
    { name, type, text, .spelling = (attribute) }
#define REQUIRED(name, type, attribute, text)                                                      \
    { name, type, text, .spelling = (attribute), .is_required = true }
#define FIELDS(...)                                                                                \
    .fields = (const wt_field_def[]) {                                                             \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define NAMED                                                                                      \
    REQUIRED("name", "name", "id", "Renaming it renames each mention."),                           \
        OPTIONAL("title", "text", "wits:label", "What to show in place of its name.")
#define SCRIPTED OPTIONAL("action", "action", WT_SCXML_SCRIPT, "Statements, parted by semicolons.")
#define VALUE OPTIONAL("value", "code", "expr", "An expression.")

static const wt_field_def state_fields[] = {NAMED, {0}};
static const wt_field_def transition_fields[] = {
    OPTIONAL("event", "code", "event", "Events, parted by blanks."),
    OPTIONAL("after", "text", "wits:after", "A time in the state, such as 2s."),
    OPTIONAL("completion", "flag", "wits:on=completion", "It waits for the state to end."),
    OPTIONAL("guard", "code", "cond", "A condition that must hold."),
    OPTIONAL("probability", "text", "wits:probability", "Such as 30% or 0.3."),
    SCRIPTED,
    OPTIONAL("learned", "flag", "wits:learned=true", "Rewards shift the probabilities."),
    OPTIONAL("context", "code", "wits:context", "It learns apart for each value of this."),
    OPTIONAL("rate", "number", "wits:rate", "How far a reward shifts it."),
    OPTIONAL("local", "flag", "type=internal", "Leading into its own state, it does not leave it."),
    OPTIONAL("target", "code", "target", "States, parted by blanks. With none it leaves no state."),
    {0}};

static const wt_kind kinds[] = {
    {"chart", "The whole machine.", FIELDS(OPTIONAL("name", "text", "name", "Its title.")),
     .spelling = "scxml"},
    {"choice", "Passes on at once, by a guard or by chance.", state_fields, .spelling = "state"},
    {"fork", "Its one transition enters several regions.", state_fields, .spelling = "state"},
    {"join", "A join that was converted from a drawing.", state_fields, .spelling = "state"},
    {"region", "A part of a parallel state.", state_fields, .spelling = "state"},
    {"state", "What the character is doing.", state_fields, .spelling = "state"},
    {"parallel", "A state whose states are active together.", state_fields, .spelling = "parallel"},
    {"final", "Completes the state around it.",
     FIELDS(NAMED,
            OPTIONAL("failed", "flag", "wits:outcome=failed", "The brain ends as a failure.")),
     .spelling = "final"},
    {"deep-history", "Returns to where its state was left, at every depth.", state_fields,
     .spelling = "history"},
    {"history", "Returns to where its state was left.", state_fields, .spelling = "history"},
    {"initial", "Where to start.", .spelling = "initial"},
    {"transition", "Leads from one state to another.", transition_fields, "transition",
     .is_arrow = true},
    {"reaction", "Answers an event without leaving the state.", transition_fields,
     .spelling = "transition"},
    {"entry", "Done on the way in.", FIELDS(SCRIPTED), .spelling = "onentry"},
    {"exit", "Done on the way out.", FIELDS(SCRIPTED), .spelling = "onexit"},
    {"do", "Runs until it ends or its state is left.",
     FIELDS(REQUIRED("action", "action", "action", "An action or a brain.")),
     .spelling = "wits:do"},
    {"steps", "Each starts when the last has ended.", .spelling = "wits:steps"},
    {"wait", "A step that waits for one of its fields.",
     FIELDS(OPTIONAL("for", "text", "for", "A time, such as 2s."),
            OPTIONAL("until", "code", "until", "A condition."),
            OPTIONAL("event", "code", "event", "An event.")),
     .spelling = "wits:wait"},
    {"data", "A variable.",
     FIELDS(REQUIRED("name", "name", "id", "Renaming it renames its uses."), VALUE,
            OPTIONAL("parameter", "flag", "wits:parameter=true", "A calling brain may set it.")),
     .spelling = "data"},
    {"invoke", "Runs another machine for as long as the state is active.",
     FIELDS(OPTIONAL("source", "text", "src", "Its file."),
            OPTIONAL("id", "name", "id", "What events call it.")),
     .spelling = "invoke"},
    {"script", "Statements.", FIELDS(OPTIONAL("code", "lines", WT_SCXML_TEXT, "ECMAScript.")),
     .spelling = "script"},
    {"call", "Calls an action.", FIELDS(REQUIRED("action", "action", "action", "The call.")),
     .spelling = "wits:call"},
    {"assign", "Sets a variable.",
     FIELDS(REQUIRED("location", "code", "location", "What is set."), VALUE), .spelling = "assign"},
    {"raise", "Raises an internal event.", FIELDS(REQUIRED("event", "name", "event", "Its name.")),
     .spelling = "raise"},
    {"send", "Sends an event, now or later.",
     FIELDS(OPTIONAL("event", "name", "event", "Its name."),
            OPTIONAL("delay", "text", "delay", "Such as 2s."),
            OPTIONAL("target", "text", "target", "Without one, the machine itself."),
            OPTIONAL("id", "name", "id", "To cancel it by.")),
     .spelling = "send"},
    {"cancel", "Withdraws an event that was sent for later.",
     FIELDS(OPTIONAL("id", "name", "sendid", "The id of the send.")), .spelling = "cancel"},
    {"log", "Prints.", FIELDS(OPTIONAL("label", "text", "label", "Printed first."), VALUE),
     .spelling = "log"},
    {"reward", "Rewards the latest learned choices.",
     FIELDS(REQUIRED("value", "code", "expr", "How much.")), .spelling = "wits:reward"},
    {"if", "Does what it holds if its condition does.",
     FIELDS(REQUIRED("guard", "code", "cond", "The condition.")), .spelling = "if"},
    {"elseif", "Starts another branch of an if.",
     FIELDS(REQUIRED("guard", "code", "cond", "The condition.")), .spelling = "elseif"},
    {"else", "Starts the last branch of an if.", .spelling = "else"},
    {"foreach", "Does what it holds for each item.",
     FIELDS(REQUIRED("array", "code", "array", "An expression."),
            REQUIRED("item", "name", "item", "The variable for each."),
            OPTIONAL("index", "name", "index", "The variable for its place.")),
     .spelling = "foreach"},
    {0}};

#define ACTIONS "script call assign raise send cancel log reward if foreach"
#define STATES "state parallel final choice fork initial"
#define BEHAVIOUR "entry exit do reaction data invoke"
#define IN_STATE STATES " history deep-history steps " BEHAVIOUR

// Any other kind has no mark, starts without attributes, and holds nothing.
static const wt_scxml_form forms[] = {
    {"chart", .holds = STATES " data script"},
    {"choice", .mark = "wits:role=choice"},
    {"fork", .mark = "wits:role=fork"},
    {"join", .mark = "wits:role=join"},
    {"region", "wits:role=region", .holds = IN_STATE},
    {"state", .holds = IN_STATE},
    {"parallel", .holds = "region state parallel history deep-history " BEHAVIOUR},
    {"final", .holds = "entry exit"},
    {"deep-history", .mark = "type=deep"},
    {"transition", .holds = ACTIONS},
    {"reaction", .attributes = " event=\"event\"", .holds = ACTIONS},
    {"entry", .holds = ACTIONS},
    {"exit", .holds = ACTIONS},
    {"do", .attributes = " action=\"idle\""},
    {"steps", .holds = "do wait " ACTIONS},
    {"wait", .attributes = " for=\"1s\""},
    {"call", .attributes = " action=\"idle\""},
    {"assign", .attributes = " location=\"value\" expr=\"0\""},
    {"raise", .attributes = " event=\"event\""},
    {"send", .attributes = " event=\"event\""},
    {"cancel", .attributes = " sendid=\"id\""},
    {"reward", .attributes = " expr=\"1\""},
    {"if", .attributes = " cond=\"true\"", .holds = ACTIONS " elseif else"},
    {"elseif", .attributes = " cond=\"true\""},
    {"foreach", .attributes = " array=\"[]\" item=\"item\"", .holds = ACTIONS},
    {0}};

const wt_scxml_form *wt_scxml_form_of(const wt_kind *kind) {
    const wt_scxml_form *form = forms;
    while (form->kind && strcmp(form->kind, kind->name) != 0) {
        form++;
    }
    return form;
}

const wt_kind *wt_scxml_kind_named(const char *name) {
    const wt_kind *kind = kinds;
    while (kind[1].name && strcmp(kind->name, name) != 0) {
        kind++;
    }
    return kind;
}

static const wt_start starts[] = {{"scxml", "<scxml xmlns=\"" WT_SCXML_NAMESPACE
                                            "\" xmlns:wits=\"" WT_CHART_NAMESPACE
                                            "\" version=\"1.0\">\n</scxml>\n"},
                                  {0}};
static const char *const extensions[] = {".scxml", NULL};

const wt_language wt_scxml_language = {
    .name = "scxml",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = wt_scxml_outline,
    .check = wits_brain_load,
    .add = wt_scxml_add,
    .set = wt_scxml_set,
    .move = wt_scxml_move,
    .remove = wt_scxml_remove,
    .connect = wt_scxml_connect,
    .reconnect = wt_scxml_reconnect,
};
