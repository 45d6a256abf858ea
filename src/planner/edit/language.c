// The kinds of part in a domain or a problem, and their fields.
#include "planner/edit/tasks.h"

#define NAME(text)                                                                                 \
    { "name", "name", .help = (text), .is_required = true }
#define TYPE(text)                                                                                 \
    { "type", "code", .help = (text), .is_required = true }
#define RENAMED NAME("Renaming it renames its uses in this file.")
#define FORMULA                                                                                    \
    { "formula", "lines", .help = "All of it, in PDDL.", .is_required = true }
#define ATOM                                                                                       \
    {"predicate", "name", .help = "What it says of its arguments.", .is_required = true}, {        \
        "arguments", "code", .help = "Names, parted by blanks."                                    \
    }

static const wt_field_def domain_fields[] = {NAME("What its problems call it."), {0}};
static const wt_field_def problem_fields[] = {
    NAME("The name of the problem."),
    {"domain", "name", .help = "The name of its domain.", .is_required = true},
    {0}};
static const wt_field_def type_fields[] = {RENAMED, TYPE("The type that it is a kind of."), {0}};
static const wt_field_def object_fields[] = {RENAMED, TYPE("The kind of thing that it is."), {0}};
static const wt_field_def parameter_fields[] = {RENAMED, TYPE("What it may stand for."), {0}};
static const wt_field_def named_fields[] = {RENAMED, {0}};
static const wt_field_def condition_fields[] = {
    FORMULA, ATOM, {"negated", "flag", .help = "It must be false."}, {0}};
static const wt_field_def effect_fields[] = {
    FORMULA, ATOM, {"negated", "flag", .help = "It becomes false."}, {0}};
static const wt_field_def fact_fields[] = {FORMULA, ATOM, {0}};
static const wt_field_def section_fields[] = {FORMULA, {0}};

#define IN_DOMAINS .only = PDDL_VARIANT_DOMAIN
#define IN_PROBLEMS .only = PDDL_VARIANT_PROBLEM

// In the order of pddl_part. The spelling is the keyword that each stands under.
static const wt_kind kinds[] = {
    {"domain", "The whole file.", domain_fields, IN_DOMAINS},
    {"problem", "The whole file.", problem_fields, IN_PROBLEMS},
    {"type", "A kind of thing, such as a place.", type_fields, ":types", IN_DOMAINS},
    {"constant", "An object that every problem has.", object_fields, ":constants", IN_DOMAINS},
    {"object", "A thing in this problem.", object_fields, ":objects", IN_PROBLEMS},
    {"parameter", "Stands for any object of its type.", parameter_fields, ":parameters",
     IN_DOMAINS},
    {"predicate", "Something that is true or false.", named_fields, ":predicates", IN_DOMAINS},
    {"action", "A way to change what is true.", named_fields, ":action", IN_DOMAINS},
    {"precondition", "What an action needs.", condition_fields, ":precondition", IN_DOMAINS},
    {"effect", "What an action changes.", effect_fields, ":effect", IN_DOMAINS},
    {"fact", "True at the start. All else is false.", fact_fields, ":init", IN_PROBLEMS},
    {"goal", "What a plan must bring about.", condition_fields, ":goal", IN_PROBLEMS},
    {"section", "Any other part, which is edited as text.", .fields = section_fields},
    {0}};

static const wt_start starts[] = {
    {"domain", "(define (domain world)\n"
               "  (:requirements :strips :typing :equality :negative-preconditions))\n"},
    {"problem", "(define (problem task)\n  (:domain world)\n  (:init)\n  (:goal (and)))\n"},
    {0}};

// A problem's names are its domain's, which is another file. So only its brackets are checked.
static wits_status check(wits_runtime *runtime, const wits_brain_def *def, wits_brain **brain) {
    *brain = NULL;
    wt_document document;
    wits_status status = wt_document_open(&document, runtime, def, &wt_pddl_language);
    if (status == WITS_OK && document.variant == PDDL_VARIANT_PROBLEM) {
        wt_reporter reporter = {.log = def->log, .source = &document.source};
        wt_sexpr_syntax syntax = wt_pddl_syntax();
        status = wt_sexpr_read(&reporter, &syntax, &document.region) ? WITS_OK : WITS_ERROR_INPUT;
    } else if (status == WITS_OK) {
        wits_pddl_def file = wits_pddl_defaults();
        file.path = def->path;
        file.text = document.source.text;
        file.log = def->log;
        file.lint = def->lint;
        wits_domain *domain = NULL;
        status = wits_domain_load(runtime, &file, &domain);
        wits_domain_destroy(domain);
    }
    status = document.region.failed ? WITS_ERROR_MEMORY : status;
    wt_document_close(&document);
    return status;
}

static const char *const extensions[] = {".pddl", NULL};

const wt_language wt_pddl_language = {
    .name = "pddl",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = wt_pddl_outline,
    .check = check,
    .add = wt_pddl_add,
    .set = wt_pddl_set,
    .move = wt_pddl_move,
    .remove = wt_pddl_remove,
};
