// What an engine uses while it compiles: sources, the graph, and the resolving of names.
// Lack of memory is sticky, so an engine may carry on and leave the checking to the loader.
#ifndef WT_LOADER_H
#define WT_LOADER_H

#include "agent/brain.h"
#include "base/diagnostic.h"

enum {
    WT_DEEPEST_NESTING = 32 // Of brains within brains.
};

typedef struct wt_loaded {
    const char *path;
    wits_brain *brain;
} wt_loaded;

typedef struct wt_loader {
    wits_brain *brain;
    wits_brain_def def;
    wt_reporter reporter; // On the file being compiled. Any error fails the load.
    wt_region *region;    // The brain's.
    wt_region scratch;    // Freed when the load ends.
    uint32_t file;        // The file that new nodes are in.
    bool out_of_memory;
    struct wt_loader *caller; // The load that this one is nested in.
    uint32_t depth;
    wt_names resolved;          // Names that the resolver turned into brains.
    wt_names name_count;        // How often each repeated node id has come up.
    WT_ARRAY(wt_loaded) loaded; // In the outermost loader: each nested brain, to load it once.
} wt_loader;

// What a resolver is handed, so that wits_resolve_beside can find its way back.
typedef struct wt_request {
    wits_request request;
    wt_loader *loader;
    wits_span span; // Of the name, in the file that the loader is reading.
} wt_request;

wits_status wt_load(wits_runtime *runtime, const wits_brain_def *def, const wt_engine *engine,
                    wt_loader *caller, wits_brain **brain);

static inline bool wt_loader_exhausted(const wt_loader *loader) {
    return loader->out_of_memory || loader->region->failed || loader->scratch.failed;
}

// Whether a later pass can rely on all that the earlier ones have made.
static inline bool wt_loader_is_sound(const wt_loader *loader) {
    return loader->reporter.errors == 0 && !wt_loader_exhausted(loader);
}

// Makes `source`, which lies in the brain's region, the last of the brain's files.
bool wt_add_source(wt_loader *loader, wt_source *source);

// Adds a node whose id is its parent's, a slash and `name`. A repeated id gets "~2" and so on.
// `kind` must be static. Returns WITS_NONE when memory runs out; all below accept that.
uint32_t wt_add_node(wt_loader *loader, uint32_t parent, const char *kind, const char *name,
                     const char *label, wits_span span);
// For explanations: see wits_node. Both take WITS_NONE, and `demand` may be NULL.
void wt_set_role(wt_loader *loader, uint32_t node, wits_role role);
void wt_set_subject(wt_loader *loader, uint32_t node, const char *subject, const char *demand);

void wt_add_edge(wt_loader *loader, uint32_t from, uint32_t to, const char *kind);
void wt_add_editable(wt_loader *loader, uint32_t node, const char *name, wits_span span);

// Asks the host's resolver for a name that the vocabulary lacks. NULL if it has none, or after an
// error. When names are unchecked, any that is no brain gives a stand-in that faults if it is
// reached.
const wt_primitive *wt_resolve_missing(wt_loader *loader, wits_word_kind kind, const char *name,
                                       wits_span span);

// Reports an unknown name, with a suggestion from the vocabulary or from what the caller has
// already offered to `speller`.
void wt_report_unknown(wt_loader *loader, wits_word_kind kind, const char *name, wits_span span,
                       wt_speller *speller);

// Makes `site`, which must last as long as the brain, the call of `target` at `node`.
void wt_bind_site(wt_loader *loader, wt_site *site, const wt_primitive *target, uint32_t node);

#endif
