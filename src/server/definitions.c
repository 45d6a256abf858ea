#include "server/definitions.h"

typedef enum lisp_shape {
    NAMED,       // (defun NAME ...)
    LISTS_FORMS, // (:predicates (NAME ...) (NAME ...))
    LISTS_WORDS, // (:types NAME NAME - parent)
    CONCLUDES    // (=> condition (NAME ...) (NAME ...))
} lisp_shape;

typedef struct lisp_form {
    const char *head;
    const char *kind;
    lisp_shape shape;
} lisp_form;

static const lisp_form lisp_forms[] = {
    {"C", "competence", NAMED},
    {"AP", "pattern", NAMED},
    {"AD", "adopt", NAMED},
    {"defun", "function", NAMED},
    {"rule", "rule", NAMED},
    {":action", "action", NAMED},
    {":goal", "goal", NAMED},
    {"domain", "domain", NAMED},
    {":predicates", "predicate", LISTS_FORMS},
    {":functions", "function", LISTS_FORMS},
    {":facts", "fact", LISTS_FORMS},
    {"facts", "fact", LISTS_FORMS},
    {":types", "type", LISTS_WORDS},
    {":constants", "object", LISTS_WORDS},
    {":objects", "object", LISTS_WORDS},
};

static const lisp_form rule_form = {"=>", "fact", CONCLUDES};

static wt_token peek(wt_tokens tokens) {
    return wt_tokens_next(&tokens);
}

static void define(wt_definition_sink sink, wt_token name, const char *kind) {
    if (name.kind == WT_TOKEN_WORD) {
        sink.define(sink.context, name.span, kind);
    }
}

// `tokens` stands after the form's head.
static void define_members(wt_tokens tokens, const lisp_form *form, wt_definition_sink sink) {
    uint32_t depth = 0;
    uint32_t forms = 0;
    wt_token last = {0};
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind; last = token) {
        if (wt_token_is(&tokens, token, ")")) {
            if (depth-- == 0) {
                return;
            }
        } else if (wt_token_is(&tokens, token, "(")) {
            bool is_member = depth++ == 0 && (form->shape != CONCLUDES || forms++ > 0);
            wt_token name = peek(tokens);
            if (is_member && !wt_token_is(&tokens, name, "upload-cmd") &&
                !wt_token_is(&tokens, name, "print")) {
                define(sink, name, form->kind);
            }
        } else if (depth == 0 && form->shape == LISTS_WORDS && !wt_token_is(&tokens, last, "-")) {
            define(sink, token, form->kind);
        }
    }
}

static void read_form(wt_tokens tokens, wt_definition_sink sink) {
    wt_token head = wt_tokens_next(&tokens);
    if (strncmp(tokens.source->text + head.span.begin, rule_form.head, 2) == 0) {
        tokens.at = head.span.begin + 2;
        define_members(tokens, &rule_form, sink);
        return;
    }
    for (const lisp_form *form = lisp_forms; form < lisp_forms + WT_COUNT(lisp_forms); form++) {
        if (wt_token_is(&tokens, head, form->head) && form->shape == NAMED) {
            define(sink, peek(tokens), form->kind);
        } else if (wt_token_is(&tokens, head, form->head)) {
            define_members(tokens, form, sink);
        }
    }
}

static void read_lisp(wt_tokens tokens, wt_definition_sink sink) {
    bool is_in_vars = false;
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind;) {
        if (wt_token_is(&tokens, token, "(")) {
            read_form(tokens, sink);
        } else if (wt_token_is(&tokens, token, "vars") || wt_token_is(&tokens, token, ")")) {
            is_in_vars = token.kind == WT_TOKEN_WORD;
        } else if (is_in_vars && tokens.source->text[token.span.begin] == '$') {
            define(sink, token, "parameter");
        }
    }
}

wits_span wt_find_named_form(wt_tokens tokens, const char *head) {
    wt_token last = {0};
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind; last = token) {
        if (wt_token_is(&tokens, last, "(") && wt_token_is(&tokens, token, head)) {
            wt_token name = peek(tokens);
            return name.kind == WT_TOKEN_WORD ? name.span : (wits_span){0};
        }
    }
    return (wits_span){0};
}

