// Collects a chart's pieces of code, and chooses the path on which they all run.
#include "base/number.h"
#include "engines/chart/compiler.h"
#include "engines/chart/sandbox.h"

wt_term wt_chart_keep_text(wt_chart_compiler *compiler, wt_tag tag, const char *text,
                           size_t length) {
    if (!wt_chart_got(compiler, wt_text_cells(length) <= WT_LARGEST_FIELD)) {
        return NULL;
    }
    wt_cell *cells = WT_NEW(compiler->region, wt_cell, wt_text_cells(length));
    if (cells) {
        wt_write_text(cells, tag, text, length);
    }
    return cells;
}

wt_chart_code *wt_chart_add_code(wt_chart_compiler *compiler, uint32_t node, wt_chart_form form,
                                 wt_chart_text text) {
    wt_chart_code *code = text.text ? WT_NEW(compiler->region, wt_chart_code, 1) : NULL;
    if (!code) {
        return NULL;
    }
    *code = (wt_chart_code){.source = text, .form = form, .node = node};
    if (form == WT_CHART_CONSTANT) {
        code->constant = wt_chart_keep_text(compiler, WT_ATOM, text.text, strlen(text.text));
        return code;
    }
    code->number = compiler->last_code ? compiler->last_code->number + 1 : 0;
    *(compiler->last_code ? &compiler->last_code->next : &compiler->first_code) = code;
    compiler->last_code = code;
    return code;
}

const wt_chart_code *wt_chart_add_either(wt_chart_compiler *compiler, uint32_t node,
                                         const char *field, const wt_chart_either *either) {
    bool is_literal = either->literal.text != NULL;
    wt_chart_text text = is_literal ? either->literal : either->expression;
    wt_chart_add_editable(compiler, node, field, text);
    return wt_chart_add_code(compiler, node, is_literal ? WT_CHART_CONSTANT : WT_CHART_EXPRESSION,
                             text);
}

static bool is_json_scalar(const char *text) {
    wt_chart_token first = wt_chart_first_token(text);
    double number = 0;
    size_t length = strlen(text);
    if (first.length == length &&
        (*text == '"' ? first.kind == WT_TOKEN_STRING
                      : wt_chart_token_is_among(first, "true false null"))) {
        return true;
    }
    const char *digits = text + (*text == '-');
    return wt_is_digit(digits[0]) && !(digits[0] == '0' && wt_is_digit(digits[1])) &&
           wt_parse_number(text, length, &number) == length;
}

const wt_chart_code *wt_chart_add_content(wt_chart_compiler *compiler, uint32_t node,
                                          wt_chart_text text) {
    char *even = text.text ? WT_NEW(compiler->scratch, char, strlen(text.text) + 1) : NULL;
    if (!even) {
        return NULL;
    }
    size_t size = 0;
    const char *word = text.text;
    for (size_t length = 0; wt_chart_next_word(&word, &length); size += length) {
        if (size) {
            even[size++] = ' ';
        }
        memcpy(even + size, word, length);
    }
    if (is_json_scalar(even)) {
        return wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, text);
    }
    bool may_be_json = even[0] == '[' || even[0] == '{';
    wt_chart_code *code =
        wt_chart_add_code(compiler, node, may_be_json ? WT_CHART_JSON : WT_CHART_CONSTANT, text);
    const char *plain = even[0] == '<' ? text.text + strspn(text.text, " \t\n") : even;
    if (code) {
        code->constant = wt_chart_keep_text(compiler, WT_STRING, plain, strlen(plain));
    }
    return code;
}

void wt_chart_need_duktape(wt_chart_compiler *compiler, wits_span span, const char *format, ...) {
    if (compiler->obstacle.cause[0]) {
        return;
    }
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wt_copy_text(compiler->obstacle.cause, sizeof compiler->obstacle.cause, message);
    compiler->obstacle.span = span;
}

