/** @file
 * The vocabulary: what a game's characters can sense and do. Register it once, then load brains
 * against it.
 *
 * Callbacks may run on several threads at once, for different agents. So a callback reads the
 * world as the tick began, and writes only to its own agent: record what the character intends,
 * and apply that after the tick.
 */
#ifndef WITS_VOCABULARY_H
#define WITS_VOCABULARY_H

#include <wits/value.h>

typedef struct wits_vocabulary wits_vocabulary;
typedef struct wits_brain wits_brain;
typedef struct wits_crowd wits_crowd;

/** Names one agent. Once that agent is gone, functions refuse it with WITS_ERROR_STALE. */
typedef struct wits_agent {
    wits_crowd *crowd;
    uint32_t index; /**< Small and dense, so it can index the host's own arrays. */
    uint32_t generation;
} wits_agent;

/** What a callback is told. It is valid until the callback returns. */
typedef struct wits_call {
    void *user;             /**< The agent's, from its def. */
    void *context;          /**< The sense's or action's, from its def. */
    const wits_value *args; /**< One for each declared parameter, already checked. */
    uint32_t arg_count;
    void *state; /**< Actions only: working storage, zeroed before `start`. */
    wits_time now;
    wits_agent agent;
} wits_call;

typedef enum wits_result {
    WITS_RUNNING = 0,      /**< Not done: run it again next tick. */
    WITS_RUNNING_ONCE = 1, /**< Done, but the world must move before the brain decides again. */
    WITS_FINISHED = 2,     /**< Done: the brain may go on within this tick. */
    WITS_FAILED = 3,
    WITS_RESULT_WIDTH_ = 0x7FFFFFFF
} wits_result;

typedef enum wits_stop_reason {
    WITS_STOP_FINISHED = 0,
    WITS_STOP_FAILED = 1,
    WITS_STOP_INTERRUPTED = 2, /**< The brain chose otherwise, restarted or faulted. */
    WITS_STOP_RELOADED = 3,    /**< The edited brain no longer has this call. */
    WITS_STOP_DESTROYED = 4,
    WITS_STOP_REASON_WIDTH_ = 0x7FFFFFFF
} wits_stop_reason;

/** "RUNNING", "FAILED" and so on. */
WITS_API const char *wits_result_text(wits_result result);
/** "finished", "interrupted" and so on. */
WITS_API const char *wits_stop_reason_text(wits_stop_reason reason);

typedef enum wits_type {
    WITS_TYPE_ANY = 0,
    WITS_TYPE_BOOLEAN = 1,
    WITS_TYPE_NUMBER = 2,
    WITS_TYPE_TEXT = 3, /**< A string or an atom. */
    WITS_TYPE_ENTITY = 4,
    WITS_TYPE_WIDTH_ = 0x7FFFFFFF
} wits_type;

/** "any", "boolean", "number", "text" or "entity". */
WITS_API const char *wits_type_text(wits_type type);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): this order suits initialisers */
typedef struct wits_parameter {
    const char *name; /**< Without any `$`. */
    const char *description;
    wits_type type;
    /**
     * NULL, or the names that the argument may be, ending in NULL. They match in any letter case
     * and by their last dotted part. The callback gets an atom whose `choice` is the index.
     */
    const char *const *choices;
    bool optional;
    wits_value fallback; /**< The argument when an optional one is left out. It may be nil. */
} wits_parameter;

/** Text in the answer must last until the agent's next callback. */
typedef wits_value wits_query_fn(const wits_call *call);
typedef wits_result wits_run_fn(const wits_call *call);

/**
 * A sense, or a pure function of its arguments. Between two actions a sense must keep its answer,
 * because engines need not ask again.
 */
typedef struct wits_sense_def {
    uint32_t size;
    const char *name;
    const char *description;
    wits_query_fn *query;
    void *context;
    wits_type type; /**< Of the answer. It lets loading catch a comparison that cannot work. */
    const wits_parameter *parameters;
    uint32_t parameter_count; /**< At most WITS_MAX_ARGS. */
    bool variadic;            /**< Takes further arguments, unchecked, after the declared ones. */
} wits_sense_def;

#define WITS_MAX_ARGS 32

