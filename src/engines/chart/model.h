// A state machine as its author wrote it, whatever the file's format. Readers fill it in, and the
// compiler checks it: a reader need not look up a target, parse an expression or add up chances.
// It all lies in the brain's region and is zeroed to begin with. Lists are in the order written.
// Each comment starts with the SCXML form, where `wits:` stands for WT_CHART_NAMESPACE.
#ifndef WT_CHART_MODEL_H
#define WT_CHART_MODEL_H

#include <wits/base.h>

#define WT_SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define WT_CHART_NAMESPACE "urn:wits:chart"

enum {
    WT_CHART_DEEPEST = 64 // Of states in states, and of actions in actions. Readers refuse more.
};

// A name, a list of names parted by blanks, or an ECMAScript expression.
typedef struct wt_chart_text {
    const char *text; // With entities decoded. It ends in NUL, and is NULL if it was left out.
    wits_span span;   // Without quotes. Empty if a reader made the text up.
} wt_chart_text;

// What may be given outright or computed, such as `event` and `eventexpr`. At most one is set.
typedef struct wt_chart_either {
    wt_chart_text literal;
    wt_chart_text expression;
} wt_chart_either;

// <data>, or <param>, which has `location` in place of `source` and `content`.
typedef struct wt_chart_datum {
    struct wt_chart_datum *next;
    wits_span span;
    wt_chart_text name;
    wt_chart_text expression;
    wt_chart_text location;
    wt_chart_text source;  // src: a file.
    wt_chart_text content; // JSON, or else plain text.
    bool is_parameter; // wits:parameter="true": a caller may give it. `expression` is a constant.
} wt_chart_datum;

// What goes with a <send>, an <invoke> or a <donedata>.
typedef struct wt_chart_payload {
    wt_chart_text names; // namelist
    wt_chart_datum *parameters;
    wt_chart_either content;      // <content>
    struct wt_chart_model *chart; // <content><scxml>
} wt_chart_payload;

typedef struct wt_chart_send {
    wt_chart_either event;
    wt_chart_either target;
    wt_chart_either type;
    wt_chart_either delay;
    wt_chart_text id;
    wt_chart_text id_location;
    wt_chart_payload payload;
} wt_chart_send;

typedef enum wt_chart_action_kind {
    // <script>: `expression` is statements, or `name` is src. A statement that is a call or a bare
    // name, as in `shoot(1); ammo--; reload`, calls an action. Names that it assigns become data.
    WT_CHART_SCRIPT,
    WT_CHART_RAISE,   // <raise>: `name` is the event.
    WT_CHART_ASSIGN,  // <assign>: `name` is the location; `expression` or `content`.
    WT_CHART_LOG,     // <log>: `name` is the label; `expression`.
    WT_CHART_IF,      // <if>: `expression`, `body` and `otherwise`.
    WT_CHART_FOREACH, // <foreach>: `expression` is the array, `name` the item; `index`, `body`.
    WT_CHART_SEND,    // <send>: `send`.
    WT_CHART_CANCEL,  // <cancel>: `name` is sendid, or `expression` is sendidexpr.
    WT_CHART_CALL,    // <wits:call action="shoot(1)"/>: `expression` is the call, or a bare name.
    WT_CHART_REWARD   // <wits:reward expr="1"/>: `expression`.
} wt_chart_action_kind;

// Executable content.
typedef struct wt_chart_action {
    struct wt_chart_action *next;
    wt_chart_action_kind kind;
    wits_span span;
    wt_chart_text name;
    wt_chart_text expression;
    wt_chart_text content;
    wt_chart_text index;
    struct wt_chart_action *body;
    struct wt_chart_action *otherwise; // An <elseif> is a lone WT_CHART_IF here.
    wt_chart_send *send;
} wt_chart_action;

// One <onentry> or <onexit>. An error skips the rest of its block, but not the next block.
typedef struct wt_chart_block {
    struct wt_chart_block *next;
    wits_span span;
    wt_chart_action *actions;
} wt_chart_block;