// A clause's first word is what it defines, unless that is a label, an initial goal or a directive.
static void read_agentspeak(wt_tokens tokens, wt_definition_sink sink) {
    const char *kind = "belief"; // NULL once the clause has had its name.
    bool is_directive = false;
    int depth = 0;
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind;) {
        int sign = token.kind == WT_TOKEN_SIGN ? tokens.source->text[token.span.begin] : 0;
        is_directive |= sign == '{' && kind && depth == 0;
        depth += (sign == '{' || sign == '[') - (sign == '}' || sign == ']');
        if (depth <= 0 && (sign == '.' || (sign == '}' && is_directive))) {
            kind = "belief";
            is_directive = false;
            depth = 0;
        } else if (!kind || depth > 0) {
            continue;
        } else if (sign == '@') {
            wt_tokens_next(&tokens);
        } else if (sign == '+' || sign == '-' || sign == '^') {
            kind = "plan";
        } else if (sign == '!' && strcmp(kind, "plan") != 0) {
            kind = NULL;
        } else if (token.kind == WT_TOKEN_WORD) {
            define(sink, token, kind);
            kind = NULL;
        }
    }
}

static void read_xml(wt_tokens tokens, wt_definition_sink sink) {
    const char *kind = "state";
    wt_token last = {0};
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind; last = token) {
        if (wt_token_is(&tokens, last, "<")) {
            kind = wt_token_is(&tokens, token, "data")     ? "data"
                   : wt_token_is(&tokens, token, "send")   ? "send"
                   : wt_token_is(&tokens, token, "invoke") ? "invoke"
                                                           : "state";
        } else if (wt_token_is(&tokens, last, "id") && wt_token_is(&tokens, token, "=")) {
            wt_token name = peek(tokens);
            if (name.kind == WT_TOKEN_STRING) {
                sink.define(sink.context, name.span, kind);
            }
        }
    }
}

// A state need not be declared, so the next best places are its description and its first arrow.
typedef enum mention {
    DECLARED,
    DESCRIBED,
    JOINED
} mention;

static void read_diagram_line(wt_tokens tokens, mention wanted, wt_definition_sink sink) {
    wt_token first = wt_tokens_next(&tokens);
    wt_token second = wt_tokens_next(&tokens);
    if (wanted == DECLARED && wt_token_is(&tokens, first, "state")) {
        bool is_titled = second.kind == WT_TOKEN_STRING;
        if (is_titled) {
            wt_tokens_next(&tokens);
        }
        define(sink, is_titled ? peek(tokens) : second, "state");
    } else if (wanted == DESCRIBED && wt_token_is(&tokens, second, ":")) {
        define(sink, first, "state");
    } else if (wanted == JOINED) {
        const char *text = tokens.source->text;
        uint32_t end = first.span.begin + (uint32_t)strcspn(text + first.span.begin, ":\n");
        for (tokens.at = first.span.begin; tokens.at + 1 < end; tokens.at++) {
            if (text[tokens.at] == '-' && text[tokens.at + 1] == '>') {
                tokens.at += 2;
                wt_token target = peek(tokens);
                define(sink, first, "state");
                define(sink, target.span.end <= end ? target : (wt_token){0}, "state");
            }
        }
    }
}

static void read_diagram(wt_tokens tokens, wt_definition_sink sink) {
    for (mention wanted = DECLARED; wanted <= JOINED; wanted++) {
        wt_tokens lines = tokens;
        for (wt_token first; (first = peek(lines)).kind;) {
            read_diagram_line(lines, wanted, sink);
            lines.at =
                first.span.end + (uint32_t)strcspn(lines.source->text + first.span.end, "\n");
        }
    }
    read_lisp(tokens, sink);
}

void wt_find_definitions(wt_tokens tokens, wt_definition_sink sink) {
    static void (*const readers[])(wt_tokens,
                                   wt_definition_sink) = {[WT_FAMILY_LISP] = read_lisp,
                                                          [WT_FAMILY_AGENTSPEAK] = read_agentspeak,
                                                          [WT_FAMILY_XML] = read_xml,
                                                          [WT_FAMILY_DIAGRAM] = read_diagram,
                                                          [WT_FAMILY_LINES] = NULL};
    if (readers[tokens.syntax->family]) {
        readers[tokens.syntax->family](tokens, sink);
    }
}
