// Compiles the pure Lisp to a tree in which every name is a slot of the frame or a pointer.
#include "base/maths.h"
#include "engines/rules/compiler.h"

typedef struct local {
    const char *name;
    uint32_t slot;
    const struct local *outer;
} local;

typedef struct lisp {
    rules_compiler *compiler;
    rules_scope *rule; // NULL in a function.
    uint32_t node;
    uint32_t height;
} lisp;

// Where an expression stands.
typedef struct place {
    const local *locals;
    uint32_t top; // The first free slot.
    uint32_t depth;
} place;

static bool compile(lisp *in, rules_form *form, place at, rules_expression *made);

static bool make_literal(wt_term term, rules_expression *made) {
    made->kind = RULES_LITERAL;
    made->as.literal = term ? rules_value_of(term) : (rules_value){0};
    return term != NULL;
}

static rules_expression *make_parts(lisp *in, rules_expression_kind kind, uint32_t count,
                                    rules_expression *made) {
    // One more, for the body of a `let` or the last resort of a `cond`.
    rules_expression *parts = WT_NEW(in->compiler->region, rules_expression, count + 1);
    made->kind = kind;
    made->count = count;
    made->args = parts;
    return parts;
}

static bool refuse_shape(lisp *in, rules_form *form, const char *shape) {
    return wt_rules_blame(in->compiler, form, "lisp-syntax", "expected %s", shape);
}

static bool compile_quote(lisp *in, rules_form *form, place at, rules_expression *made) {
    (void)at;
    return form->count == 2 ? make_literal(wt_rules_constant(in->compiler, form->first->next), made)
                            : refuse_shape(in, form, "(quote THING)");
}

static bool compile_if(lisp *in, rules_form *form, place at, rules_expression *made) {
    if (form->count < 3 || form->count > 4) {
        return refuse_shape(in, form, "(if TEST THEN ELSE)");
    }
    rules_expression *parts = make_parts(in, RULES_COND, 3, made);
    bool ok = parts && make_literal(wt_nil(), &parts[2]);
    for (rules_form *part = form->first->next; ok && part; part = part->next) {
        ok = compile(in, part, at, parts++);
    }
    return ok;
}

static bool compile_cond(lisp *in, rules_form *form, place at, rules_expression *made) {
    rules_expression *parts = make_parts(in, RULES_COND, 2 * form->count - 1, made);
    bool ok = parts != NULL;
    for (rules_form *pair = form->first->next; ok && pair; pair = pair->next, parts += 2) {
        ok = pair->count == 2 ? compile(in, pair->first, at, &parts[0]) &&
                                    compile(in, pair->first->next, at, &parts[1])
                              : refuse_shape(in, pair, "(TEST VALUE) in a cond");
    }
    return ok && make_literal(wt_nil(), parts);
}

static bool compile_connective(lisp *in, rules_form *form, place at, rules_expression *made) {
    rules_expression *parts = make_parts(in, rules_starts_with(form, "and") ? RULES_AND : RULES_OR,
                                         form->count - 1, made);
    bool ok = parts != NULL;
    for (rules_form *part = form->first->next; ok && part; part = part->next) {
        ok = compile(in, part, at, parts++);
    }
    return ok;
}

static bool check_local_name(lisp *in, rules_form *name) {
    return (name->kind == RULES_FORM_SYMBOL && name->text[0] != '&') ||
           wt_rules_blame(in->compiler, name, "invalid-name",
                          "expected a plain name here, such as distance, without ? or &");
}

static bool has_room(lisp *in, rules_form *form, uint32_t top) {
    return top <= RULES_LARGEST_FRAME ||
           wt_rules_blame(in->compiler, form, "function-too-large",
                          "more than %d values are in use at once here; split the function",
                          RULES_LARGEST_FRAME);
}

static bool compile_let(lisp *in, rules_form *form, place at, rules_expression *made) {
    rules_form *pairs = form->first->next;
    if (form->count != 3 || pairs->kind != RULES_FORM_LIST) {
        return refuse_shape(in, form, "(let ((NAME VALUE)...) RESULT), with one result");
    }
    rules_expression *parts = make_parts(in, RULES_LET, pairs->count, made);
    local *names = WT_NEW(in->compiler->scratch, local, pairs->count + 1);
    if (!parts || !names || !has_room(in, form, at.top + pairs->count)) {
        return false;
    }
    made->slot = at.top;
    const local *inner = at.locals;
    for (rules_form *pair = pairs->first; pair; pair = pair->next) {
        if (pair->count != 2) {
            return refuse_shape(in, pair, "(NAME VALUE) in brackets of its own");
        }
        if (!check_local_name(in, pair->first) || !compile(in, pair->first->next, at, parts++)) {
            return false;
        }
        *names = (local){pair->first->text, at.top++, inner};
        inner = names++;
        at.locals = rules_starts_with(form, "let*") ? inner : at.locals;
    }
    at.locals = inner;
    return compile(in, pairs->next, at, parts);
}