// Its trigger is at most one of `events`, `after` and `on_completion`. With none of them it is
// taken as soon as `condition` holds, even if the state is still busy.
typedef struct wt_chart_transition {
    struct wt_chart_transition *next;
    wits_span span;
    wt_chart_text events;
    wt_chart_text condition;
    wt_chart_text targets; // With none, no state is left.
    bool is_internal;      // type="internal"
    // wits:after="2s" ("250ms", "1.5min", "1h"), or wits:afterexpr, where a number is in seconds.
    wt_chart_either after;
    // wits:on="completion": the state's activities have ended and, if it has steps or children,
    // these have come to their end. A plain state is complete at once.
    bool on_completion;
    // wits:probability="0.3" or "30%". Those of a state that share a trigger are one choice.
    wt_chart_text probability;
    // wits:learned="true", on any transition of a choice: rewards shift its probabilities, which
    // are equal to begin with if none is given. All that are learned and share a trigger join it.
    bool is_learned;
    wt_chart_text context; // wits:context: the choice is learned apart for each value of this.
    wt_chart_text rate;    // wits:rate: how far a reward of 1 shifts it.
    wt_chart_action *actions;
} wt_chart_transition;

// What lasts as long as its state: an <invoke>, or a <wits:do action="chase(enemy)"/>.
typedef struct wt_chart_activity {
    struct wt_chart_activity *next;
    wits_span span;
    wt_chart_text call; // Of wits:do: a host's action or any brain, as a call or a bare name.
    wt_chart_text id;
    // The rest are only for <invoke>.
    wt_chart_text id_location;
    wt_chart_either type;
    wt_chart_either source;
    bool forwards; // autoforward
    wt_chart_payload payload;
    wt_chart_action *finalize;
} wt_chart_activity;

// An item of <wits:steps>. Exactly one member after `span` is set.
typedef struct wt_chart_step {
    struct wt_chart_step *next;
    wits_span span;
    wt_chart_text call;       // <wits:do action="hop(1)"/>, until it ends.
    wt_chart_either delay;    // <wits:wait for="2s"/>, or forexpr.
    wt_chart_text condition;  // <wits:wait until="clear"/>
    wt_chart_text events;     // <wits:wait event="go"/>
    wt_chart_action *actions; // Executable content, which takes no time.
} wt_chart_step;

typedef enum wt_chart_state_kind {
    WT_CHART_STATE,
    WT_CHART_PARALLEL, // Its children are its regions.
    WT_CHART_FINAL,
    WT_CHART_SHALLOW_HISTORY, // These two have at most one transition, their default.
    WT_CHART_DEEP_HISTORY
} wt_chart_state_kind;

typedef struct wt_chart_state {
    struct wt_chart_state *next;
    wt_chart_state_kind kind;
    wits_span span;
    wt_chart_text id;    // Without blanks, and unique in the chart. If left out, one is made up.
    wt_chart_text label; // wits:label: a name to show, if it is not the id.
    // wits:role: its kind in the graph, if a diagram drew it as "choice", "fork", "join" or
    // "region".
    const char *role;
    wt_chart_transition *initial; // `initial` or <initial>. Without it, the first child.
    struct wt_chart_state *children;
    wt_chart_step *steps; // A linear section, in place of children.
    wt_chart_transition *transitions;
    wt_chart_block *on_entry;
    wt_chart_block *on_exit;
    wt_chart_activity *activities;
    wt_chart_datum *data;
    wt_chart_payload *done_data; // Of a final state.
    bool fails; // wits:outcome="failed", on a top-level final state: the brain ends as FAILED.
} wt_chart_state;

// A stretch of the file that is marked as another language, and is read as ECMAScript anyway.
typedef struct wt_chart_foreign_code {
    struct wt_chart_foreign_code *next;
    wits_span span;
    const char *language;
} wt_chart_foreign_code;

typedef struct wt_chart_model {
    wt_chart_state root; // <scxml>: only `span`, `initial`, `children` and `data` are used.
    wt_chart_text name;
    wt_chart_action *scripts; // Run once at the start, after the data is set.
    bool binds_late;          // binding="late"
    bool has_null_data_model; // datamodel="null"
    // wits:strict="true": code that is not ECMAScript fails the load. Otherwise it is a warning,
    // and raises error.execution when it is reached, as SCXML asks. Diagrams set it.
    bool is_strict;
    bool has_extensions; // Its file uses `wits:`, which makes it strict unless it says otherwise.
    wt_chart_foreign_code *foreign_code;
} wt_chart_model;

#endif
