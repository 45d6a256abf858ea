// Builds a domain from a host's sketches. They are written out as PDDL, so that one reader checks
// both, and so that a game can export its model for the tools.
#include "base/number.h"
#include "base/text.h"
#include "planner/reader.h"

typedef struct writer {
    wt_buffer text;
    wt_buffer declarations;
    wt_names declared;
    wt_region names; // In lower case.
    wits_log log;
    bool refused;
} writer;

static void refuse(writer *out, const char *text, const char *what) {
    wt_report_file(out->log, WITS_ERROR, NULL, "bad-name", "'%s' cannot be %s", text ? text : "",
                   what);
    out->refused = true;
}

static void add_name(writer *out, const char *name) {
    if (wt_pddl_is_name(name)) {
        wt_buffer_add_string(&out->text, name);
    } else {
        refuse(out, name, "a name, which has no blank, bracket, ';' or '?'");
    }
}

// Gives how many there are. A bracket or a comment would change the meaning of what follows.
static uint32_t add_words(writer *out, const char *words) {
    uint32_t count = 0;
    if (words && strpbrk(words, "();")) {
        refuse(out, words, "a list of names, which has no bracket or ';'");
    }
    for (const char *at = words; at && *at; at++) {
        count += !wt_is_blank(*at) && (at == words || wt_is_blank(at[-1]) || *at == '?');
    }
    wt_buffer_add_string(&out->text, words ? words : "");
    return count;
}

static void declare(writer *out, const char *predicate, uint32_t arity) {
    if (!wt_pddl_is_name(predicate) || strcmp(predicate, "=") == 0 ||
        wt_pddl_find(&out->declared, predicate) != WITS_NONE) {
        return;
    }
    char *lower = wt_pddl_lower(&out->names, predicate, strlen(predicate));
    out->names.failed |=
        !lower || !wt_names_put(&out->declared, out->names.allocator, lower, strlen(lower), 0);
    wt_buffer_printf(&out->declarations, "\n    (%s", predicate);
    for (unsigned i = 1; i <= arity; i++) {
        wt_buffer_printf(&out->declarations, " ?x%u", i);
    }
    wt_buffer_add_string(&out->declarations, ")");
}

static void add_facts(writer *out, const wits_fact_pattern *facts, size_t count) {
    out->refused |= count && !facts;
    for (size_t i = 0; facts && i < count; i++) {
        wt_buffer_add_string(&out->text, facts[i].negated ? "\n      (not (" : "\n      (");
        add_name(out, facts[i].predicate);
        wt_buffer_add_string(&out->text, facts[i].arguments && *facts[i].arguments ? " " : "");
        declare(out, facts[i].predicate, add_words(out, facts[i].arguments));
        wt_buffer_add_string(&out->text, facts[i].negated ? "))" : ")");
    }
}

static void add_schema(writer *out, const wits_schema_sketch *schema) {
    char cost[WT_NUMBER_TEXT];
    wt_format_number(schema->cost, cost);
    wt_buffer_add_string(&out->text, "\n  (:action ");
    add_name(out, schema->name);
    wt_buffer_add_string(&out->text, "\n    :parameters (");
    add_words(out, schema->parameters);
    wt_buffer_add_string(&out->text, ")\n    :precondition (and");
    add_facts(out, schema->preconditions, schema->precondition_count);
    wt_buffer_add_string(&out->text, ")\n    :effect (and");
    add_facts(out, schema->effects, schema->effect_count);
    wt_buffer_printf(&out->text, "\n      (increase (total-cost) %s)))", cost);
}

static void add_section(writer *out, const char *keyword, const char *words) {
    if (words) {
        wt_buffer_printf(&out->text, "\n  (%s ", keyword);
        add_words(out, words);
        wt_buffer_add_string(&out->text, ")");
    }
}

// The predicates are known only after the schemas, but other planners want them first.
static void write_domain(writer *out, const wits_domain_def *def) {
    for (uint32_t i = 0; i < def->schema_count; i++) {
        add_schema(out, &def->schemas[i]);
    }
    wt_buffer schemas = out->text;
    out->text = wt_buffer_make(schemas.allocator);
    wt_buffer_add_string(&out->text, "(define (domain ");
    add_name(out, def->name);
    wt_buffer_add_string(&out->text, ")\n  (:requirements :adl :action-costs)");
    add_section(out, ":types", def->tags);
    add_section(out, ":constants", def->constants);
    wt_buffer_printf(
        &out->text, "\n  (:predicates%s)\n  (:functions (total-cost) - number)%s\n%s\n)\n",
        wt_buffer_text(&out->declarations), wt_buffer_text(&schemas), def->pddl ? def->pddl : "");
    out->text.failed |= schemas.failed || out->declarations.failed || out->names.failed;
    wt_buffer_free(&schemas);
}

wits_status wits_domain_create(wits_runtime *runtime, const wits_domain_def *def,
                               wits_domain **domain) {
    wits_domain_def chosen = wits_domain_defaults();
    *domain = NULL;
    if (!wt_read_def(&chosen, sizeof chosen, def) || (chosen.schema_count && !chosen.schemas)) {
        return WITS_ERROR_ARGUMENT;
    }
    const wits_allocator *allocator = &runtime->allocator;
    writer out = {.text = wt_buffer_make(allocator),
                  .declarations = wt_buffer_make(allocator),
                  .names = wt_region_make(allocator),
                  .log = wt_log_or(chosen.log, runtime->log)};
    write_domain(&out, &chosen);
    wits_pddl_def pddl = wits_pddl_defaults();
    pddl.path = chosen.name;
    pddl.text = wt_buffer_text(&out.text);
    pddl.log = out.log;
    wits_status status = out.refused       ? WITS_ERROR_ARGUMENT
                         : out.text.failed ? WITS_ERROR_MEMORY
                                           : wits_domain_load(runtime, &pddl, domain);
    wt_buffer_free(&out.text);
    wt_buffer_free(&out.declarations);
    wt_names_free(&out.declared, allocator);
    wt_region_free(&out.names);
    return status;
}