static const char *language_at(const wt_chart_model *model, uint32_t offset) {
    const wt_chart_foreign_code *code = model->foreign_code;
    while (code && (offset < code->span.begin || offset >= code->span.end)) {
        code = code->next;
    }
    return code ? code->language : NULL;
}

// Code that is no ECMAScript at all does not keep the rest off the native path.
static void weigh(wt_chart_compiler *compiler, wt_chart_checker *checker, wt_chart_code *code) {
    wt_chart_token obstacle = wt_chart_first_token(code->source.text);
    if (code->problem ||
        (code->form != WT_CHART_JSON && wt_chart_is_native(compiler, code, &obstacle))) {
        return;
    }
    wits_span span = wt_chart_span_of(compiler, code->source, obstacle.text, obstacle.length);
    char storage[256];
    wt_buffer reason = wt_buffer_in(storage, sizeof storage);
    const char *language = language_at(compiler->model, code->source.span.begin);
    if (language) {
        wt_buffer_printf(&reason,
                         "this is marked as %s, and cannot be run as ECMAScript: ", language);
    } else {
        wt_buffer_add_string(&reason, "this cannot be run as ECMAScript: ");
    }
    wits_status status =
        code->form == WT_CHART_JSON ? WITS_OK : wt_chart_check_syntax(checker, code, &reason);
    if (status == WITS_ERROR_INPUT) {
        wt_buffer_add_string(&reason, wt_chart_syntax_advice(obstacle, code->source.text));
        code->problem = wt_region_string(compiler->region, wt_buffer_text(&reason));
        wt_chart_complain(compiler, span, "bad-code", "%s", storage);
    } else if (wt_chart_got(compiler, status != WITS_ERROR_MEMORY)) {
        wt_chart_need_duktape(compiler, span, "the native path cannot compile the '%.*s' here",
                              (int)wt_utf8_whole_length(obstacle.text, WT_MIN(obstacle.length, 32)),
                              obstacle.text);
    }
}

static void report_path(wt_chart_compiler *compiler) {
    wt_loader *loader = compiler->loader;
    const char *cause = compiler->obstacle.cause;
    if (!loader || !cause[0]) {
        return;
    }
    loader->brain->graph.needs_duktape = true;
    if (!wt_chart_has_duktape()) {
        wt_error(compiler->reporter, compiler->obstacle.span, "needs-duktape",
                 "this chart needs full ECMAScript, because %s; but Wits was built without Duktape",
                 cause);
    } else if (!loader->def.allow_duktape) {
        wt_error(compiler->reporter, compiler->obstacle.span, "needs-duktape",
                 "this chart needs full ECMAScript, because %s; keep to the native subset, or have "
                 "the game set allow_duktape",
                 cause);
    } else if (loader->def.lint) {
        wt_note(
            compiler->reporter, compiler->obstacle.span, "needs-duktape",
            "this chart runs on Duktape, because %s; it is slower there, and cannot be saved or "
            "copied",
            cause);
    }
}

void wt_chart_compile_codes(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    program->declared_count = compiler->variables.count;
    for (const wt_chart_code *code = compiler->first_code; code; code = code->next) {
        wt_chart_declare_assigned(compiler, code);
    }
    program->variable_count = compiler->variables.count;
    wt_chart_checker checker = {.allocator = compiler->allocator};
    for (wt_chart_code *code = compiler->first_code; code && !wt_chart_exhausted(compiler);
         code = code->next) {
        weigh(compiler, &checker, code);
    }
    wt_chart_close_checker(&checker);
    program->reads_event = program->needs_duktape = compiler->obstacle.cause[0] != '\0';
    if (wt_chart_exhausted(compiler)) {
        return;
    }
    report_path(compiler);
    if (program->needs_duktape) {
        wt_chart_link_globals(compiler);
        return;
    }
    for (wt_chart_code *code = compiler->first_code; code; code = code->next) {
        if (!code->problem) {
            wt_chart_compile_native(compiler, code);
        }
    }
}
