// What the names in a chart's code mean: variables, or the host's senses and actions.
#include "engines/chart/compiler.h"

static uint32_t find_variable(const wt_chart_compiler *compiler, wt_chart_token name) {
    return wt_names_find(&compiler->variable_names, name.text, name.length);
}

static bool is_free_name(wt_chart_token token) {
    return token.kind == WT_TOKEN_NAME && !wt_chart_is_keyword(token) &&
           !wt_chart_is_predefined(token);
}

static void declare(wt_chart_compiler *compiler, wt_chart_token name) {
    if (find_variable(compiler, name) != WITS_NONE) {
        return;
    }
    const char *kept = wt_region_text(compiler->region, name.text, name.length);
    wt_chart_got(compiler, kept && WT_PUSH(compiler->allocator, &compiler->variables, kept) &&
                               wt_names_put(&compiler->variable_names, compiler->allocator, kept,
                                            name.length, compiler->variables.count - 1));
}

const wt_chart_code *wt_chart_declare_location(wt_chart_compiler *compiler, uint32_t node,
                                               wt_chart_text name) {
    wt_chart_code *code = wt_chart_add_code(compiler, node, WT_CHART_LOCATION, name);
    if (!code) {
        return NULL;
    }
    wt_chart_token token = wt_chart_first_token(name.text);
    if (is_free_name(token) && wt_chart_token_after(token).kind == WT_TOKEN_END) {
        declare(compiler, token);
    } else {
        code->problem = "this cannot be the name of a variable";
        wt_chart_complain(
            compiler, name.span, "bad-name",
            "'%s' cannot be the name of a variable; use letters, digits and _, and no "
            "word that ECMAScript has",
            name.text);
    }
    return code;
}

// A sense may also be one of the host's functions.
static const wt_primitive *find_word(const wt_chart_compiler *compiler, wits_word_kind kind,
                                     wt_chart_token name) {
    const wits_vocabulary *vocabulary = compiler->loader ? compiler->loader->def.vocabulary : NULL;
    const wt_primitive *found = wt_vocabulary_find_text(vocabulary, kind, name.text, name.length);
    return found || kind == WITS_WORD_ACTION
               ? found
               : wt_vocabulary_find_text(vocabulary, WITS_WORD_FUNCTION, name.text, name.length);
}

bool wt_chart_is_sense(const wt_chart_compiler *compiler, wt_chart_token name) {
    return find_word(compiler, WITS_WORD_SENSE, name) != NULL;
}

void wt_chart_declare_assigned(wt_chart_compiler *compiler, const wt_chart_code *code) {
    if (code->form == WT_CHART_LOCATION || code->form == WT_CHART_JSON) {
        return;
    }
    wt_chart_token before = {.text = ""};
    bool in_parameters = false;
    uint32_t depth = 0;
    uint32_t var_depth = WITS_NONE; // Of the `var` statement that is being read.
    for (wt_chart_token at = wt_chart_first_token(code->source.text), next; at.kind != WT_TOKEN_END;
         before = at, at = next) {
        next = wt_chart_token_after(at);
        depth += wt_chart_token_is_among(at, "( [ {");
        depth -= depth && wt_chart_token_is_among(at, ") ] }");
        in_parameters = wt_chart_token_is_among(at, "function catch") ||
                        (in_parameters && !wt_chart_token_is(at, ")"));
        if (wt_chart_token_is_among(at, "var const") ||
            (wt_chart_token_is(at, ";") && depth == var_depth) || depth + 1 == var_depth) {
            var_depth = at.kind == WT_TOKEN_NAME ? depth : WITS_NONE;
        }
        if (!is_free_name(at) || wt_chart_token_is(before, ".")) {
            continue;
        }
        bool is_declared =
            in_parameters || (depth == var_depth && wt_chart_token_is_among(before, "var const ,"));
        // Assigning does not hide a sense: that is reported as the mistake that it is.
        if (is_declared ||
            (wt_chart_token_is(next, "=") && !find_word(compiler, WITS_WORD_SENSE, at))) {
            declare(compiler, at);
        }
    }
}

bool wt_chart_is_action_statement(const wt_chart_compiler *compiler, wt_chart_token name) {
    if (!is_free_name(name) || find_variable(compiler, name) != WITS_NONE) {
        return false;
    }
    wt_chart_token next = wt_chart_token_after(name);
    next = wt_chart_token_is(next, "(") ? wt_chart_token_after_brackets(next) : next;
    bool stands_alone = next.kind == WT_TOKEN_END || wt_chart_token_is_among(next, "; }") ||
                        (next.starts_line && next.kind == WT_TOKEN_NAME);
    return stands_alone && (find_word(compiler, WITS_WORD_ACTION, name) ||
                            !find_word(compiler, WITS_WORD_SENSE, name));
}