static bool refuse_impure(lisp *in, rules_form *form, place at, rules_expression *made) {
    (void)at;
    (void)made;
    return wt_rules_blame(in->compiler, form->first, "unsupported-lisp",
                          "this Lisp has no '%s': a function only computes its answer, with if, "
                          "cond, let and calls, which may be to itself",
                          form->first->text);
}

typedef bool special_fn(lisp *in, rules_form *form, place at, rules_expression *made);

static special_fn *find_special(const char *name) {
    static const struct {
        const char *name;
        special_fn *compile;
    } specials[] = {
        {"quote", compile_quote},    {"if", compile_if},         {"cond", compile_cond},
        {"and", compile_connective}, {"or", compile_connective}, {"let", compile_let},
        {"let*", compile_let},       {"setq", refuse_impure},    {"setf", refuse_impure},
        {"loop", refuse_impure},     {"dolist", refuse_impure},  {"dotimes", refuse_impure},
        {"progn", refuse_impure},    {"lambda", refuse_impure},  {"format", refuse_impure},
        {"when", refuse_impure},     {"unless", refuse_impure},  {"defun", refuse_impure},
    };
    for (size_t i = 0; i < WT_COUNT(specials); i++) {
        if (strcmp(name, specials[i].name) == 0) {
            return specials[i].compile;
        }
    }
    return NULL;
}

static const rules_builtin *find_builtin(const char *name) {
    const rules_builtin *const tables[] = {wt_rules_number_builtins, wt_rules_data_builtins};
    for (size_t i = 0; i < WT_COUNT(tables); i++) {
        for (const rules_builtin *builtin = tables[i]; builtin->name; builtin++) {
            if (strcmp(name, builtin->name) == 0) {
                return builtin;
            }
        }
    }
    return NULL;
}

bool wt_rules_is_lisp_word(const char *name) {
    return find_special(name) || find_builtin(name);
}

static const wt_site *make_site(lisp *in, rules_form *name) {
    rules_compiler *compiler = in->compiler;
    const wt_primitive *target = wt_rules_find_query(compiler, name, in->rule != NULL);
    wt_site *site = target ? WT_NEW(compiler->region, wt_site, 1) : NULL;
    if (site) {
        const wits_word *word = &target->word;
        wt_bind_site(
            compiler->loader, site, target,
            wt_add_node(compiler->loader, in->node, "sense", word->name, word->name, name->span));
    }
    return site;
}

// Sets the kind and what is called, and checks the count of arguments.
static bool find_callee(lisp *in, rules_form *name, const char *advice, rules_expression *made) {
    rules_compiler *compiler = in->compiler;
    uint32_t parameter = wt_rules_find_parameter(compiler, name->text);
    if ((made->as.function = wt_rules_find_function(compiler, name->text))) {
        uint32_t arity = made->as.function->arity;
        made->kind = RULES_CALL;
        return wt_rules_check_count(compiler, name, made->count, arity, arity, advice);
    }
    if ((made->as.builtin = find_builtin(name->text))) {
        made->kind = RULES_BUILTIN;
        return wt_rules_check_count(compiler, name, made->count, made->as.builtin->least,
                                    made->as.builtin->most, advice);
    }
    if (parameter != WITS_NONE) {
        made->kind = RULES_PARAMETER;
        made->slot = parameter;
        return wt_rules_check_count(compiler, name, made->count, 0, 0, advice);
    }
    made->kind = RULES_HOST;
    name->call = made->as.site = name->call ? name->call : make_site(in, name);
    if (in->rule && made->as.site) {
        in->rule->asks_host = true;
    }
    compiler->functions_ask_host |= !in->rule;
    return made->as.site && wt_rules_check_word_count(compiler, name, &made->as.site->target->word,
                                                      made->count, advice);
}

// The arguments are the `count` forms after `name`.
static bool compile_call(lisp *in, rules_form *name, uint32_t count, const char *advice, place at,
                         rules_expression *made) {
    if (name->kind != RULES_FORM_SYMBOL) {
        return wt_rules_blame(in->compiler, name, "invalid-name",
                              "expected the name of a function here; a list of data needs a ' "
                              "before it");
    }
    rules_expression *args = make_parts(in, RULES_CALL, count, made);
    made->slot = at.top;
    bool ok = args && has_room(in, name, at.top + count) && find_callee(in, name, advice, made);
    rules_form *arg = name->next;
    for (uint32_t i = 0; ok && i < count; i++, arg = arg->next, at.top++) {
        ok = compile(in, arg, at, &args[i]);
        if (ok && made->kind == RULES_HOST && args[i].kind == RULES_LITERAL) {
            ok = wt_rules_check_constant(in->compiler, arg, &made->as.site->target->word, i,
                                         rules_host_value(args[i].as.literal));
        }
    }
    return ok;
}

