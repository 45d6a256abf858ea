#include "engines/rules/compiler.h"

#include <stdio.h>

bool wt_rules_blame(rules_compiler *compiler, rules_form *form, const char *code,
                    const char *format, ...) {
    if (!form->blamed && !wt_loader_exhausted(compiler->loader)) {
        va_list args;
        va_start(args, format);
        wt_vreport(compiler->reporter, WITS_ERROR, form->span, code, format, args);
        va_end(args);
    }
    form->blamed = true;
    return false;
}

const char *wt_rules_label(rules_compiler *compiler, const rules_form *form) {
    wt_buffer_clear(&compiler->text);
    wt_rules_write_form(form, &compiler->text);
    const char *label = wt_buffer_text(&compiler->text);
    rules_kept(compiler, !compiler->text.failed);
    return label;
}

uint32_t wt_rules_node(rules_compiler *compiler, rules_form *form, uint32_t parent,
                       const char *kind) {
    if (form->node == WITS_NONE) {
        const char *label = wt_rules_label(compiler, form);
        char name[48];
        snprintf(name, sizeof name, "%s#%08x", kind,
                 (unsigned)(uint32_t)wt_hash_bytes(0, label, strlen(label)));
        form->node = wt_add_node(compiler->loader, parent, kind, name, label, form->span);
        wt_add_editable(compiler->loader, form->node, "text", form->span);
    }
    return form->node;
}

const rules_forms *wt_rules_prepend(rules_compiler *compiler, rules_form *form,
                                    const rules_forms *rest) {
    rules_forms link = {form, rest};
    return wt_region_copy(compiler->scratch, &link, 1, sizeof link);
}

const rules_forms *wt_rules_prepend_all(rules_compiler *compiler, rules_form *first,
                                        const rules_forms *rest) {
    const rules_forms *head = rest;
    for (const rules_forms **tail = &head; first; first = first->next) {
        rules_forms *link = WT_NEW(compiler->scratch, rules_forms, 1);
        if (!link) {
            return NULL;
        }
        *link = (rules_forms){first, rest};
        *tail = link;
        tail = &link->next;
    }
    return head;
}

uint32_t wt_rules_add_step(rules_compiler *compiler, rules_step_kind kind, uint32_t node,
                           wits_span span) {
    if (compiler->steps.count == RULES_MOST_STEPS) {
        if (compiler->reporter->errors == 0) {
            wt_error(compiler->reporter, span, "too-many-rules",
                     "a brain holds at most %d rules and other elements; move some to a brain "
                     "that this one calls",
                     RULES_MOST_STEPS);
        }
        return WITS_NONE;
    }
    rules_step step = {.kind = kind, .node = node, .rank = compiler->steps.count, .threshold = 1};
    bool added = node != WITS_NONE && WT_PUSH(compiler->allocator, &compiler->steps, step);
    return rules_kept(compiler, added) ? step.rank : WITS_NONE;
}
