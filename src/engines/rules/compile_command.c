// (upload-cmd NAME ARGS... :priority P :group G)
#include <stdio.h>

#include "engines/rules/compiler.h"

typedef struct upload {
    rules_form *name;
    rules_form *args[WITS_MAX_ARGS];
    uint32_t count;
    rules_form *priority;
    rules_form *group;
} upload;

static bool add_argument(rules_compiler *compiler, upload *read, rules_form *arg) {
    if (read->count == WITS_MAX_ARGS) {
        return wt_rules_blame(compiler, arg, "wrong-arity", "a command takes at most %d arguments",
                              WITS_MAX_ARGS);
    }
    read->args[read->count++] = arg;
    return true;
}

static bool read_option(rules_compiler *compiler, upload *read, rules_form *keyword) {
    rules_form *value = keyword->next;
    if (rules_is_symbol(keyword, ":priority") && value &&
        (value->kind == RULES_FORM_NUMBER || value->kind == RULES_FORM_VARIABLE)) {
        read->priority = value;
    } else if (rules_is_symbol(keyword, ":group") && value && value->kind == RULES_FORM_SYMBOL) {
        read->group = value;
    } else {
        return wt_rules_blame(compiler, keyword, "command-syntax",
                              "a command's options are :priority with a number or a variable, and "
                              ":group with a name");
    }
    return true;
}

static bool read_upload(rules_compiler *compiler, rules_form *form, upload *read) {
    *read = (upload){.name = form->first->next};
    if (!read->name || read->name->kind != RULES_FORM_SYMBOL) {
        wt_rules_blame(compiler, read->name ? read->name : form, "command-syntax",
                       "upload-cmd needs the name of an action, as in (upload-cmd strafe)");
        return false;
    }
    for (rules_form *item = read->name->next; item; item = item->next) {
        bool is_option = item->kind == RULES_FORM_SYMBOL && item->text[0] == ':';
        if (!(is_option ? read_option(compiler, read, item) : add_argument(compiler, read, item))) {
            return false;
        }
        item = is_option ? item->next : item;
    }
    return true;
}

static rules_form *find_named(const rules_forms *among, const char *name) {
    while (among && !rules_starts_with(among->form, name)) {
        among = among->next;
    }
    return among ? among->form : NULL;
}

static bool is_priority(const rules_form *form) {
    return form->kind == RULES_FORM_VARIABLE && strcmp(form->text, "?priority") == 0;
}

static bool wants_priority(const wits_word *word) {
    bool wants = word->variadic;
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        wants |= strcmp(word->parameters[i].name, "priority") == 0;
    }
    return wants;
}

// A command without arguments of its own takes those of the fact that is named like it.
static bool borrow_arguments(rules_compiler *compiler, upload *read, const rules_form *fact,
                             const wits_word *word) {
    for (rules_form *arg = fact->first->next; arg; arg = arg->next) {
        if (is_priority(arg) && !read->priority) {
            read->priority = arg;
        }
        if ((!is_priority(arg) || wants_priority(word)) && !add_argument(compiler, read, arg)) {
            return false;
        }
    }
    return true;
}

static bool join_group(rules_compiler *compiler, rules_command *command, rules_form *group) {
    const char *name = group ? group->text : command->site.target->word.name;
    rules_program *program = compiler->program;
    command->group = wt_names_find(&compiler->group_names, name, strlen(name));
    if (command->group != WITS_NONE) {
        return true;
    }
    command->group = program->group_count++;
    return rules_kept(compiler, wt_names_put(&compiler->group_names, compiler->allocator, name,
                                             strlen(name), command->group));
}

// "walk ?to :priority 2", in the brain's region. NULL if memory runs out.
static const char *word_command(rules_compiler *compiler, const upload *read, const char *action) {
    wt_buffer *text = &compiler->text;
    wt_buffer_clear(text);
    wt_buffer_add_string(text, action);
    for (uint32_t i = 0; i < read->count; i++) {
        wt_buffer_add_string(text, " ");
        wt_rules_write_form(read->args[i], text);
    }
    if (read->priority) {
        wt_buffer_printf(text, " :priority %s", read->priority->text);
    }
    if (read->group) {
        wt_buffer_printf(text, " :group %s", read->group->text);
    }
    return rules_kept(compiler, !text->failed)
               ? wt_region_text(compiler->region, text->bytes, text->size)
               : NULL;
}

