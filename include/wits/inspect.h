/** @file
 * For tools: a brain as a graph, what an agent is doing, and the trace of its decisions.
 */
#ifndef WITS_INSPECT_H
#define WITS_INSPECT_H

#include <wits/crowd.h>

/** What a node is in a decision, whatever its engine calls it. Explanations go by this. */
typedef enum wits_role {
    WITS_ROLE_PART = 0,       /**< It only holds other nodes, or is a call. */
    WITS_ROLE_TEST = 1,       /**< A condition of the node above it. */
    WITS_ROLE_OPTION = 2,     /**< Of it and its siblings, the first whose tests hold is chosen. */
    WITS_ROLE_RULE = 3,       /**< Chosen in each pass that reaches it and finds that it holds. */
    WITS_ROLE_STATE = 4,      /**< Active from when it is chosen until a transition leaves it. */
    WITS_ROLE_TRANSITION = 5, /**< Leaves the state above it for those that it has edges to. */
    WITS_ROLE_HANDLER = 6,    /**< Chosen for an event, if it is the first whose tests hold. */
    WITS_ROLE_STEP = 7,       /**< Chosen when a plan comes to it. */
    WITS_ROLE_WIDTH_ = 0x7FFFFFFF
} wits_role;

typedef struct wits_node {
    /** Its path of names, such as "life/heal". Traces, saves and reloading all go by it. */
    const char *id;
    const char *kind; /**< The engine's word for it, such as "drive". */
    const char *label;
    uint32_t parent; /**< The node that contains it, or WITS_NONE. */
    uint32_t file;   /**< Which of the brain's files it is in. */
    wits_span span;
    uint32_t line;
    uint32_t column;
    const wits_brain *callee; /**< The brain that this node calls as an action, or NULL. */
    wits_role role;
    const char *action; /**< The name of the action or brain that it calls, or NULL. */
    /** What a test's value is of, such as "Health", or the event of a handler; or NULL. */
    const char *subject;
    const char *demand; /**< What a test wants of its subject, such as "under 30"; or NULL. */
} wits_node;

/**
 * A link other than containment, such as a call or a transition. `from` leads on to `to`, unless
 * the kind is "inhibits", "suppresses" or "uses".
 */
typedef struct wits_edge {
    uint32_t from;
    uint32_t to;
    const char *kind;
} wits_edge;

/** A part of a node's text that an editor can replace, such as its name or an operand. */
typedef struct wits_editable {
    uint32_t node;
    const char *name;
    wits_span span;
} wits_editable;

typedef struct wits_brain_file {
    const char *path;
    const char *text; /**< Decoded to UTF-8 with LF line ends. Spans count in this. */
    uint32_t length;
} wits_brain_file;

/** It lasts as long as its brain. */
typedef struct wits_graph {
    const char *engine;
    const char *dialect;
    const wits_brain_file *files; /**< The first is the one that was loaded. */
    uint32_t file_count;
    const wits_node *nodes; /**< A parent comes before its children. */
    uint32_t node_count;
    const wits_edge *edges;
    uint32_t edge_count;
    const wits_editable *editables;
    uint32_t editable_count;
    const wits_parameter *parameters;
    uint32_t parameter_count;
    /** Whether it, or a brain that it calls, looks at facts. If not, it needs no percepts. */
    bool reads_facts;
    /** Whether it, or a brain that it calls, runs on Duktape, and so has no snapshots. */
    bool needs_duktape;
} wits_graph;

WITS_API const wits_graph *wits_brain_graph(const wits_brain *brain);

/**
 * False if neither it nor any brain that it calls looks at facts of this name, so that a game may
 * spare itself those percepts. AgentSpeak that asks for `?Any` fact looks at none by name.
 */
WITS_API bool wits_brain_reads_fact(const wits_brain *brain, const char *name);

/** The index of the node with this id, or WITS_NONE. */
WITS_API uint32_t wits_brain_find_node(const wits_brain *brain, const char *id);

/** Where an offset in a file's decoded text lies in the bytes that were loaded. */
WITS_API size_t wits_brain_file_offset(const wits_brain *brain, uint32_t file, uint32_t offset);

/** Tells `log` of something that a tool finds at a node or, with WITS_NONE, in the whole brain. */
WITS_API void wits_brain_report(const wits_brain *brain, uint32_t node, wits_log log,
                                wits_severity severity, const char *code, const char *message);

