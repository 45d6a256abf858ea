// State diagrams as they were drawn, whatever the notation. What they mean is up to each engine.
// All of it lies in one region, every excerpt has a terminator, and lists keep the file's order.
#ifndef WT_DIAGRAM_H
#define WT_DIAGRAM_H

#include "diagram/words.h"

enum {
    WT_DIAGRAM_DEEPEST = 64 // Of vertices within vertices.
};

typedef enum wt_notation {
    WT_PLANTUML,
    WT_MERMAID,
    WT_XMI
} wt_notation;

// A stereotype, such as <<rule>>, which has no value; or a tagged value, such as {weight=2}.
typedef struct wt_mark {
    wt_excerpt name;
    wt_excerpt value;
    wits_span span;
    struct wt_mark *next;
} wt_mark;

// `trigger [guard] / effect`, on an arrow or as a line of a state. A missing part is zeroed.
typedef struct wt_label {
    wt_excerpt text; // The whole, less its marks. In XMI, a transition's name or an action's text.
    wt_excerpt trigger;
    wt_excerpt guard; // Within the brackets.
    wt_excerpt effect;
    wt_excerpt guard_language; // Only XMI names languages.
    wt_excerpt effect_language;
    wt_mark *marks;
    wits_span statement; // The line or element that holds it.
    struct wt_label *next;
} wt_label;

typedef enum wt_vertex_kind {
    WT_VERTEX_CHART,  // The top of a diagram. It may have regions too.
    WT_VERTEX_STATE,  // If one child is a region, all are, histories apart.
    WT_VERTEX_REGION, // One of the parts of a state that are active together.
    WT_VERTEX_INITIAL,
    WT_VERTEX_FINAL,
    WT_VERTEX_CHOICE, // A junction, entry point or exit point too.
    WT_VERTEX_FORK,
    WT_VERTEX_JOIN,
    WT_VERTEX_HISTORY,
    WT_VERTEX_DEEP_HISTORY,
    WT_VERTEX_OTHER // A stub or synch state, which no engine runs.
} wt_vertex_kind;

// A place where a vertex's name is written.
typedef struct wt_mention {
    wits_span span;
    struct wt_mention *next;
} wt_mention;

typedef struct wt_vertex {
    wt_vertex_kind kind;
    uint32_t index;     // Counts the diagram's vertices from 0, for an engine's own tables.
    const char *id;     // Unique in its chart: its name, or one made up, such as "Patrol_final".
    wt_excerpt name;    // What arrows call it. Absent if it has none, as [*] has not.
    wt_excerpt title;   // The "Long name" of `state "Long name" as Short`.
    wits_span span;     // Its declaration with all that it contains, or else its first mention.
    wits_span inner;    // Between its braces or tags, if it has any.
    bool declared;      // Whether `span` is a declaration.
    bool is_submachine; // Of a chart: whether a state stands for it.
    wt_mention *mentions;
    wt_mark *marks;
    wt_label *lines; // Its description. XMI's actions have the triggers entry, exit and do.
    wt_excerpt body; // The text of those lines as one, for what is written over several.
    struct wt_vertex *submachine; // The chart that it stands for. Charts may form a circle.
    struct wt_vertex *parent;     // NULL for a chart.
    struct wt_vertex *first;      // Child.
    struct wt_vertex *next;       // Sibling, or the next chart.
    struct wt_arrow *outgoing;
    struct wt_arrow *incoming;
} wt_vertex;

typedef struct wt_arrow {
    uint32_t index;
    wt_vertex *from;
    wt_vertex *to;
    wt_label label;      // Its `statement` is the whole arrow.
    wits_span from_span; // Where each end is named.
    wits_span to_span;
    struct wt_arrow *next_outgoing;
    struct wt_arrow *next_incoming;
} wt_arrow;

typedef enum wt_statement_kind {
    WT_STATEMENT_ARROW, // Or a line that joins a note.
    WT_STATEMENT_DESCRIPTION,
    WT_STATEMENT_DECLARATION,
    WT_STATEMENT_OPENING, // A declaration with a brace.
    WT_STATEMENT_DIVIDER,
    WT_STATEMENT_CLOSING,
    WT_STATEMENT_TITLE,
    WT_STATEMENT_NOTE,
    WT_STATEMENT_COMMENT
} wt_statement_kind;

// A line of a text notation, for editors.
typedef struct wt_statement {
    wt_statement_kind kind;
    wits_span span;
    // What follows its colon or "title", or the name that a note is beside. Else empty, at its end.
    wits_span text;
    const wt_vertex *scope;   // The open chart, state or region. A first region shows as its state.
    const wt_vertex *subject; // What it describes, declares, divides or closes.
    struct wt_statement *next;
} wt_statement;

typedef struct wt_diagram {
    wt_notation notation;
    wt_vertex *charts;    // There is at least one. Other diagrams, as of use cases, are left out.
    wt_vertex **vertices; // By index. A parent comes before its children.
    wt_arrow **arrows;
    uint32_t vertex_count;
    uint32_t arrow_count;
    const wt_statement *statements;
    const wt_statement **instructions; // The statements that are not comments, in order.
    uint32_t instruction_count;
} wt_diagram;

#define WT_DIAGRAM_EXTENSIONS ".puml", ".plantuml", ".pu", ".mmd", ".mermaid", ".xmi"

// Reads the reporter's source, in the notation that its extension or else its text shows.
// Returns NULL after an error, or when `region` has failed.
const wt_diagram *wt_diagram_read(wt_reporter *reporter, wt_region *region);

// Whether it is a rule network rather than a state machine: it has "(=>" or "(upload-cmd",
// or one of the stereotypes network, rule, sr and threshold.
bool wt_diagram_holds_rules(const wt_diagram *diagram);

// The same of a file that is still to be read, for the `claims` of wt_engine.
bool wt_file_holds_rules(wt_reporter *reporter, wt_region *scratch);

// The first chart that has vertices and that no state stands for; or else the first.
const wt_vertex *wt_diagram_main_chart(const wt_diagram *diagram);

// The vertex after `at`, parents first, staying within `top`; or NULL.
const wt_vertex *wt_vertex_following(const wt_vertex *at, const wt_vertex *top);

// Whether `vertex` is `outer`, or lies at any depth in it.
bool wt_vertex_is_within(const wt_vertex *vertex, const wt_vertex *outer);

bool wt_vertex_has_child(const wt_vertex *vertex, wt_vertex_kind kind);

static inline bool wt_has_regions(const wt_vertex *vertex) {
    return wt_vertex_has_child(vertex, WT_VERTEX_REGION);
}

// Such as "fork" or "deep history".
const char *wt_vertex_kind_name(wt_vertex_kind kind);

// Ignores the case of letters. Returns NULL if there is none.
const wt_mark *wt_find_mark(const wt_mark *marks, const char *name);

#endif
