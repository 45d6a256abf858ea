// Reads conditions, which ask about facts and senses.
#include "engines/goap/reader.h"

enum {
    MOST_PARTS = 256 // Testing a condition recurses once for each.
};

// Its entry in :facts, or NULL. Every other entry is offered to the speller.
static const wt_sexpr *find_declared(goap_reader *in, const wt_sexpr *name, wt_speller *speller) {
    GOAP_EACH_SECTION(in, section, ":facts") {
        for (const wt_sexpr *entry = section->first->next; entry; entry = entry->next) {
            if (wt_goap_same_name(in, entry->first, name)) {
                return entry;
            }
            if (entry->first) {
                wt_speller_offer(speller, wt_goap_text(in, entry->first));
            }
        }
    }
    return NULL;
}

static void read_sense(goap_reader *in, const wt_sexpr *list, goap_call *call, uint32_t node,
                       wt_speller *speller) {
    const char *name = wt_goap_text(in, list->first);
    wits_span span = list->first->span;
    const wits_vocabulary *vocabulary = in->loader->def.vocabulary;
    const wt_primitive *target = wt_vocabulary_find(vocabulary, WITS_WORD_FUNCTION, name);
    target = target ? target : wt_goap_find_word(in, WITS_WORD_SENSE, name, span);
    if (!target) {
        if (wt_would_show(in->reporter, WITS_ERROR)) {
            wt_vocabulary_suggest(vocabulary, WITS_WORD_SENSE, speller);
        }
        wt_error(in->reporter, span, "unknown-predicate", "unknown predicate or sense '%.*s'%s",
                 GOAP_QUOTE(in, list->first),
                 speller->best ? wt_speller_hint(speller) : "; if it is a fact, list it in :facts");
        return;
    }
    // Predicates are written in small letters, so a capital says that a sense is meant.
    if (!vocabulary && speller->best && in->loader->def.lint && wt_lower(name[0]) == name[0]) {
        wt_warning(in->reporter, span, "unknown-predicate",
                   "'%.*s' is no predicate, so it is taken for a sense%s",
                   GOAP_QUOTE(in, list->first), wt_speller_hint(speller));
    }
    wt_goap_read_call(in, list, target, call, node);
}

static void read_pattern(goap_reader *in, const wt_sexpr *list, const char *name, uint32_t arity,
                         goap_condition *condition) {
    wt_goap_check_count(in, list, arity);
    wt_goap_read_fact(in, name, list, condition->test == GOAP_FACT);
    condition->fact = wt_goap_spell(in, wt_goap_take_term(in));
}

static void read_predicate(goap_reader *in, const wt_sexpr *list, uint32_t predicate,
                           goap_condition *condition) {
    const goap_program *program = in->program;
    goap_role role = program->roles[predicate];
    condition->test = role == GOAP_DEFINED   ? GOAP_DEFINITION
                      : role == GOAP_DERIVED ? GOAP_DERIVATION
                                             : GOAP_FACT;
    while (condition->definition < program->definition_count &&
           program->definitions[condition->definition].predicate != predicate) {
        condition->definition++;
    }
    if (in->defining && condition->test != GOAP_FACT &&
        condition->definition == program->definition_count) {
        wt_error(in->reporter, list->span, "bad-definition",
                 "'%.*s' is not known yet: a :define can use only those above it, and nothing "
                 "that is derived",
                 GOAP_QUOTE(in, list->first));
    }
    const wits_predicate *shown = wits_domain_predicate(program->domain, predicate);
    read_pattern(in, list, shown->name, shown->parameter_count, condition);
}

static bool may_be_misspelt(const goap_reader *in, const char *name) {
    const wits_vocabulary *vocabulary = in->loader->def.vocabulary;
    return wt_would_show(in->reporter, vocabulary ? WITS_ERROR : WITS_WARNING) &&
           !wt_vocabulary_find(vocabulary, WITS_WORD_SENSE, name);
}

static void read_question(goap_reader *in, const wt_sexpr *list, goap_condition *condition) {
    const wits_domain *domain = in->program->domain;
    const char *name = wt_goap_text(in, list->first);
    wt_speller speller = wt_speller_make(name, strlen(name));
    uint32_t predicate = wits_domain_find_predicate(domain, name);
    uint32_t type = wits_domain_find_type(domain, name);
    const wt_sexpr *declared =
        predicate == WITS_NONE ? find_declared(in, list->first, &speller) : NULL;
    if (predicate != WITS_NONE) {
        read_predicate(in, list, predicate, condition);
    } else if (declared) {
        read_pattern(in, list, wt_goap_text(in, declared->first), declared->count - 1, condition);
    } else if (type != WITS_NONE) {
        read_pattern(in, list, wits_domain_type(domain, type), 1, condition);
    } else {
        bool wants_hint = may_be_misspelt(in, name);
        for (uint32_t i = 0; wants_hint && i < domain->predicates.all.count; i++) {
            wt_speller_offer(&speller, wits_domain_predicate(domain, i)->name);
        }
        condition->test = GOAP_SENSE;
        read_sense(in, list, &condition->operands[0].sense, condition->node, &speller);
    }
}

