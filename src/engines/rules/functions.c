// What a `func` can name besides the host's words: defuns, with their files, and parameters.
#include "engines/rules/compiler.h"

const rules_function *wt_rules_find_function(const rules_compiler *compiler, const char *name) {
    uint32_t index = wt_names_find(&compiler->function_names, name, strlen(name));
    return index == WITS_NONE ? NULL : compiler->definitions.items[index].function;
}

static bool is_free_name(rules_compiler *compiler, rules_form *name) {
    if (name->kind != RULES_FORM_SYMBOL) {
        return wt_rules_blame(compiler, name, "invalid-name",
                              "expected a plain name here, such as too-close?");
    }
    bool is_taken = wt_rules_is_lisp_word(name->text) ||
                    wt_rules_find_function(compiler, name->text) ||
                    wt_rules_find_parameter(compiler, name->text) != WITS_NONE;
    return !is_taken ||
           wt_rules_blame(compiler, name, "repeated-name",
                          "there is already a function or a parameter called '%s'; choose another "
                          "name",
                          name->text);
}

void wt_rules_declare_function(rules_compiler *compiler, rules_form *form) {
    rules_form *name = form->first->next;
    if (form->count < 4 || name->next->kind != RULES_FORM_LIST) {
        wt_rules_blame(compiler, form, "lisp-syntax",
                       "expected (defun NAME (PARAMETER...) RESULT)");
        return;
    }
    rules_function *function = WT_NEW(compiler->region, rules_function, 1);
    const char *kept = wt_region_string(compiler->region, name->text);
    if (!function || !kept || !is_free_name(compiler, name)) {
        return;
    }
    wt_loader *loader = compiler->loader;
    *function = (rules_function){
        .name = kept,
        .arity = name->next->count,
        .node = wt_add_node(loader, WITS_NONE, "function", kept, kept, form->span)};
    wt_add_editable(loader, function->node, "text", form->span);
    rules_definition definition = {function, form, loader->file};
    rules_kept(compiler, WT_PUSH(compiler->allocator, &compiler->definitions, definition) &&
                             wt_names_put(&compiler->function_names, compiler->allocator, kept,
                                          strlen(kept), compiler->definitions.count - 1));
}

static void turn_to_file(wt_loader *loader, uint32_t file) {
    loader->file = file;
    loader->reporter.source = loader->brain->sources.items[file];
}

static void declare_all(rules_compiler *compiler) {
    rules_form *file = wt_rules_read_file(compiler->reporter, compiler->scratch);
    for (rules_form *form = file ? file->first : NULL; form; form = form->next) {
        if (rules_starts_with(form, "defun")) {
            wt_rules_declare_function(compiler, form);
        } else if (!rules_starts_with(form, "in-package")) {
            wt_rules_blame(compiler, form, "lisp-syntax",
                           "a file of functions holds only (defun NAME (PARAMETER...) RESULT)");
        }
    }
}

static bool is_same_file(const char *read, const char *wanted) {
    const char *extension = wt_path_extension(wanted);
    size_t stem = (size_t)(extension - wanted);
    return strncmp(read, wanted, stem) == 0 &&
           wt_text_is_any_case(read + stem, strlen(read + stem), extension);
}

static wits_status read_functions(rules_compiler *compiler, wt_buffer *path) {
    wt_loader *loader = compiler->loader;
    const wits_brain *brain = loader->brain;
    for (uint32_t file = 1; file < brain->files.count; file++) {
        if (is_same_file(brain->files.items[file].path, wt_buffer_text(path))) {
            return WITS_OK;
        }
    }
    wt_source *source = WT_NEW(compiler->region, wt_source, 1);
    wits_status status = source
                             ? wt_source_read_named(source, compiler->region,
                                                    &brain->runtime->files, path, loader->def.log)
                             : WITS_ERROR_MEMORY;
    if (rules_kept(compiler, status != WITS_ERROR_MEMORY) && status == WITS_OK &&
        wt_add_source(loader, source)) {
        turn_to_file(loader, brain->files.count - 1);
        declare_all(compiler);
        turn_to_file(loader, 0);
    }
    return status;
}

// It frees `path`. A file that is not named anywhere may be missing.
static void load_file(rules_compiler *compiler, wt_buffer *path, const wits_span *named_at) {
    const char *text = wt_buffer_text(path);
    wits_status status =
        rules_kept(compiler, !path->failed) ? read_functions(compiler, path) : WITS_ERROR_MEMORY;
    bool is_optional = !named_at && status != WITS_ERROR_INPUT;
    if (status != WITS_OK && status != WITS_ERROR_MEMORY && !is_optional) {
        wt_error(compiler->reporter, named_at ? *named_at : (wits_span){0, 0}, "functions-not-read",
                 status == WITS_ERROR_NOT_FOUND
                     ? "there is no file '%s'; its name counts from this brain's folder"
                     : "the functions in '%s' could not be read",
                 text);
    }
    wt_buffer_free(path);
}

void wt_rules_load_functions(rules_compiler *compiler, const char *name, wits_span span) {
    wt_buffer path = wt_buffer_make(compiler->allocator);
    wt_buffer_path_beside(&path, compiler->reporter->source->path, name);
    load_file(compiler, &path, &span);
}

void wt_rules_finish_functions(rules_compiler *compiler) {
    const char *own = compiler->reporter->source->path;
    wt_buffer path = wt_buffer_make(compiler->allocator);
    wt_buffer_printf(&path, "%.*s.lisp", (int)(wt_path_extension(own) - own), own);
    wt_buffer_tidy_path(&path);
    load_file(compiler, &path, NULL);
    rules_function **tail = &compiler->program->functions;
    for (uint32_t i = 0; i < compiler->definitions.count; i++) {
        const rules_definition *definition = &compiler->definitions.items[i];
        turn_to_file(compiler->loader, definition->file);
        wt_rules_compile_body(compiler, definition);
        *tail = definition->function;
        tail = &definition->function->next;
    }
    turn_to_file(compiler->loader, 0);
}

uint32_t wt_rules_find_parameter(const rules_compiler *compiler, const char *name) {
    for (uint32_t i = 0; i < compiler->parameters.count; i++) {
        if (strcmp(compiler->parameters.items[i].name, name) == 0) {
            return i;
        }
    }
    return WITS_NONE;
}

void wt_rules_declare_parameter(rules_compiler *compiler, rules_form *name, rules_form *fallback) {
    if (compiler->parameters.count == WITS_MAX_ARGS) {
        wt_rules_blame(compiler, name, "too-many-parameters", "a brain has at most %d parameters",
                       WITS_MAX_ARGS);
        return;
    }
    if (!fallback || fallback->kind == RULES_FORM_LIST || fallback->next) {
        wt_rules_blame(compiler, name, "parameter-syntax",
                       "a parameter needs one default value: a number, a name or a text");
        return;
    }
    wt_term value = is_free_name(compiler, name) ? wt_rules_constant(compiler, fallback) : NULL;
    wits_parameter parameter = {.name = wt_region_string(compiler->region, name->text),
                                .description = "",
                                .optional = true};
    if (value && parameter.name) {
        parameter.fallback = wt_value_of(value);
        rules_kept(compiler, WT_PUSH(compiler->allocator, &compiler->parameters, parameter));
    }
}