/**
 * The node of the agent's own brain at which it last printed or ran out of budget, for telling its
 * author where it loops. WITS_NONE if there is none, or its engine does not say.
 */
WITS_API uint32_t wits_agent_last_node(wits_agent agent);

typedef struct wits_open_action {
    const char *name;
    const wits_brain *brain; /**< The one that called it. */
    uint32_t node;
    uint32_t depth; /**< How many brains lie above that one. */
} wits_open_action;

/** The agent's open actions, outermost first. Fills at most `capacity`; returns how many. */
WITS_API uint32_t wits_agent_actions(wits_agent agent, wits_open_action *actions,
                                     uint32_t capacity);

/**
 * Writes lines for a person to read: the agent's facts or beliefs, any intentions, and its open
 * actions. Not allowed during a tick. Gives WITS_ERROR_FILE if the sink refuses them.
 */
WITS_API wits_status wits_agent_describe(wits_agent agent, wits_sink sink);

/** Where a state machine stands. Its values last until the crowd is next used. */
typedef struct wits_machine {
    wits_value states; /**< The ids of the active states that have none within them, as atoms. */
    /**
     * A list of `name(value)`. In a value, a term whose arguments are all such fields is an object,
     * WITS_OBJECT is an object without any, and WITS_VARIABLE is undefined.
     */
    wits_value data;
    /** A list of `lesson(context, chances([chance("id of a transition", 0.7), ...]))`. */
    wits_value lessons;
    wits_time next_due; /**< Of its next timer or delayed event, or WITS_NEVER. */
} wits_machine;

/**
 * Gives WITS_ERROR_NOT_FOUND if the agent's own brain is no state machine. One that has finished
 * is shown in its final state. Not allowed during a tick.
 */
WITS_API wits_status wits_agent_machine(wits_agent agent, wits_machine *machine);

typedef enum wits_trace_kind {
    WITS_TRACE_TICK = 0,   /**< A tick begins. */
    WITS_TRACE_TEST = 1,   /**< `value` is what was seen, and `detail` is 1 if the test held. */
    WITS_TRACE_CHOOSE = 2, /**< The node was chosen. */
    /** It was passed over or gave up. `value` says why; `detail` is the node that won, if any. */
    WITS_TRACE_SKIP = 3,
    WITS_TRACE_START = 4,   /**< `value` is the action with its arguments. */
    WITS_TRACE_RUN = 5,     /**< `detail` is the wits_result. */
    WITS_TRACE_STOP = 6,    /**< `detail` is the wits_stop_reason. */
    WITS_TRACE_MESSAGE = 7, /**< `value` is the content of an event or mail that arrived. */
    WITS_TRACE_END = 8,     /**< The tick ends; `detail` is the wits_outcome. */
    WITS_TRACE_STATE = 9,   /**< See wits_crowd_trace_state. `detail` is the wits_state_kind. */
    WITS_TRACE_MOMENT = 10, /**< See wits_crowd_trace_inputs. `detail` is the wits_moment_part. */
    WITS_TRACE_SENSE = 11,  /**< Likewise. `value` is `answer(Name, Arguments, Answer)`. */
    /** What has led to the node: another one in `detail`, or else WITS_NONE; and any event. */
    WITS_TRACE_CAUSE = 12,
    WITS_TRACE_NOTE = 13, /**< In words, why a node is skipped. It holds until the next note. */
    WITS_TRACE_GONE = 14, /**< The agent is destroyed. */
    WITS_TRACE_KIND_WIDTH_ = 0x7FFFFFFF
} wits_trace_kind;

/** It is valid until the tracer returns. */
typedef struct wits_trace_event {
    wits_trace_kind kind;
    wits_time time;
    wits_agent agent;
    const wits_brain *brain;
    uint32_t node;  /**< In `brain`, or WITS_NONE. */
    uint32_t depth; /**< How many brains lie above `brain`. */
    uint32_t detail;
    wits_value value;
} wits_trace_event;

/** Gets the events as a tick commits: on the calling thread, and one agent after another. */
typedef struct wits_tracer {
    void (*record)(void *context, const wits_trace_event *event);
    void *context;
} wits_tracer;

WITS_API wits_status wits_crowd_set_tracer(wits_crowd *crowd, wits_tracer tracer);

