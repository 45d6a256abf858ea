// Warns of an :init fact that misses the file's own :objects. At run time it would be ignored
// without a word, as any fact about an unknown object or one of the wrong type is.
#include "engines/goap/reader.h"

// Each object's `host` is where its first declaration begins.
void wt_goap_note_object(goap_reader *in, wt_objects *declared, const wt_sexpr *item,
                         const char *type) {
    const wits_domain *domain = in->program->domain;
    if (item->kind != GOAP_NAME) {
        return;
    }
    const char *written = wt_goap_text(in, item);
    const char *name = wt_pddl_lower(&in->loader->scratch, written, strlen(written));
    uint32_t fresh = declared->all.count;
    uint32_t object =
        name ? wt_objects_add(declared, domain, &in->loader->scratch, name, strlen(name),
                              wt_type_ancestors(domain, wits_domain_find_type(domain, type)))
             : WITS_NONE;
    in->loader->out_of_memory |= object == WITS_NONE;
    if (object == fresh) {
        declared->all.items[object].host = item->span.begin;
    }
}

void wt_goap_lint_objects(goap_reader *in, const wt_objects *declared, const wt_sexpr *fact,
                          uint32_t predicate) {
    const wits_domain *domain = in->program->domain;
    const wt_predicate *wanted = wt_predicate_at(domain, predicate);
    uint32_t position = 0;
    for (const wt_sexpr *item = fact->first->next; item; item = item->next, position++) {
        const char *name = wt_goap_text(in, item);
        uint32_t index = item->kind == GOAP_NAME ? wt_pddl_find(&declared->names, name) : WITS_NONE;
        if (index == WITS_NONE || wt_pddl_find(&domain->constants.names, name) != WITS_NONE) {
            continue;
        }
        const wt_object *object = &declared->all.items[index];
        const char *spelling = in->reporter->source->text + object->host;
        if (strncmp(spelling, name, strlen(name)) != 0) {
            wt_warning(in->reporter, item->span, "other-case",
                       "this is not the '%.*s' of :objects, as letter case matters here",
                       (int)strlen(name), spelling);
        } else if (!wt_types_meet(domain, object->types, wanted->types[position])) {
            wt_warning(in->reporter, item->span, "wrong-type",
                       "argument %u of '%s' must have the type %s, which :objects does not give "
                       "'%s'; unless the game does, this fact is ignored",
                       (unsigned)position + 1, wanted->shown.name,
                       wanted->shown.parameters[position].type, name);
        }
    }
}