// Every use of a sense comes here, so in a huge chart the suggestions stop at some point.
static void offer_variables(wt_chart_compiler *compiler, wt_speller *speller) {
    enum {
        MOST_OFFERS = 1 << 19
    };
    for (uint32_t i = 0; i < compiler->variables.count && compiler->variables_offered < MOST_OFFERS;
         i++) {
        wt_speller_offer(speller, compiler->variables.items[i]);
        compiler->variables_offered++;
    }
}

// Plain SCXML may count on the error that an unknown name raises, so the resolver is asked, and the
// load fails, only where the name `insists`: in a strict chart, and in a call that is no script.
static const wt_primitive *resolve(wt_chart_compiler *compiler, wits_word_kind kind,
                                   const char *name, wits_span span, bool insists) {
    wt_loader *loader = compiler->loader;
    wt_speller speller = wt_speller_make(name, strlen(name));
    if (kind != WITS_WORD_ACTION) {
        offer_variables(compiler, &speller);
    }
    if (loader && !loader->def.vocabulary && loader->def.lint && speller.best) {
        wt_warning(compiler->reporter, span, "unknown-name",
                   "'%s' is not among the data, so it must be a sense%s", name,
                   wt_speller_hint(&speller));
    }
    if (!loader || (loader->def.vocabulary && !insists)) {
        if (loader && wt_would_show(compiler->reporter, WITS_WARNING)) {
            wt_vocabulary_suggest(loader->def.vocabulary, kind, &speller);
        }
        wt_report(compiler->reporter, insists ? WITS_ERROR : WITS_WARNING, span, "unknown-name",
                  "'%s' is neither data nor %s%s", name,
                  kind == WITS_WORD_ACTION ? "an action" : "a sense", wt_speller_hint(&speller));
        return NULL;
    }
    uint32_t errors = loader->reporter.errors;
    const wt_primitive *target = wt_resolve_missing(loader, kind, name, span);
    if (!target && errors == loader->reporter.errors && !wt_chart_exhausted(compiler) &&
        !wt_chart_explain_unknown(compiler, kind, name, span)) {
        wt_report_unknown(loader, kind, name, span, &speller);
    }
    return target;
}

typedef struct naming {
    wt_chart_text text;
    wt_chart_token name;
    wits_word_kind kind;
    bool insists;
    const char *node_kind;
    uint32_t parent;
    wits_span span; // Of the node, if it is more than the name.
} naming;

static wt_chart_call *make_call(wt_chart_compiler *compiler, naming of) {
    wt_chart_call *call = WT_NEW(compiler->region, wt_chart_call, 1);
    const char *name = wt_region_text(compiler->region, of.name.text, of.name.length);
    if (!call || !name) {
        return NULL;
    }
    wits_span span = wt_chart_span_of(compiler, of.text, of.name.text, of.name.length);
    const wt_primitive *target = find_word(compiler, of.kind, of.name);
    target = target ? target : resolve(compiler, of.kind, name, span, of.insists);
    if (!target) {
        return NULL;
    }
    bool is_whole = of.span.end > 0;
    uint32_t node = wt_chart_add_node(compiler, of.parent, of.node_kind, name,
                                      is_whole ? of.text.text : name, is_whole ? of.span : span);
    if (wt_chart_exhausted(compiler)) {
        return NULL;
    }
    wt_bind_site(compiler->loader, &call->site, target, node);
    call->program = compiler->program;
    call->name = name;
    call->activity = WITS_NONE;
    call->has_brackets = wt_chart_token_is(wt_chart_token_after(of.name), "(");
    return call;
}

uint32_t wt_chart_link_word(wt_chart_compiler *compiler, const wt_chart_code *code,
                            wt_chart_token name, wits_word_kind kind) {
    const wt_chart_call *call = make_call(compiler, (naming){.text = code->source,
                                                             .name = name,
                                                             .kind = kind,
                                                             .insists = compiler->model->is_strict,
                                                             .node_kind = wt_word_kind_text(kind),
                                                             .parent = code->node});
    return call && wt_chart_got(compiler, WT_PUSH(compiler->allocator, &compiler->calls, call))
               ? compiler->calls.count - 1
               : WITS_NONE;
}