static const rules_command *make_command(rules_scope *scope, rules_form *form, const upload *read,
                                         const wt_primitive *target, const char *label) {
    rules_compiler *compiler = scope->compiler;
    rules_command *command = WT_NEW(compiler->region, rules_command, 1);
    if (!command ||
        !rules_kept(compiler, WT_PUSH(compiler->allocator, &compiler->commands, command))) {
        return NULL;
    }
    // Its id has only the action's name, so that an edit to the arguments keeps the action open.
    uint32_t node =
        wt_add_node(compiler->loader, scope->node, "action", target->word.name, label, form->span);
    wt_add_editable(compiler->loader, node, "text", form->span);
    wt_bind_site(compiler->loader, &command->site, target, node);
    command->index = compiler->commands.count - 1;
    if (join_group(compiler, command, read->group) && command->group == RULES_MOST_GROUPS) {
        wt_rules_blame(compiler, form, "too-many-commands",
                       "a brain has at most %d different commands; give some a common :group",
                       RULES_MOST_GROUPS);
    }
    return command;
}

// All the ways through an `or` share one node. If they lend it different arguments, it shows none.
static bool share_label(rules_compiler *compiler, const rules_command *command,
                        const upload *written, const char *wording) {
    if (wt_loader_exhausted(compiler->loader)) {
        return false;
    }
    wits_node *node = &compiler->loader->brain->nodes.items[command->site.node];
    if (strcmp(node->label, wording) == 0) {
        return true;
    }
    const char *label = word_command(compiler, written, command->site.target->word.name);
    node->label = label ? label : node->label;
    return label != NULL;
}

static bool compile_call(rules_scope *scope, const upload *read, const wits_word *word,
                         rules_conclusion *made) {
    static const wt_cell zero[] = {0};
    rules_compiler *compiler = scope->compiler;
    rules_term *args = WT_NEW(compiler->region, rules_term, read->count + 1);
    // The site knows the name, so the term has the shortest that there is.
    made->term = (rules_term){.kind = read->count ? RULES_COMPOUND : RULES_CONSTANT,
                              .arity = read->count,
                              .name_size = (uint32_t)wt_text_cells(0),
                              .cells = wt_rules_atom(compiler, ""),
                              .args = args};
    made->priority = (rules_term){.kind = RULES_CONSTANT, .cells = zero};
    bool ok = args && made->term.cells &&
              (!read->priority ||
               wt_rules_compile_term(scope, read->priority, RULES_TO_BUILD, &made->priority));
    for (uint32_t i = 0; ok && i < read->count; i++) {
        ok =
            wt_rules_compile_term(scope, read->args[i], RULES_TO_BUILD, &args[i]) &&
            (args[i].kind != RULES_CONSTANT ||
             wt_rules_check_constant(compiler, read->args[i], word, i, wt_value_of(args[i].cells)));
    }
    return ok;
}

bool wt_rules_compile_command(rules_scope *scope, rules_form *form, const rules_forms *conditions,
                              const rules_forms *conclusions, rules_conclusion *made) {
    rules_compiler *compiler = scope->compiler;
    upload read;
    if (form->blamed || !read_upload(compiler, form, &read)) {
        return false;
    }
    const rules_command *known = form->call;
    const wt_primitive *target =
        known ? known->site.target : wt_rules_find_action(compiler, read.name);
    const rules_form *fact = find_named(conclusions, read.name->text);
    fact = fact ? fact : find_named(conditions, read.name->text);
    char advice[160];
    snprintf(advice, sizeof advice, "; write them after its name, or add the condition (%.60s ...)",
             read.name->text);
    const upload written = read;
    bool has_own = read.count > 0;
    if (!target || (!has_own && fact && !borrow_arguments(compiler, &read, fact, &target->word)) ||
        !wt_rules_check_word_count(compiler, read.name, &target->word, read.count,
                                   has_own || fact ? "" : advice)) {
        return false;
    }
    made->wording = word_command(compiler, &read, target->word.name);
    if (!made->wording || (known && !share_label(compiler, known, &written, made->wording))) {
        return false;
    }
    made->command = known ? known : make_command(scope, form, &read, target, made->wording);
    form->call = made->command;
    made->node = made->command ? made->command->site.node : WITS_NONE;
    return made->command && compile_call(scope, &read, &target->word, made);
}