static void read_operand(goap_reader *in, const wt_sexpr *item, goap_condition *condition,
                         uint32_t side) {
    goap_operand *operand = &condition->operands[side];
    bool ordered = condition->test != GOAP_EQUAL;
    if (item->kind != WT_SEXPR_LIST) {
        wt_goap_read_term(in, item, side == 0 && !ordered);
        operand->term = wt_goap_take_term(in);
        wt_add_editable(in->loader, condition->node, side ? "right" : "left", item->span);
        if (ordered && item->kind != GOAP_VARIABLE && !wt_is_number(operand->term)) {
            wt_goap_expected(in, NULL, item, "a number, a variable or a sense in brackets");
        }
    } else if (wt_goap_expect(in, NULL, item, WT_SEXPR_LIST, "a sense, such as (Health),")) {
        const char *name = wt_goap_text(in, item->first);
        wt_speller speller = wt_speller_make(name, strlen(name));
        read_sense(in, item, &operand->sense, condition->node, &speller);
    }
}

static goap_condition *make(goap_reader *in, const wt_sexpr *item) {
    if (++in->part_count == MOST_PARTS + 1) {
        wt_error(in->reporter, item->span, "condition-too-long",
                 "a condition can have at most %d parts; move some into a :define", MOST_PARTS);
    }
    return in->part_count > MOST_PARTS ? NULL : WT_NEW(in->loader->region, goap_condition, 1);
}

// What gets a value in there has it only there.
static goap_condition *read_apart(goap_reader *in, const wt_sexpr *item, uint32_t parent) {
    uint64_t bound = in->bound;
    goap_condition *condition = wt_goap_read_condition(in, item, parent);
    in->bound = bound;
    return condition;
}

static void read_alternatives(goap_reader *in, const wt_sexpr *list, goap_condition *condition) {
    goap_condition **link = &condition->parts;
    for (const wt_sexpr *item = list->first->next; item && (*link = make(in, item)) != NULL;
         item = item->next, link = &(*link)->next) {
        (*link)->test = GOAP_ALTERNATIVE;
        (*link)->parts = read_apart(in, item, condition->node);
    }
}

// Words it as in "(health) is 22, under 30".
static void word_comparison(goap_reader *in, const goap_condition *condition,
                            const wt_sexpr *left) {
    static const char *const relations[] = {"", "under ", "at most ", "over ", "at least "};
    char storage[256];
    wt_buffer demand = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&demand, "%s%s", relations[condition->test - GOAP_EQUAL],
                     wt_goap_text(in, left->next));
    wt_set_subject(in->loader, condition->node, wt_goap_text(in, left), wt_buffer_text(&demand));
}

static goap_condition *read_single(goap_reader *in, const wt_sexpr *list, uint32_t parent) {
    static const char *const operators[] = {"=", "<", "<=", ">", ">=", "not", "or"};
    goap_condition *condition = make(in, list);
    if (!condition) {
        return NULL;
    }
    for (uint32_t i = 0; i < WT_COUNT(operators); i++) {
        condition->test =
            wt_goap_starts(in, list, operators[i]) ? (goap_test)(GOAP_EQUAL + i) : condition->test;
    }
    const wt_sexpr *first = list->first->next;
    const char *label = wt_goap_text(in, condition->test >= GOAP_NOT ? list->first : list);
    condition->node = wt_goap_add_node(in, parent, "condition", label, list->span);
    wt_set_role(in->loader, condition->node, WITS_ROLE_TEST);
    if (condition->test == GOAP_FACT) {
        read_question(in, list, condition);
    } else if (condition->test == GOAP_OR) {
        read_alternatives(in, list, condition);
    } else if (condition->test == GOAP_NOT && wt_goap_check_count(in, list, 1)) {
        condition->parts = read_apart(in, first, condition->node);
    } else if (condition->test != GOAP_NOT && wt_goap_check_count(in, list, 2)) {
        word_comparison(in, condition, first);
        read_operand(in, first->next, condition, 1);
        read_operand(in, first, condition, 0);
    }
    return condition;
}

goap_condition *wt_goap_read_condition(goap_reader *in, const wt_sexpr *item, uint32_t parent) {
    if (!item || wt_loader_exhausted(in->loader) ||
        !wt_goap_expect(in, NULL, item, WT_SEXPR_LIST, "a condition, such as (hungry),")) {
        return NULL;
    }
    if (!wt_goap_starts(in, item, "and")) {
        return read_single(in, item, parent);
    }
    goap_condition *first = NULL;
    goap_condition **link = &first;
    for (const wt_sexpr *part = item->first->next; part; part = part->next) {
        *link = wt_goap_read_condition(in, part, parent);
        while (*link) {
            link = &(*link)->next;
        }
    }
    return first;
}

void wt_goap_read_definitions(goap_reader *in) {
    goap_program *program = in->program;
    in->defining = true;
    GOAP_EACH_SECTION(in, section, ":define") {
        // Its head has been checked with the roles of the predicates.
        const wt_sexpr *head = section->first->next;
        const char *name = wt_goap_text(in, head->first);
        uint32_t node = wt_goap_add_node(in, WITS_NONE, "definition", name, section->span);
        wt_goap_open_scope(in);
        goap_definition definition = {wits_domain_find_predicate(program->domain, name),
                                      wt_goap_read_condition(in, head->next, node)};
        program->definitions[program->definition_count++] = definition;
    }
    in->defining = false;
}
