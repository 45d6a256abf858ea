/** @file
 * Classical planning. A domain and a problem are ground into a task, on which searches run.
 *
 * Domains, tasks and costs are immutable, so any number of threads may share them, each with its
 * own search. Each thing outlives, unchanged, what was made from it: a domain its problems, a
 * problem its tasks, and a task its costs and searches.
 *
 * Names ignore letter case, and are returned in lower case. Every answer is the same on every
 * platform, however the work is cut into budgets.
 */
#ifndef WITS_PLANNER_H
#define WITS_PLANNER_H

#include <wits/base.h>

/** The most parameters of a predicate, a function or a schema. */
#define WITS_PLANNER_MAX_PARAMETERS 32

/** A budget that never runs out. */
#define WITS_UNLIMITED_WORK UINT64_MAX

/** Where a domain, a problem or a plan is read from. */
typedef struct wits_pddl_def {
    uint32_t size;
    const char *path; /**< The file; or, with `text`, the name that diagnostics show. */
    const char *text; /**< Optional: read in place of the file. */
    size_t length;    /**< Of `text`; 0 if it ends in NUL. */
    wits_log log;     /**< By default, the runtime's. */
    bool lint;        /**< Also warn of what is legal but probably a mistake. */
} wits_pddl_def;

static inline wits_pddl_def wits_pddl_defaults(void) {
    wits_pddl_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Domains */

typedef struct wits_domain wits_domain;

WITS_API wits_status wits_domain_load(wits_runtime *runtime, const wits_pddl_def *def,
                                      wits_domain **domain);
WITS_API void wits_domain_destroy(wits_domain *domain);

typedef struct wits_typed_name {
    const char *name; /**< A variable's starts with '?'. */
    const char *type; /**< As written, such as "room" or "(either box key)". */
    wits_span span;
    wits_span type_span; /**< Empty if none was written. Neighbours may share one. */
} wits_typed_name;

/** A predicate, or a function. */
typedef struct wits_predicate {
    const char *name;
    wits_span span;
    const wits_typed_name *parameters;
    uint32_t parameter_count;
    bool derived;
    bool added;   /**< By some schema. */
    bool deleted; /**< Likewise. */
} wits_predicate;

/** One part of a precondition or an effect, as written. */
typedef struct wits_schema_part {
    wits_span span;
    uint32_t predicate; /**< WITS_NONE unless it is a fact or the negation of one. */
    bool negated;
} wits_schema_part;

/** An action with parameters. The span of a section that was left out is empty. */
typedef struct wits_schema {
    const char *name;
    wits_span span;
    wits_span name_span;
    wits_span parameters_span;
    wits_span precondition_span;
    wits_span effect_span;
    const wits_typed_name *parameters;
    const wits_schema_part *preconditions;
    const wits_schema_part *effects;
    uint32_t parameter_count;
    uint32_t precondition_count;
    uint32_t effect_count;
} wits_schema;

WITS_API const char *wits_domain_name(const wits_domain *domain);

/** The text that spans refer to. */
WITS_API const char *wits_domain_text(const wits_domain *domain);

/** Each counts from 0 in the order of the text, and gives NULL past the end. Type 0 is "object". */
WITS_API const char *wits_domain_type(const wits_domain *domain, uint32_t index);
WITS_API const wits_predicate *wits_domain_predicate(const wits_domain *domain, uint32_t index);
WITS_API const wits_predicate *wits_domain_function(const wits_domain *domain, uint32_t index);
WITS_API const wits_schema *wits_domain_schema(const wits_domain *domain, uint32_t index);

/** Each gives an index, or WITS_NONE. */
WITS_API uint32_t wits_domain_find_type(const wits_domain *domain, const char *name);
WITS_API uint32_t wits_domain_find_predicate(const wits_domain *domain, const char *name);
WITS_API uint32_t wits_domain_find_function(const wits_domain *domain, const char *name);
WITS_API uint32_t wits_domain_find_schema(const wits_domain *domain, const char *name);

/* Domains built in C */

/** A predicate applied to a schema's parameters. The predicate "=" compares two. */
typedef struct wits_fact_pattern {
    const char *predicate;
    const char *arguments; /**< Separated by blanks: "?from ?to". A constant has no '?'. */
    bool negated;
} wits_fact_pattern;

/** An action, as iThink's schemas have it. */
typedef struct wits_schema_sketch {
    const char *name;
    /** Each may have a tag, which only objects of that type fit: "?from ?to - place ?gun - gun". */
    const char *parameters;
    /** A fact that no action changes is a filter: only the objects that fit it are ever tried. */
    const wits_fact_pattern *preconditions;
    size_t precondition_count;
    const wits_fact_pattern *effects;
    size_t effect_count;
    double cost;
} wits_schema_sketch;

typedef struct wits_domain_def {
    uint32_t size;
    const char *name;
    const char *tags;      /**< Optional: "place knife gun - weapon". */
    const char *constants; /**< Optional: "home - place". */
    const wits_schema_sketch *schemas;
    uint32_t schema_count;
    /** Optional PDDL sections, for all that a sketch cannot say: "(:derived ...) (:action ...)". */
    const char *pddl;
    wits_log log;
} wits_domain_def;

static inline wits_domain_def wits_domain_defaults(void) {
    wits_domain_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.name = "game";
    return def;
}

/**
 * The sketches' predicates are declared by their use. wits_domain_text gives the PDDL that they
 * come to, and diagnostics point into that.
 */
WITS_API wits_status wits_domain_create(wits_runtime *runtime, const wits_domain_def *def,
                                        wits_domain **domain);

/* Problems */

typedef struct wits_problem wits_problem;

WITS_API wits_status wits_problem_load(const wits_domain *domain, const wits_pddl_def *def,
                                       wits_problem **problem);

/** A problem with only the domain's constants, which are its first objects, and an empty goal. */
WITS_API wits_status wits_problem_create(const wits_domain *domain, wits_problem **problem);
WITS_API void wits_problem_destroy(wits_problem *problem);

/**
 * Adds an object of a type, and sets `object`, if not NULL, to its index. `host` is the game's own
 * id for it. Adding a name again gives that object one more type, so types can serve as tags.
 */
WITS_API wits_status wits_problem_add_object(wits_problem *problem, const char *name, uint32_t type,
                                             uint64_t host, uint32_t *object);

/** These take an object for each parameter, and refuse the wrong type with WITS_ERROR_ARGUMENT. */
WITS_API wits_status wits_problem_add_fact(wits_problem *problem, uint32_t predicate,
                                           const uint32_t *objects);
WITS_API wits_status wits_problem_add_goal(wits_problem *problem, uint32_t predicate,
                                           const uint32_t *objects, bool negated);
WITS_API wits_status wits_problem_set_value(wits_problem *problem, uint32_t function,
                                            const uint32_t *objects, double value);

WITS_API uint32_t wits_problem_find_object(const wits_problem *problem, const char *name);

/** NULL and 0 past the end. */
WITS_API const char *wits_problem_object_name(const wits_problem *problem, uint32_t object);
WITS_API uint64_t wits_problem_object_host(const wits_problem *problem, uint32_t object);

/** A predicate or a schema, applied to objects. */
typedef struct wits_instance {
    const char *name;
    uint32_t index; /**< Of the predicate or the schema. */
    uint32_t object_count;
    const uint32_t *objects;
} wits_instance;

/** Writes `(name object...)`. */
WITS_API bool wits_instance_print(const wits_problem *problem, wits_instance instance,
                                  wits_sink sink);

/* Tasks */

/**
 * Numbered actions and atoms. An atom is a fact that can change. A state is an array of
 * wits_task_words words, with a bit for each atom.
 */
typedef struct wits_task wits_task;

typedef struct wits_task_def {
    uint32_t size;
    /**
     * A one-shot task keeps only what its problem's start can reach and its goal can need. A
     * reusable one serves any start and goal, as it prunes only by types and static predicates.
     */
    bool reusable;
    /** For a reusable task: predicates whose facts are the problem's for ever. */
    const uint32_t *static_predicates;
    uint32_t static_count;
    /** Optional, and asked often. Returning false ends grounding with WITS_ERROR_LIMIT. */
    bool (*proceed)(void *context);
    void *context;
} wits_task_def;

static inline wits_task_def wits_task_defaults(void) {
    wits_task_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/** Grounds at one go. `def` may be NULL for the defaults. */
WITS_API wits_status wits_task_create(const wits_problem *problem, const wits_task_def *def,
                                      wits_task **task);
WITS_API void wits_task_destroy(wits_task *task);

/** Grounds a little at a time. */
typedef struct wits_grounder wits_grounder;

WITS_API wits_status wits_grounder_create(const wits_problem *problem, const wits_task_def *def,
                                          wits_grounder **grounder);
WITS_API void wits_grounder_destroy(wits_grounder *grounder);

/**
 * Spends about `budget` units, each a fact looked at. It can overrun by one action's conditions,
 * or by one of the few closing passes over all actions. `*task` is NULL until it is ready, and is
 * then the caller's. After that, or after a failure, the grounder can only be destroyed.
 */
WITS_API wits_status wits_grounder_run(wits_grounder *grounder, uint64_t budget, wits_task **task);
WITS_API uint64_t wits_grounder_work(const wits_grounder *grounder);

WITS_API uint32_t wits_task_atom_count(const wits_task *task);
WITS_API uint32_t wits_task_action_count(const wits_task *task);
WITS_API uint32_t wits_task_words(const wits_task *task);

/** An atom that stands for an `or` has the name "or", the index WITS_NONE and no objects. */
WITS_API wits_instance wits_task_atom(const wits_task *task, uint32_t atom);
WITS_API wits_instance wits_task_action(const wits_task *task, uint32_t action);

/** WITS_NONE if the task has none such: in a reusable task, no action tests or changes the fact. */
WITS_API uint32_t wits_task_find_atom(const wits_task *task, uint32_t predicate,
                                      const uint32_t *objects);
WITS_API uint32_t wits_task_find_action(const wits_task *task, uint32_t schema,
                                        const uint32_t *objects);

/** The problem's own start. */
WITS_API const uint64_t *wits_task_start(const wits_task *task);

static inline bool wits_state_has(const uint64_t *state, uint32_t atom) {
    return (state[atom / 64] >> (atom % 64) & 1) != 0;
}

static inline void wits_state_set(uint64_t *state, uint32_t atom, bool holds) {
    uint64_t bit = (uint64_t)1 << (atom % 64);
    state[atom / 64] = holds ? state[atom / 64] | bit : state[atom / 64] & ~bit;
}

/** An atom, or its negation. */
typedef uint32_t wits_literal;

static inline wits_literal wits_literal_make(uint32_t atom, bool negated) {
    return atom * 2 + (negated ? 1 : 0);
}

static inline uint32_t wits_literal_atom(wits_literal literal) {
    return literal / 2;
}

static inline bool wits_literal_negated(wits_literal literal) {
    return literal % 2 != 0;
}

/* Costs */

/** What each action of one task costs. They are kept to six decimal places where they fit. */
typedef struct wits_costs wits_costs;

#define WITS_PLANNER_MAX_COST 1e9

/** `usual` is the domain's cost. Returning infinity forbids the action. */
typedef double wits_cost_fn(void *context, wits_instance action, double usual);

/** Fails with WITS_ERROR_ARGUMENT if a cost is negative or above WITS_PLANNER_MAX_COST. */
WITS_API wits_status wits_costs_create(const wits_task *task, wits_cost_fn *function, void *context,
                                       wits_costs **costs);
WITS_API void wits_costs_destroy(wits_costs *costs);

/* Searches */

typedef enum wits_search_method {
    WITS_SEARCH_FAST = 0,    /**< Lazy greedy, on FF, landmarks and novelty. */
    WITS_SEARCH_OPTIMAL = 1, /**< A cheapest plan. */
    WITS_SEARCH_ANYTIME = 2, /**< Ever cheaper plans, until one is proved the cheapest. */
    WITS_SEARCH_DEPTH_FIRST = 3,
    WITS_SEARCH_BREADTH_FIRST = 4,
    WITS_SEARCH_BEST_FIRST = 5, /**< This and the next two take a heuristic. */
    WITS_SEARCH_A_STAR = 6,
    WITS_SEARCH_WEIGHTED_A_STAR = 7,
    WITS_SEARCH_METHOD_WIDTH_ = 0x7FFFFFFF
} wits_search_method;

/** A* finds a cheapest plan with BLIND, MAX or LM_CUT. */
typedef enum wits_heuristic {
    WITS_HEURISTIC_USUAL = 0, /**< LM_CUT for A*, and otherwise FF. */
    WITS_HEURISTIC_BLIND = 1,
    WITS_HEURISTIC_LEVEL = 2, /**< The sum of the goals' levels in the planning graph. */
    WITS_HEURISTIC_MAX = 3,
    WITS_HEURISTIC_ADD = 4,
    WITS_HEURISTIC_FF = 5,
    WITS_HEURISTIC_LANDMARKS = 6,
    WITS_HEURISTIC_LM_CUT = 7,
    WITS_HEURISTIC_WIDTH_ = 0x7FFFFFFF
} wits_heuristic;

/** What to plan for. Zeroed, it is the problem's own. A start or goal needs a reusable task. */
typedef struct wits_plan_request {
    const uint64_t *start; /**< Its derived atoms are ignored. */
    const wits_literal *goal;
    uint32_t goal_count;
    const wits_costs *costs; /**< Borrowed. */
} wits_plan_request;

typedef struct wits_search_def {
    uint32_t size;
    wits_search_method method;
    wits_heuristic heuristic;
    double weight; /**< For weighted A*, from 1 to 1000. By default 2. */
    wits_plan_request request;
    /** Optional, in place of `heuristic`: the cost still to pay, or infinity at a dead end. */
    double (*estimate)(void *context, const uint64_t *state);
    void *context;
    uint64_t memory_limit; /**< On wits_search_stats.memory; 0 for none. */
} wits_search_def;

static inline wits_search_def wits_search_defaults(void) {
    wits_search_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.weight = 2;
    return def;
}

/** One thread's working memory for a task. Once it has grown enough it stops allocating. */
typedef struct wits_search wits_search;

WITS_API wits_status wits_search_create(const wits_task *task, wits_search **search);
WITS_API void wits_search_destroy(wits_search *search);

/** Forgets the last search and begins another. `def` may be NULL for the defaults. */
WITS_API wits_status wits_search_start(wits_search *search, const wits_search_def *def);

typedef enum wits_search_outcome {
    WITS_SEARCH_PAUSED = 0,   /**< The budget is spent. */
    WITS_SEARCH_FOUND = 1,    /**< It is over, with a plan. */
    WITS_SEARCH_IMPROVED = 2, /**< An anytime search has a cheaper plan, and can go on. */
    WITS_SEARCH_NO_PLAN = 3,  /**< It is over, and has proved that none exists. */
    WITS_SEARCH_OUTCOME_WIDTH_ = 0x7FFFFFFF
} wits_search_outcome;

/**
 * Spends at most `budget` units, each about one state expanded or evaluated. After
 * WITS_ERROR_LIMIT or WITS_ERROR_MEMORY the search is over, but keeps any plan that it has.
 *
 * All that a search holds follows from its def and the work it has spent. So those two are an
 * exact snapshot: to restore it, start again and run for that much.
 */
WITS_API wits_status wits_search_run(wits_search *search, uint64_t budget,
                                     wits_search_outcome *outcome);

typedef struct wits_plan {
    const uint32_t *actions;
    uint32_t length;
    double cost;
    bool optimal; /**< It is proved that none is cheaper. */
} wits_plan;

/** The best plan so far, until the search next runs or starts; or false if there is none. */
WITS_API bool wits_search_plan(const wits_search *search, wits_plan *plan);

typedef struct wits_search_stats {
    uint64_t work;
    uint64_t expanded;
    uint64_t evaluated;
    uint64_t generated;
    uint64_t states;
    uint64_t memory; /**< Bytes that hold states and queues, counted alike on every platform. */
    uint32_t landmarks;
    double nearest; /**< The lowest estimate so far, or -1. */
    double bound;   /**< No plan costs less. Only an optimal search raises it. */
} wits_search_stats;

WITS_API wits_search_stats wits_search_statistics(const wits_search *search);

/** Where a plan breaks. */
typedef struct wits_plan_flaw {
    uint32_t step;        /**< From 0; the plan's length for the goal; WITS_NONE if it works. */
    wits_literal missing; /**< WITS_NONE if the action is forbidden, or the goal can never hold. */
} wits_plan_flaw;

/** Tries a plan on the task, without allocating. It does not disturb a search under way. */
WITS_API wits_status wits_search_check(wits_search *search, const wits_plan_request *request,
                                       const uint32_t *actions, uint32_t length,
                                       wits_plan_flaw *flaw);

/*
 * Quick searches: optimal A* for small tasks, wholly inside a block of the caller's, aligned to 8
 * bytes. The block holds no pointers, so copying its bytes is a snapshot.
 */

#define WITS_QUICK_MAX_ATOMS 256

/** The bytes that hold this many states; or 0 if the task has too many atoms. */
WITS_API size_t wits_quick_size(const wits_task *task, uint32_t states);

/** `request` may be NULL. Fails with WITS_ERROR_LIMIT if not even one state fits. */
WITS_API wits_status wits_quick_start(const wits_task *task, const wits_plan_request *request,
                                      void *block, size_t size);

/**
 * Expands at most `*budget` states, and takes their number from it. `costs` is the request's. The
 * plan that it finds lies in the block. Fails with WITS_ERROR_LIMIT when the block is full.
 */
WITS_API wits_status wits_quick_run(const wits_task *task, const wits_costs *costs, void *block,
                                    uint64_t *budget, wits_search_outcome *outcome,
                                    wits_plan *plan);

/* Explanations */

typedef enum wits_obstacle_cause {
    WITS_OBSTACLE_NEEDS = 0,     /**< `way` would bring it about, but needs the next one. */
    WITS_OBSTACLE_NO_WAY = 1,    /**< It is false at the start, and no action brings it about. */
    WITS_OBSTACLE_FORBIDDEN = 2, /**< `way` is forbidden, or its cost has no value. */
    WITS_OBSTACLE_CIRCLE = 3,    /**< Every way to it needs something else that is out of reach. */
    WITS_OBSTACLE_CAUSE_WIDTH_ = 0x7FFFFFFF
} wits_obstacle_cause;

/** A condition that can never hold. */
typedef struct wits_obstacle {
    const char *condition; /**< In PDDL, like `way`. */
    const char *way;       /**< An action, "its rule" for a derived fact, or NULL. */
    wits_obstacle_cause cause;
    wits_span span; /**< Where it is asked for: the first in the problem, the rest in the domain. */
    uint32_t predicate; /**< Of the condition; WITS_NONE for "=". */
    bool negated;
} wits_obstacle;

#define WITS_PLANNER_MAX_OTHER_OBSTACLES 8

/**
 * A goal that cannot be reached, and the chain of missing preconditions behind it. The chain is
 * empty if each goal could be reached were nothing ever used up: only a search can rule that out.
 */
typedef struct wits_explanation {
    const wits_obstacle *chain;
    uint32_t length;
    /** What shuts off other ways to the goal. Each is NO_WAY, and its `way` is what needs it. */
    const wits_obstacle *others;
    uint32_t other_count;
    const char *text; /**< In words: a heading, and a line for each link and each of `others`. */
} wits_explanation;

/** Says why a request has no plan. The caller destroys the explanation. `request` may be NULL. */
WITS_API wits_status wits_explanation_create(const wits_task *task,
                                             const wits_plan_request *request,
                                             wits_explanation **explanation);
WITS_API void wits_explanation_destroy(wits_explanation *explanation);

/**
 * Writes the planning graph as DOT: layers of facts and of actions, without mutexes, as far as the
 * goal. Fails with WITS_ERROR_LIMIT, having written nothing, if it has over `most_nodes` nodes.
 */
WITS_API wits_status wits_task_export_dot(const wits_task *task, const wits_plan_request *request,
                                          uint32_t most_nodes, wits_sink sink);

/**
 * Writes the same graph as JSON, with each node once, in the layer where it first stands. `facts`
 * have `label`, `layer` and `is_goal`. `actions` have `label`, `layer`, and `needs`, `adds` and
 * `deletes`, which count in `facts`. A layer is null for a goal that is never reached.
 */
WITS_API wits_status wits_task_export_json(const wits_task *task, const wits_plan_request *request,
                                           uint32_t most_nodes, wits_sink sink);

/* Validation, on the problem itself. It shares no code with grounding or search. */

/** A state of a problem, at first its start. */
typedef struct wits_validator wits_validator;

WITS_API wits_status wits_validator_create(const wits_problem *problem, wits_validator **validator);
WITS_API void wits_validator_destroy(wits_validator *validator);

/**
 * Takes one step. If it cannot be taken, the state stays, the result is WITS_ERROR_INPUT, and
 * wits_validator_objection says why. With too many cases to try, it is WITS_ERROR_LIMIT.
 */
WITS_API wits_status wits_validator_step(wits_validator *validator, uint32_t schema,
                                         const uint32_t *objects);

/** Likewise WITS_ERROR_INPUT, unless the goal holds. */
WITS_API wits_status wits_validator_check_goal(wits_validator *validator);

/** Such as "(at ball room) is false". */
WITS_API const char *wits_validator_objection(const wits_validator *validator);

WITS_API double wits_validator_cost(const wits_validator *validator);

/** Lists the facts that hold, apart from derived ones. `*cursor` starts at 0. */
WITS_API bool wits_validator_next_fact(const wits_validator *validator, uint32_t *cursor,
                                       wits_instance *fact);

/** Reads a plan, one `(action object...)` a step, and logs the first fault. */
WITS_API wits_status wits_plan_validate(const wits_problem *problem, const wits_pddl_def *def,
                                        uint32_t *length, double *cost);

#endif