static inline wits_sense_def wits_sense_defaults(void) {
    wits_sense_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

typedef enum wits_field_type {
    WITS_FIELD_BOOL = 0,
    WITS_FIELD_INT32 = 1, /**< Signed or not. */
    WITS_FIELD_INT64 = 2, /**< Signed or not; also a wits_time. */
    WITS_FIELD_FLOAT = 3,
    WITS_FIELD_DOUBLE = 4,
    WITS_FIELD_ENTITY = 5, /**< A uint64_t that saves can remap. */
    WITS_FIELD_TYPE_WIDTH_ = 0x7FFFFFFF
} wits_field_type;

/** One member of an action's working storage, or an array of them. Saves find it by name. */
typedef struct wits_field {
    const char *name;
    wits_field_type type;
    uint32_t offset;
    uint32_t size; /**< In bytes, of the whole array if it is one. */
} wits_field;

/** Describes `member` of the struct `owner`: `WITS_FIELD(chase, target, WITS_FIELD_ENTITY)`. */
#define WITS_FIELD(owner, member, type)                                                            \
    { #member, type, offsetof(owner, member), sizeof(((owner *)0)->member) }

/** An action lasts: one `start`, any number of `run`s, then exactly one `stop`. */
typedef struct wits_action_def {
    uint32_t size;
    const char *name;
    const char *description;
    void (*start)(const wits_call *call); /**< Optional. */
    wits_run_fn *run;
    void (*stop)(const wits_call *call, wits_stop_reason reason); /**< Optional. */
    /** Optional. Called in place of `start` when a snapshot brings the action back. */
    void (*restored)(const wits_call *call);
    void *context;
    const wits_parameter *parameters;
    uint32_t parameter_count;
    bool variadic;
    /** Every member of `call->state`: they decide its size, and what is saved. */
    const wits_field *fields;
    uint32_t field_count;
    /** Optional, for warnings of stalls: `1 << result` for each result that `run` can give. */
    uint32_t results;
    /** With `results`: the senses whose answers `run` can change at once, ending in NULL. */
    const char *const *changes;
} wits_action_def;

static inline wits_action_def wits_action_defaults(void) {
    wits_action_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

WITS_API wits_status wits_vocabulary_create(wits_runtime *runtime, wits_vocabulary **vocabulary);

/** Brains that were loaded against the vocabulary keep it alive. */
WITS_API void wits_vocabulary_release(wits_vocabulary *vocabulary);

/*
 * Senses, actions and functions each have their own names. Using a name twice, or passing a def
 * that is wrong, gives WITS_ERROR_ARGUMENT and a line in the log. A vocabulary may grow at any
 * time, but not while another thread loads a brain against it.
 */
WITS_API wits_status wits_define_sense(wits_vocabulary *vocabulary, const wits_sense_def *def);
WITS_API wits_status wits_define_function(wits_vocabulary *vocabulary, const wits_sense_def *def);
WITS_API wits_status wits_define_action(wits_vocabulary *vocabulary, const wits_action_def *def);

/** Short forms, for a sense or an action that has no parameters and no storage. */
WITS_API wits_status wits_add_sense(wits_vocabulary *vocabulary, const char *name,
                                    const char *description, wits_query_fn *query);
WITS_API wits_status wits_add_action(wits_vocabulary *vocabulary, const char *name,
                                     const char *description, wits_run_fn *run);

typedef enum wits_word_kind {
    WITS_WORD_SENSE = 0,
    WITS_WORD_ACTION = 1,
    WITS_WORD_FUNCTION = 2,
    WITS_WORD_KIND_WIDTH_ = 0x7FFFFFFF
} wits_word_kind;

/** One entry of a vocabulary, for tools that list or complete names. */
typedef struct wits_word {
    wits_word_kind kind;
    const char *name;
    const char *description;
    wits_type type;   /**< Senses and functions. */
    uint32_t results; /**< Actions; 0 if not declared. */
    const wits_parameter *parameters;
    uint32_t parameter_count;
    bool variadic;
    const char *const *changes; /**< Actions; NULL if not declared. */
} wits_word;

/** The entries in the order they were defined; NULL past the last. */
WITS_API const wits_word *wits_vocabulary_word(const wits_vocabulary *vocabulary, uint32_t index);

/** Writes the JSON that `wits check --vocabulary` reads. */
WITS_API bool wits_vocabulary_export(const wits_vocabulary *vocabulary, wits_sink sink);

/** Takes the calling agent out, with a message that is located at the call in its brain. */
WITS_API void wits_call_fault(const wits_call *call, const char *message);

/** Tells the log of a mistake that the agent survives, located in the same way. */
WITS_API void wits_call_warn(const wits_call *call, const char *code, const char *message);

/** A word that a callback wants to use, with its arguments. */
typedef struct wits_delegation {
    const wits_vocabulary *vocabulary;
    const char *name;
    const wits_value *args;
    uint32_t arg_count;
    wits_log log; /**< Optional. Is told of an unknown name or a wrong argument. */
} wits_delegation;

/**
 * From a callback, asks another sense for the same agent, or runs another action for one step:
 * its start, run and stop. So words can be built from those of a game that someone else wrote. A
 * mistake, or an action that has storage, gives WITS_ERROR_ARGUMENT. Neither is traced.
 */
WITS_API wits_status wits_call_sense(const wits_call *call, const wits_delegation *to,
                                     wits_value *answer);
WITS_API wits_status wits_call_action(const wits_call *call, const wits_delegation *to,
                                      wits_result *result);

typedef struct wits_binding {
    const char *name; /**< As the brain's language writes it, such as "$team" or "0". */
    wits_value value;
} wits_binding;

/**
 * Every variable that the brain lets this call see, declared or not, sorted by name. Fills at most
 * `capacity` and returns how many there are. It gives none in `stop` and `restored`.
 */
WITS_API uint32_t wits_call_variables(const wits_call *call, wits_binding *bindings,
                                      uint32_t capacity);

#endif
