// How to add to the studio's protocol: write a topic in a file of its own, and list it in topics.c.
// Everything here runs on the one thread that owns the world.
#ifndef WT_METHOD_H
#define WT_METHOD_H

#include "server/folder.h"
#include "server/subject.h"
#include "toolkit/json.h"

// For json_dumps. Seventeen digits would write 0.1 as 0.10000000000000001.
#define WT_JSON_FOR_PAGES (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

typedef struct wt_studio wt_studio;

// What a method or a hook is handed.
typedef struct wt_call {
    wt_studio *studio;
    wt_subject *subject;   // NULL while nothing is open.
    wt_folder *folder;     // NULL while a page is being exported.
    wits_runtime *runtime; // It reads and writes only within the folder.
    wits_log log;          // What it is told goes to the page, with the answer or the error.
    void *state;           // The topic's.
    json_t *params;        // An object; NULL for a hook.
    json_t *error;         // Set by wt_call_fail.
} wt_call;

typedef enum wt_needs {
    WT_NEEDS_NOTHING,
    WT_NEEDS_SUBJECT,
    WT_NEEDS_MATCH, // A live one.
    WT_NEEDS_ARENA  // The freedom to change the subject, which the debug link lacks.
} wt_needs;

// Which of a method's answers an exported page holds. Those for each step must be small.
typedef enum wt_kept {
    WT_KEPT_NEVER,
    WT_KEPT_ONCE,               // To {}.
    WT_KEPT_FOR_EACH_AGENT,     // To {agent}.
    WT_KEPT_FOR_EACH_STEP,      // To {step}.
    WT_KEPT_FOR_EACH_AGENT_STEP // To {agent, step}.
} wt_kept;

typedef struct wt_method {
    const char *name;
    // Gives the result. NULL is the error that wt_call_fail set, or else a lack of memory.
    json_t *(*answer)(wt_call *call);
    wt_needs needs;
    wt_kept kept;
} wt_method;

// All but the methods is optional.
typedef struct wt_topic {
    const wt_method *methods;
    uint32_t method_count;
    size_t state_size; // The state starts zeroed.
    // Another subject is shown, and the last has been closed.
    void (*opened)(wt_call *call);
    // Playing or stepping has come to `subject->step`, live or recorded. To pause there, return
    // the reason, which tabs get as `stopped` in the state. Otherwise return NULL.
    json_t *(*after_step)(wt_call *call);
    // Called ten times a second.
    void (*poll)(wt_call *call);
    void (*close)(void *state);
} wt_topic;

// Sets the error unless one is set, and returns NULL. The wording is that of a diagnostic.
json_t *wt_call_fail(wt_call *call, const char *code, const char *format, ...) WT_PRINTF(3, 4);

// The same for a library's failure. It takes the words of the first error in the log, if any.
json_t *wt_call_fail_status(wt_call *call, wits_status status);

// Each reads a parameter. If it is wrong, or absent and required, they set the error and give
// false. One that is absent or null and not required leaves `value` alone.
typedef enum wt_presence {
    WT_OPTIONAL,
    WT_REQUIRED
} wt_presence;

bool wt_param_text(wt_call *call, const char *name, wt_presence presence, const char **value);
bool wt_param_flag(wt_call *call, const char *name, wt_presence presence, bool *value);
bool wt_param_index(wt_call *call, const char *name, wt_presence presence, uint32_t *value);
bool wt_param_number(wt_call *call, const char *name, wt_presence presence, double *value);

// "step", which must be in the recording. By default it is the one shown.
bool wt_param_step(wt_call *call, uint32_t *step);

// "agent", which is required and must be in the recording.
bool wt_param_agent(wt_call *call, uint32_t *agent);

// A path, which is required and must lie in the folder. The second checks any other in that way.
bool wt_param_path(wt_call *call, const char *name, const char **path);
bool wt_call_may_open(wt_call *call, const char *path);

// Sends a notification to every tab. It takes over `params`.
void wt_studio_notify(wt_studio *studio, const char *method, json_t *params);

// Takes over `subject` and shows it, paused, in place of the last one.
void wt_studio_show(wt_studio *studio, wt_subject *subject);

// Answers another method, of any topic, as part of `call`. It takes over `params`.
json_t *wt_call_method(wt_call *call, const char *method, json_t *params);

#endif
