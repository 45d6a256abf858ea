// Joins conditions to the game's senses, and the domain's actions to the game's.
#include "engines/goap/reader.h"

const wt_primitive *wt_goap_find_word(goap_reader *in, wits_word_kind kind, const char *name,
                                      wits_span span) {
    const wt_primitive *found = wt_vocabulary_find_loosely(in->loader->def.vocabulary, kind, name);
    return found ? found : wt_resolve_missing(in->loader, kind, name, span);
}

static bool check_count(wt_reporter *reporter, const wits_word *word, uint32_t count,
                        wits_span span, const char *remedy) {
    wt_misfit room;
    const char *limit = wt_broken_limit(&room, wt_arity_range_of(word), count);
    if (limit) {
        wt_error(reporter, span, "wrong-arity", "the game's '%s' takes %s, not %u%s", word->name,
                 limit, (unsigned)count, remedy);
    }
    return !limit;
}

void wt_goap_read_call(goap_reader *in, const wt_sexpr *list, const wt_primitive *target,
                       goap_call *call, uint32_t parent) {
    const char *kind = target->word.kind == WITS_WORD_ACTION ? "action" : "sense";
    uint32_t node = wt_add_node(in->loader, parent, kind, wt_goap_text(in, list->first),
                                target->word.name, list->span);
    wt_goap_read_list(in, list->first->next, false);
    call->args = wt_goap_take_term(in);
    wt_bind_site(in->loader, &call->site, target, node);
    if (!check_count(in->reporter, &target->word, list->count - 1, list->span, "")) {
        return;
    }
    const wt_sexpr *item = list->first->next;
    uint32_t index = 0;
    for (wt_term at = call->args; wt_is(at, WT_CONS); at = wt_rest(at), item = item->next) {
        wits_value value = wt_value_of(wt_first(at));
        if (value.kind != WITS_VARIABLE) {
            wt_bind_constant(in->reporter, item->span, &target->word, index, &value);
        }
        index++;
    }
}

// The caller of a brain is this file, even where the name stands in the domain's.
static const wt_primitive *find_action(goap_reader *in, const char *name, wits_span span) {
    uint32_t errors = in->reporter->errors;
    const wt_source *named_in = in->reporter->source;
    in->reporter->source = in->loader->brain->sources.items[0];
    const wt_primitive *target =
        wt_goap_find_word(in, WITS_WORD_ACTION, name, in->loader->file ? in->title->span : span);
    in->reporter->source = named_in;
    if (!target && errors == in->reporter->errors && !wt_loader_exhausted(in->loader)) {
        wt_speller speller = wt_speller_make(name, strlen(name));
        wt_report_unknown(in->loader, WITS_WORD_ACTION, name, span, &speller);
        if (!speller.best) {
            wt_note(in->reporter, span, "unknown-action",
                    "each action of the domain needs one of the game's: give it that name, or name "
                    "the game's in a (:step ...)");
        }
    }
    return target;
}

static void read_step(goap_reader *in, const wt_sexpr *section) {
    const wt_sexpr *head = section->first->next;
    if (!wt_goap_expect(in, section, head, WT_SEXPR_LIST, "a step, such as (walk ?from ?to),") ||
        !wt_goap_expect(in, section, head->next, WT_SEXPR_LIST, "a call, such as (GoTo ?to),") ||
        !wt_goap_check_count(in, section, 2)) {
        return;
    }
    uint32_t index = wt_goap_schema(in, head->first);
    if (index == WITS_NONE) {
        return;
    }
    const wits_schema *schema = goap_schema(in->program, index);
    goap_call *step = &in->program->steps[index];
    if (step->args) {
        wt_error(in->reporter, head->span, "repeated-name", "'%s' has a :step already; remove one",
                 schema->name);
    }
    step->args = wt_nil();
    wt_goap_check_count(in, head, schema->parameter_count);
    wt_goap_open_scope(in);
    for (const wt_sexpr *item = head->first->next; item; item = item->next) {
        wt_goap_expect(in, NULL, item, GOAP_VARIABLE, "a variable, which starts with '?',");
        wt_goap_declare(in, item);
    }
    const wt_sexpr *call = head->next;
    uint32_t node = wt_goap_add_node(in, WITS_NONE, "step", schema->name, section->span);
    wt_set_role(in->loader, node, WITS_ROLE_STEP);
    wt_add_editable(in->loader, node, "call", call->span);
    const wt_primitive *target = find_action(in, wt_goap_text(in, call->first), call->first->span);
    if (target) {
        wt_goap_read_call(in, call, target, step, node);
    }
}

static void bind_by_name(goap_reader *in, const wits_schema *schema, goap_call *step) {
    uint32_t parent = wt_goap_add_node(in, WITS_NONE, "step", schema->name, schema->span);
    wt_set_role(in->loader, parent, WITS_ROLE_STEP);
    const wt_primitive *target = find_action(in, schema->name, schema->name_span);
    if (!target) {
        return;
    }
    const wits_word *word = &target->word;
    uint32_t node =
        wt_add_node(in->loader, parent, "action", schema->name, word->name, schema->name_span);
    uint32_t count = word->parameter_count || word->variadic ? schema->parameter_count : 0;
    check_count(in->reporter, word, count, schema->name_span, "; say which it gets in a :step");
    for (uint32_t i = 0; i < count; i++) {
        wt_build_item(&in->terms);
        wt_build_cell(&in->terms, WT_CELL(WT_VARIABLE, in->program->parameter_count + i, 1));
    }
    wt_build_end_list(&in->terms, 0);
    step->args = wt_goap_take_term(in);
    wt_bind_site(in->loader, &step->site, target, node);
}

void wt_goap_read_steps(goap_reader *in) {
    goap_program *program = in->program;
    wt_loader *loader = in->loader;
    program->steps = WT_NEW(loader->region, goap_call, program->domain->schemas.count);
    GOAP_EACH_SECTION(in, section, ":step") {
        read_step(in, section);
    }
    if (wt_loader_exhausted(loader)) {
        return;
    }
    const wt_source *own = in->reporter->source;
    loader->file = in->domain_file;
    in->reporter->source = loader->brain->sources.items[in->domain_file];
    for (uint32_t i = 0; i < program->domain->schemas.count; i++) {
        if (!program->steps[i].args) {
            bind_by_name(in, goap_schema(program, i), &program->steps[i]);
        }
    }
    loader->file = 0;
    in->reporter->source = own;
}