static void link_global(wt_chart_compiler *compiler, wt_names *linked, const wt_chart_code *code,
                        wt_chart_token name, bool starts_statement) {
    uint32_t number = wt_names_find(linked, name.text, name.length);
    if (number == WITS_NONE) {
        bool is_action = (starts_statement && wt_chart_is_action_statement(compiler, name)) ||
                         (find_word(compiler, WITS_WORD_ACTION, name) &&
                          !find_word(compiler, WITS_WORD_SENSE, name));
        number = wt_chart_link_word(compiler, code, name,
                                    is_action ? WITS_WORD_ACTION : WITS_WORD_SENSE);
        wt_chart_got(compiler, wt_names_put(linked, compiler->allocator, name.text, name.length,
                                            WT_MIN(number, WITS_NONE - 1)));
    } else if (number < compiler->calls.count &&
               compiler->calls.items[number]->has_brackets !=
                   wt_chart_token_is(wt_chart_token_after(name), "(")) {
        wt_error(
            compiler->reporter, wt_chart_span_of(compiler, code->source, name.text, name.length),
            "mixed-brackets",
            "a chart that runs on Duktape must write '%s' with brackets everywhere, or nowhere",
            compiler->calls.items[number]->name);
    }
}

void wt_chart_link_globals(wt_chart_compiler *compiler) {
    wt_names linked = {0};
    bool functions_look_outside = false;
    for (wt_chart_code *code = compiler->first_code; code; code = code->next) {
        if (code->problem || code->form == WT_CHART_JSON || code->form == WT_CHART_LOCATION) {
            continue;
        }
        wt_chart_token before = {.text = ";", .length = 1};
        bool has_function = false;
        for (wt_chart_token at = wt_chart_first_token(code->source.text); at.kind != WT_TOKEN_END;
             before = at, at = wt_chart_token_after(at)) {
            bool is_label = wt_chart_token_is_among(before, "break continue") ||
                            (wt_chart_token_is_among(before, "{ , ; }") &&
                             wt_chart_token_is(wt_chart_token_after(at), ":"));
            has_function |= wt_chart_token_is(at, "function");
            code->is_volatile |= wt_chart_token_is_among(at, "Date random");
            if (is_free_name(at) && !is_label && !wt_chart_token_is(before, ".") &&
                find_variable(compiler, at) == WITS_NONE) {
                code->is_volatile = true;
                link_global(
                    compiler, &linked, code, at,
                    code->form == WT_CHART_STATEMENTS &&
                        (at.starts_line || wt_chart_token_is_among(before, "; { } ) else")));
            }
        }
        functions_look_outside |= has_function && code->is_volatile;
    }
    for (wt_chart_code *code = compiler->first_code; functions_look_outside && code;
         code = code->next) {
        code->is_volatile |= strchr(code->source.text, '(') != NULL;
    }
    wt_names_free(&linked, compiler->allocator);
}

wt_chart_call *wt_chart_compile_bare_call(wt_chart_compiler *compiler, uint32_t parent,
                                          const char *kind, wt_chart_text text, size_t length,
                                          wits_span span) {
    wt_chart_token name = {.kind = WT_TOKEN_NAME, .text = text.text, .length = (uint32_t)length};
    return make_call(compiler, (naming){text, name, WITS_WORD_ACTION, true, kind, parent, span});
}

wt_chart_call *wt_chart_compile_call(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                                     wt_chart_text text, wits_span span) {
    // An action's name may hold what no variable's could, as in "go-home" and "bot.Jump".
    wt_chart_token name = {.kind = WT_TOKEN_NAME, .text = text.text + strspn(text.text, " \t\n")};
    name.length = (uint32_t)strcspn(name.text, " \t\n(;");
    wt_chart_token opening = wt_chart_token_after(name);
    bool has_brackets = wt_chart_token_is(opening, "(");
    wt_chart_token rest = has_brackets ? wt_chart_token_after_brackets(opening) : opening;
    const char *closing = has_brackets ? rest.text - 1 : NULL;
    while (closing && closing > opening.text && wt_is_blank(*closing)) {
        closing--;
    }
    rest = wt_chart_token_is(rest, ";") ? wt_chart_token_after(rest) : rest;
    if (!name.length || rest.kind != WT_TOKEN_END || (closing && *closing != ')')) {
        wt_error(compiler->reporter, text.span.end ? text.span : span, "bad-call",
                 "this should name one action, as in 'wander' or 'shoot(1)'");
        return NULL;
    }
    wt_chart_call *call =
        make_call(compiler, (naming){text, name, WITS_WORD_ACTION, true, kind, parent, span});
    if (!call) {
        return NULL;
    }
    const char *first = has_brackets ? opening.text + 1 : name.text;
    size_t length = closing ? (size_t)(closing - first) : 0;
    wt_chart_text arguments = {wt_region_text(compiler->region, first, length),
                               wt_chart_span_of(compiler, text, first, length)};
    wt_chart_code *code =
        wt_chart_add_code(compiler, call->site.node, WT_CHART_ARGUMENTS, arguments);
    if (code) {
        code->callee = call->site.target;
        call->arguments = length ? code : NULL;
    }
    wt_chart_add_editable(compiler, call->site.node, "action", text);
    return call;
}