// In a rule a name stands for itself, as it does in a pattern.
static bool compile_symbol(lisp *in, rules_form *form, place at, rules_expression *made) {
    static const wt_cell truth[] = {WT_CELL(WT_BOOLEAN, 1, 1)};
    wt_speller speller = wt_speller_make(form->text, strlen(form->text));
    for (const local *known = at.locals; known; known = known->outer) {
        if (strcmp(known->name, form->text) == 0) {
            *made = (rules_expression){.kind = RULES_LOCAL, .slot = known->slot};
            return true;
        }
        wt_speller_offer(&speller, known->name);
    }
    if (rules_is_symbol(form, "t")) {
        return make_literal(truth, made);
    }
    if (rules_is_symbol(form, "pi")) {
        *made = (rules_expression){.kind = RULES_LITERAL, .as.literal.number = WT_PI};
        return true;
    }
    wt_term constant = wt_rules_constant(in->compiler, form);
    if (constant && !in->rule && wt_is(constant, WT_ATOM)) {
        return wt_rules_blame(in->compiler, form, "unbound-variable", "'%s' has no value here%s",
                              form->text,
                              speller.best ? wt_speller_hint(&speller)
                                           : "; to mean the name itself, put a ' before it");
    }
    return make_literal(constant, made);
}

static bool compile(lisp *in, rules_form *form, place at, rules_expression *made) {
    made->node = in->node;
    at.depth++;
    in->height = WT_MAX(in->height, at.depth);
    if (form->kind == RULES_FORM_SYMBOL) {
        return compile_symbol(in, form, at, made);
    }
    if (form->kind == RULES_FORM_VARIABLE || form->kind == RULES_FORM_WILDCARD) {
        made->kind = RULES_VARIABLE;
        return in->rule ? (made->slot = wt_rules_bound_slot(in->rule, form)) != WITS_NONE
                        : wt_rules_blame(in->compiler, form, "unbound-variable",
                                         "%s belongs in a rule; a function's names have no ?",
                                         form->text);
    }
    if (!form->first) {
        return make_literal(wt_rules_constant(in->compiler, form), made);
    }
    special_fn *special = find_special(form->first->text);
    return special ? special(in, form, at, made)
                   : compile_call(in, form->first, form->count - 1, "", at, made);
}

bool wt_rules_compile_func(rules_scope *scope, rules_form *form, rules_expression *made) {
    lisp in = {scope->compiler, scope, form->node, 0};
    if (form->count < 3) {
        return wt_rules_blame(scope->compiler, form, "rule-syntax",
                              "expected (func NAME ARGUMENT... RESULT), where the result is a "
                              "?variable or the answer that is wanted, such as true");
    }
    rules_form *name = form->first->next;
    if (find_special(name->text)) {
        return wt_rules_blame(scope->compiler, name, "unknown-function",
                              "'%s' is no function; use it in a defun, or in (test ...)",
                              name->text);
    }
    made->node = form->node;
    return compile_call(&in, name, form->count - 3, "; the last item of a func is its result",
                        (place){0}, made);
}

bool wt_rules_compile_test(rules_scope *scope, rules_form *form, rules_expression *made) {
    lisp in = {scope->compiler, scope, form->node, 0};
    if (form->count != 2 || form->first->next->kind == RULES_FORM_SYMBOL) {
        return wt_rules_blame(scope->compiler, form, "rule-syntax",
                              "'test' takes one call in brackets, as in (test (< ?health 30))");
    }
    return compile(&in, form->first->next, (place){0}, made);
}

void wt_rules_compile_body(rules_compiler *compiler, const rules_definition *definition) {
    rules_function *function = definition->function;
    lisp in = {compiler, NULL, function->node, 0};
    rules_form *parameters = definition->form->first->next->next;
    local *names = WT_NEW(compiler->scratch, local, parameters->count + 1);
    rules_expression *body = WT_NEW(compiler->region, rules_expression, 1);
    place at = {0};
    if (!names || !body || !has_room(&in, parameters, parameters->count)) {
        return;
    }
    for (rules_form *name = parameters->first; name; name = name->next) {
        if (!check_local_name(&in, name)) {
            return;
        }
        *names = (local){name->text, at.top++, at.locals};
        at.locals = names++;
    }
    rules_form *result = parameters->next;
    bool is_documented = result->kind == RULES_FORM_STRING && result->next;
    result = is_documented ? result->next : result;
    if (result->next) {
        wt_rules_blame(compiler, result->next, "lisp-syntax",
                       "a function is one expression, and this is a second; is there a ')' too "
                       "many before it?");
    } else if (compile(&in, result, at, body)) {
        function->body = body;
        function->height = in.height;
    }
}