/** Tracing is off until asked for. It changes no decision and spends no work. */
WITS_API wits_status wits_agent_set_traced(wits_agent agent, bool traced);

/** The same for all of a crowd's agents, and for those that it comes to have. */
WITS_API wits_status wits_crowd_set_traced(wits_crowd *crowd, bool traced);

/** What a tick depends on. With these, a tool can play one tick of one agent again. */
typedef enum wits_moment_part {
    /**
     * `setting(Name, Words, SharedFacts, AgentNames, Directory)`, before the save. It comes when it
     * changes, and in every 30th tick. A word is `sense`, `action` or `function(Name, Parameters,
     * Variadic)`, and a parameter `name(Choices)` or, if it is optional, `name(Choices, Fallback)`.
     */
    WITS_MOMENT_SETTING = 0,
    WITS_MOMENT_SAVE = 1,    /**< A string of the bytes of wits_agent_save, as the tick begins. */
    WITS_MOMENT_ASSERT = 2,  /**< A percept that a callback added. */
    WITS_MOMENT_RETRACT = 3, /**< One that it removed. */
    WITS_MOMENT_PART_WIDTH_ = 0x7FFFFFFF
} wits_moment_part;

typedef enum wits_traced_inputs {
    WITS_INPUTS_NONE = 0,
    WITS_INPUTS_SENSES = 1, /**< A WITS_TRACE_SENSE for each answer of a sense or a function. */
    /** WITS_TRACE_MOMENT too. That costs a save of each traced agent in each of its ticks. */
    WITS_INPUTS_ALL = 2,
    WITS_INPUTS_WIDTH_ = 0x7FFFFFFF
} wits_traced_inputs;

/** Adds to the trace what the agents' decisions depend on. At first it has none of that. */
WITS_API wits_status wits_crowd_trace_inputs(wits_crowd *crowd, wits_traced_inputs inputs);

/** A part of how an agent stands. Each says what its event's `value` is. */
typedef enum wits_state_kind {
    WITS_STATE_BEGIN = 0,     /**< Nil. What was said before, but of facts, no longer holds. */
    WITS_STATE_ACTIVE = 1,    /**< Nil. The node is a state, drive, goal or step that it is in. */
    WITS_STATE_ACTION = 2,    /**< An open action with its arguments. */
    WITS_STATE_SENSE = 3,     /**< `name(answer)`, for each sense that needs no argument. */
    WITS_STATE_FACT = 4,      /**< A fact or belief of its own making, */
    WITS_STATE_PERCEPT = 5,   /**< one from the host, */
    WITS_STATE_TOLD = 6,      /**< one from another agent, */
    WITS_STATE_SHARED = 7,    /**< or one of the crowd's. At most 1,024 of its own, and as many. */
    WITS_STATE_VARIABLE = 8,  /**< `name(value)`: a parameter, or a machine's data. */
    WITS_STATE_INTENTION = 9, /**< Text: its number and status. Its frames follow. */
    WITS_STATE_FRAME = 10,    /**< Text: a goal and the step that it is at, innermost first. */
    WITS_STATE_GOAL = 11,     /**< Text: a goal that it has a plan for, is planning, or gave up. */
    WITS_STATE_STEP = 12,     /**< A step that is left of that plan, in order. */
    WITS_STATE_TIMER = 13,    /**< `timer(What, Due)`, in seconds. */
    WITS_STATE_MAIL = 14,     /**< `mail(Content, Verb, Sender)`, read in this turn. */
    /**
     * Nil. The facts that follow replace the earlier ones. Facts come only when they have changed,
     * and the crowd's come before any turn, with an agent whose index is WITS_NONE.
     */
    WITS_STATE_FACTS = 15,
    WITS_STATE_KIND_WIDTH_ = 0x7FFFFFFF
} wits_state_kind;

#define WITS_STATE_EVERYTHING 0xFFFFFFFFU

/**
 * Ends each traced turn with WITS_TRACE_STATE events that say how the agent stands, so that a
 * recording can show any moment. `parts` has `1 << kind` for each kind that is wanted; at first it
 * is 0. WITS_STATE_SENSE asks senses that the brain did not, so they must change nothing.
 */
WITS_API wits_status wits_crowd_trace_state(wits_crowd *crowd, uint32_t parts);

#endif
