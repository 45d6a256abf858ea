// A plain .rules file: a production system, whose rules run to a fixed point in each pass.
#include <stdio.h>

#include "engines/rules/compiler.h"

static void load_named_file(rules_compiler *compiler, rules_form *form) {
    rules_form *name = form->first->next;
    if (form->count != 2 || name->kind != RULES_FORM_STRING) {
        wt_rules_blame(compiler, form, "rule-syntax", "expected (load \"functions.lisp\")");
        return;
    }
    wt_buffer path = wt_buffer_make(compiler->allocator);
    wt_rules_unquote(name, &path);
    const char *text = wt_buffer_text(&path);
    if (rules_kept(compiler, !path.failed)) {
        wt_rules_load_functions(compiler, text, name->span);
    }
    wt_buffer_free(&path);
}

// Returns whether the form is a declaration.
static bool declare(rules_compiler *compiler, rules_form *form) {
    if (rules_starts_with(form, "defun")) {
        wt_rules_declare_function(compiler, form);
    } else if (rules_starts_with(form, "load")) {
        load_named_file(compiler, form);
    } else if (rules_starts_with(form, "parameter") && form->count > 1) {
        wt_rules_declare_parameter(compiler, form->first->next, form->first->next->next);
    } else {
        return false;
    }
    return true;
}

// One without a name is known by its tokens, and shown by its first conclusion.
static uint32_t add_rule_node(rules_compiler *compiler, const rules_form *form) {
    const rules_form *name = form->first->next;
    if (rules_starts_with(form, "rule")) {
        uint32_t node =
            wt_add_node(compiler->loader, WITS_NONE, "rule", name->text, name->text, form->span);
        wt_add_editable(compiler->loader, node, "name", name->span);
        return node;
    }
    bool is_facts = rules_starts_with(form, "facts");
    const char *text = wt_rules_label(compiler, form);
    char id[32];
    snprintf(id, sizeof id, "%s#%08x", is_facts ? "facts" : "rule",
             (unsigned)(uint32_t)wt_hash_bytes(0, text, strlen(text)));
    const char *label = !is_facts && name && name->next ? wt_rules_label(compiler, name->next) : id;
    return wt_add_node(compiler->loader, WITS_NONE, is_facts ? "facts" : "rule", id, label,
                       form->span);
}

static void add_rule(rules_compiler *compiler, rules_form *form) {
    bool is_facts = rules_starts_with(form, "facts");
    bool is_named = rules_starts_with(form, "rule");
    if (is_named && (form->count != 3 || form->first->next->kind != RULES_FORM_SYMBOL)) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "expected (rule NAME (=> CONDITION CONCLUSION...))");
        return;
    }
    if (!is_facts && !is_named && !rules_starts_with(form, "=>")) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "expected a rule, (=> CONDITION CONCLUSION...), or one of rule, facts, "
                       "defun, load and parameter; is there a ')' too many above?");
        return;
    }
    uint32_t node = add_rule_node(compiler, form);
    wt_set_role(compiler->loader, node, is_facts ? WITS_ROLE_PART : WITS_ROLE_RULE);
    uint32_t step = wt_rules_add_step(compiler, is_facts ? RULES_STEP_FACTS : RULES_STEP_RULE, node,
                                      form->span);
    if (step != WITS_NONE && is_facts) {
        wt_rules_compile_rule(compiler, step, NULL,
                              wt_rules_prepend_all(compiler, form->first->next, NULL));
    } else if (step != WITS_NONE) {
        wt_rules_compile_implication(compiler, step, is_named ? form->first->next->next : form);
    }
}

void wt_rules_compile_productions(rules_compiler *compiler) {
    rules_form *file = wt_rules_read_file(compiler->reporter, compiler->scratch);
    if (!file) {
        return;
    }
    for (rules_form **at = &file->first; *at;) {
        if (declare(compiler, *at)) {
            *at = (*at)->next;
        } else {
            at = &(*at)->next;
        }
    }
    wt_rules_finish_functions(compiler);
    if (!wt_loader_is_sound(compiler->loader)) {
        return;
    }
    for (rules_form *form = file->first; form; form = form->next) {
        add_rule(compiler, form);
    }
    if (!file->first) {
        wt_error(compiler->reporter, (wits_span){0, 0}, "no-rules",
                 "this file has no rule; write one such as (=> (enemy ?who) (upload-cmd strafe))");
    } else if (wt_loader_is_sound(compiler->loader)) {
        wt_rules_put_in_strata(compiler);
    }
}
