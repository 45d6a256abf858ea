// Says why a goal has no plan, as a term that traces and saves can hold, and which actions no plan
// could use.
#include "engines/goap/look.h"
#include "planner/blame.h"

// Hands out a buffer that the turn keeps, and turns to the host for what does not fit. The buffer
// then grows, so that steady ticks leave the host's allocator alone.
typedef struct lender {
    wt_buffer *kept;
    size_t asked;
} lender;

static void *lend(void *context, void *block, size_t old_size, size_t new_size) {
    lender *from = context;
    const wt_buffer *kept = from->kept;
    void *fresh = NULL;
    if (new_size) {
        size_t at = from->asked;
        from->asked += (new_size + 15) & ~(size_t)15;
        fresh =
            from->asked <= kept->capacity ? kept->bytes + at : wt_alloc(kept->allocator, new_size);
        if (!fresh) {
            return NULL;
        }
        if (block) {
            memcpy(fresh, block, WT_MIN(old_size, new_size));
        }
    }
    if ((uintptr_t)block - (uintptr_t)kept->bytes >= kept->capacity) {
        wt_free(kept->allocator, block, old_size);
    }
    return fresh;
}

static bool grow(const lender *from) {
    wt_buffer_clear(from->kept);
    bool fits = from->asked <= from->kept->capacity || wt_buffer_extend(from->kept, from->asked);
    wt_buffer_clear(from->kept);
    return fits;
}

static const char *type_without_objects(const goap_grounding *grounding, const wt_schema *schema) {
    for (uint32_t i = 0; i < schema->shown.parameter_count; i++) {
        uint32_t object = 0;
        while (object < grounding->objects.count &&
               !wt_object_fits(grounding->problem, object, schema->variables.types[i])) {
            object++;
        }
        if (object == grounding->objects.count) {
            return schema->shown.parameters[i].type;
        }
    }
    return NULL;
}

// An action that would bring the obstacle about, if there were an object of the type `*lacking`.
static const char *idle_achiever(const goap_look *look, const wits_obstacle *obstacle,
                                 const char **lacking) {
    const wits_domain *domain = look->program->domain;
    for (uint32_t i = 0; i < domain->schemas.count; i++) {
        const wt_schema *schema = &domain->schemas.items[i];
        for (uint32_t n = 0; n < schema->shown.effect_count; n++) {
            const wits_schema_part *effect = &schema->shown.effects[n];
            if (effect->predicate == obstacle->predicate && effect->negated == obstacle->negated &&
                (*lacking = type_without_objects(look->grounding, schema)) != NULL) {
                return schema->shown.name;
            }
        }
    }
    return NULL;
}

static void build_link(const goap_look *look, const wits_obstacle *obstacle, bool other,
                       wt_builder *out) {
    static const char *const causes[] = {"needs", "missing", "forbidden", "circle"};
    const char *lacking = NULL;
    const char *idle = !other && obstacle->cause == WITS_OBSTACLE_NO_WAY
                           ? idle_achiever(look, obstacle, &lacking)
                           : NULL;
    const wt_source *source = &look->program->domain->source;
    const char *cause = other ? "also" : causes[obstacle->cause];
    uint32_t mark = wt_build_compound(out, idle ? "no_object" : cause);
    wt_build_string(out, obstacle->condition);
    wt_build_number(out,
                    obstacle->span.end ? wt_source_position(source, obstacle->span.begin).line : 0);
    if (idle || obstacle->way) {
        wt_build_string(out, idle ? idle : obstacle->way);
    }
    if (idle) {
        wt_build_string(out, lacking);
    }
    wt_build_end(out, mark);
}

static void build_chain(const goap_look *look, const wits_explanation *explanation,
                        wt_builder *out) {
    uint32_t mark = wt_build_compound(out, "unreachable");
    for (uint32_t i = 0; i < explanation->length; i++) {
        build_link(look, &explanation->chain[i], false, out);
    }
    for (uint32_t i = 0; i < explanation->other_count; i++) {
        build_link(look, &explanation->others[i], true, out);
    }
    wt_build_end(out, mark);
}

void wt_goap_explain(const goap_look *look, const goap_aim *aim, const wits_plan_request *request,
                     wt_builder *out) {
    const goap_grounding *grounding = look->grounding;
    wt_term fact = aim->blocker.fact;
    uint32_t objects[WT_MOST_ARGUMENTS];
    wt_lost_goal lost = {.objects = objects, .negated = aim->blocker.negated};
    if (fact) {
        lost.predicate = wt_goap_predicate_for(look->program, fact);
        wt_term unknown =
            lost.predicate == WITS_NONE
                ? fact
                : wt_goap_find_objects(grounding, wt_first_arg(fact), wt_arity(fact), objects);
        if (unknown) {
            wt_build_term_field(out, unknown == fact ? "unknown_predicate" : "unknown_object",
                                unknown);
            return;
        }
    }
    lender from = {.kept = &look->activation->turn->text};
    wits_allocator allocator = {lend, &from};
    wits_explanation *explanation;
    wits_status status =
        wt_explain(grounding->task, request, fact ? &lost : NULL, &allocator, &explanation);
    if (wt_fault_memory(look->activation->turn, status) != WITS_OK || !explanation->length) {
        wt_build_atom(out, "exhausted");
    } else {
        build_chain(look, explanation, out);
    }
    wits_explanation_destroy(explanation);
    wt_fault_memory(look->activation->turn, grow(&from) ? WITS_OK : WITS_ERROR_MEMORY);
}

static void note_unusable(void *context, uint32_t schema, const wits_explanation *explanation) {
    const goap_look *look = context;
    const char *lacking =
        type_without_objects(look->grounding, &look->program->domain->schemas.items[schema]);
    char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    if (lacking) {
        wt_buffer_printf(&text, "there is no %s", lacking);
    } else if (explanation->length > 1) {
        wt_builder *chain = goap_cleared(look, GOAP_NOTE);
        build_chain(look, explanation, chain);
        if (chain->status != WITS_OK) {
            look->activation->turn->out_of_memory = true;
            return;
        }
        wt_goap_word_reason(chain->cells, &text);
    } else {
        bool forbidden =
            explanation->length && explanation->chain->cause == WITS_OBSTACLE_FORBIDDEN;
        wt_buffer_add_string(&text, forbidden ? "it is forbidden or has no cost"
                                              : "its precondition is out of reach");
    }
    wt_record(look->activation, WITS_TRACE_NOTE, goap_operator_node(look, schema), 0,
              wits_string(wt_buffer_text(&text)));
}

// Lack of memory costs only the notes, since a trace must not change what an agent does.
void wt_goap_note_unusable(goap_look *look, uint32_t profile) {
    wt_turn *turn = look->activation->turn;
    lender from = {.kept = &turn->text};
    wits_allocator allocator = {lend, &from};
    wits_plan_request request = {.start = look->state, .costs = look->grounding->costs[profile]};
    wits_status status =
        wt_explain_unusable(look->grounding->task, &request, &allocator, note_unusable, look);
    turn->out_of_memory |= !grow(&from) || status == WITS_ERROR_MEMORY;
}
