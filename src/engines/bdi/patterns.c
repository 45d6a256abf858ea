#include "engines/bdi/patterns.h"

#include <stdio.h>

#include "base/text.h"
#include "engines/bdi/reader.h"
#include "logic/unify.h"

typedef enum rewriting {
    AS_ITS_BASE,
    CHECK_GOAL,    // Each plan for the goal ends by testing it.
    TRY_EACH_ONCE, // It also notes that it was tried, and is not chosen again.
    TAKES_NO_PLANS
} rewriting;

// In the items that a recipe adds, _0, _1 and _2 stand for the pattern's arguments.
typedef struct recipe {
    const char *name;
    const char *usage;
    uint32_t arity;
    rewriting rewriting;
    const char *base;  // The recipe that this one adds to.
    bool base_is_free; // One more argument may give another.
    const char *before;
    const char *after;
    const char *jason1_before; // These two are NULL where the dialects agree.
    const char *jason1_after;
} recipe;

#define FORGET_ATTEMPTS                                                                            \
    "+_0 <- .abolish(p__f(_, _0)); .succeed_goal(_0). -_0 <- .abolish(p__f(_, _0))."

static const recipe recipes[] = {
    {"dg", "dg(goal)", 1, CHECK_GOAL, .before = "+!_0 : _0. +!_0 : .intend(_0).",
     .after = "+_0 <- .succeed_goal(_0).", .jason1_before = "+!_0 : _0."},
    {"bdg", "bdg(goal)", 1, .base = "dg", .after = "-!_0 <- !_0.", .jason1_after = "-!_0 <- !!_0."},
    {"ebdg", "ebdg(goal)", 1, TRY_EACH_ONCE, .before = "+!_0 : _0.",
     .after = "-!_0 <- !_0. " FORGET_ATTEMPTS, .jason1_after = "-!_0 <- !!_0. " FORGET_ATTEMPTS},
    {"bc", "bc(goal)", 1, .base = "bdg", .base_is_free = true, .after = "+!_0 <- !_0.",
     .jason1_after = "+!_0 <- !!_0."},
    {"smc", "smc(goal, failure)", 2, .base = "bc", .after = "+_1 <- .fail_goal(_0)."},
    {"rc", "rc(goal, motive)", 2, .base = "bc", .after = "-_1 <- .succeed_goal(_0)."},
    {"omc", "omc(goal, failure, motive)", 3, .base = "bc",
     .after = "+_1 : .intend(_0, intention(_, [_, im(_, {+!G}, _, _) | _])) <- .fail_goal(G)."
              "+_1 <- .drop_intention(_0). -_2 <- .succeed_goal(_0).",
     .jason1_after = "+_1 <- .fail_goal(_0). -_2 <- .succeed_goal(_0)."},
    {"mg", "mg(goal)", 1, .base = "bc", .base_is_free = true, .before = "_0.",
     .after = "-_0 <- !_0."},
    {"sga", "sga(\"+trigger\", \"condition\", goal)", 3, TAKES_NO_PLANS,
     .after = "+!f__g(_2) <- +f__l(_2); !_2; -f__l(_2). -!f__g(_2) <- -f__l(_2)."
              "-f__l(_2) : f__l(_2) <- !f__g(_2)."},
};

// A recipe, with the term whose arguments it uses. It has no recipe if there is none by the name.
typedef struct layer {
    const recipe *recipe;
    wt_term term;
} layer;

static layer layer_named(const char *name, wt_term term) {
    for (size_t i = 0; name && i < WT_COUNT(recipes); i++) {
        if (strcmp(recipes[i].name, name) == 0) {
            return (layer){&recipes[i], term};
        }
    }
    return (layer){NULL, term};
}

static layer layer_of(wt_term term) {
    return layer_named(wt_text_or(wt_name(term), ""), term);
}

static bool names_its_base(layer above) {
    return above.recipe->base_is_free && wt_is_named(above.term, above.recipe->name) &&
           wt_arity(above.term) > above.recipe->arity;
}

static layer layer_below(layer above) {
    return names_its_base(above) ? layer_of(wt_arg(above.term, above.recipe->arity))
                                 : layer_named(above.recipe->base, above.term);
}

static void give(bdi_outlet *outlet, bdi_pattern *pattern, const bdi_item *item);

// Passes on the draft's one term in place of the item's.
static void give_draft(bdi_outlet *outlet, bdi_pattern *pattern, bdi_draft *draft, bdi_item item) {
    wt_bdi_number_variables(draft->out, 0);
    if (!bdi_draft_ok(draft)) {
        outlet->out_of_memory = outlet->stopped = true;
        return;
    }
    item.term = draft->out->cells;
    item.spans = draft->spans.items;
    give(outlet, pattern->outer, &item);
}

static void generate(bdi_outlet *outlet, bdi_pattern *pattern, const char *text,
                     const wt_term *holes) {
    wt_builder out = wt_builder_make(outlet->reading->allocator);
    bdi_reader reader = wt_bdi_reader_make(text, false, &out);
    reader.draft.keeps_spans = true;
    reader.holes = holes;
    while (!bdi_sees(&reader, BDI_TOKEN_END) && !outlet->stopped) {
        wt_builder_clear(&out);
        bdi_item item = {
            .kind = wt_bdi_read_top_item(&reader), .source = pattern->source, .generated = true};
        wt_bdi_draft_locate_all(&reader.draft, 0, pattern->span);
        give_draft(outlet, pattern, &reader.draft, item);
    }
    wt_bdi_draft_free(&reader.draft);
    wt_builder_free(&out);
}

// The two plans of `sga` whose trigger and condition were given as strings.
static void generate_activation(bdi_outlet *outlet, bdi_pattern *pattern, wt_term term) {
    wt_builder parts = wt_builder_make(outlet->reading->allocator);
    char cause[WT_LONGEST_MESSAGE];
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    bool jason1 = outlet->reading->jason1;
    if (wt_bdi_read_text(wt_text_of(wt_arg(term, 0)), BDI_TEXT_TRIGGER, jason1, &parts, &why) &&
        wt_bdi_read_text(wt_text_of(wt_arg(term, 1)), BDI_TEXT_TERM, jason1, &parts, &why)) {
        const char *symbol = wt_text_of(wt_arg(parts.cells, 0));
        wt_term holes[] = {wt_arg(parts.cells, 1), wt_after(parts.cells), wt_arg(term, 2)};
        char text[128];
        snprintf(text, sizeof text,
                 "%s_0 : not f__l(_) & _1 <- !f__g(_2). %s_0 : f__l(_) & _1 <- +f__l(_2).", symbol,
                 symbol);
        generate(outlet, pattern, text, holes);
    } else if (parts.status != WITS_OK) {
        outlet->out_of_memory = outlet->stopped = true;
    } else {
        wt_error(outlet->reading->reporter, pattern->span, "bad-pattern",
                 "in this pattern's trigger or condition: %s", wt_buffer_text(&why));
    }
    wt_builder_free(&parts);
}

static const char *in_dialect(const bdi_outlet *outlet, const char *text, const char *jason1_text) {
    return outlet->reading->jason1 && jason1_text ? jason1_text : text;
}

// What goes before the plans is added from the top layer down, and the rest from the bottom up.
static void generate_layers(bdi_outlet *outlet, bdi_pattern *pattern, layer top, bool before) {
    if (!top.recipe) {
        return;
    }
    wt_term holes[] = {wt_arg(top.term, 0), wt_arg(top.term, 1), wt_arg(top.term, 2)};
    if (before && top.recipe->rewriting == TAKES_NO_PLANS) {
        generate_activation(outlet, pattern, top.term);
    } else if (before && top.recipe->before) {
        generate(outlet, pattern, in_dialect(outlet, top.recipe->before, top.recipe->jason1_before),
                 holes);
    }
    generate_layers(outlet, pattern, layer_below(top), before);
    if (!before) {
        generate(outlet, pattern, in_dialect(outlet, top.recipe->after, top.recipe->jason1_after),
                 holes);
    }
}

static bool has_right_arguments(layer given) {
    bool right = wt_arity(given.term) >= given.recipe->arity;
    for (uint32_t i = 0; right && i < given.recipe->arity; i++) {
        wt_term arg = wt_arg(given.term, i);
        right = given.recipe->rewriting == TAKES_NO_PLANS && i < 2
                    ? wt_is(arg, WT_STRING)
                    : wt_bdi_is_plain_literal(arg) || wt_is(wt_bare(arg), WT_VARIABLE);
    }
    return right;
}

static bool check(wt_reporter *reporter, const bdi_pattern *pattern) {
    for (layer given = layer_of(pattern->term);; given = layer_below(given)) {
        if (!given.recipe) {
            wt_error(reporter, pattern->span, "unknown-pattern",
                     "'begin' takes namespace(name), or one of the plan patterns dg, bdg, ebdg, "
                     "bc, smc, rc, omc, mg and sga");
            return false;
        }
        if (!has_right_arguments(given)) {
            wt_error(reporter, pattern->span, "bad-pattern", "this pattern is written %s",
                     given.recipe->usage);
            return false;
        }
        if (!names_its_base(given)) {
            return true;
        }
    }
}

bool wt_bdi_begin_pattern(bdi_outlet *outlet, bdi_pattern *pattern) {
    if (!check(outlet->reading->reporter, pattern)) {
        return false;
    }
    pattern->outer = outlet->pattern;
    outlet->pattern = pattern;
    generate_layers(outlet, pattern, layer_of(pattern->term), true);
    return true;
}

void wt_bdi_end_pattern(bdi_outlet *outlet) {
    bdi_pattern *pattern = outlet->pattern;
    generate_layers(outlet, pattern, layer_of(pattern->term), false);
    outlet->pattern = pattern->outer;
}

// One plan on its way through a pattern.
typedef struct rewriter {
    bdi_draft draft;
    const bdi_item *plan;
    wt_term goal;
    uint32_t attempt; // Which of the goal's plans this is, or 0 if attempts are not noted.
    wits_span span;   // For the parts that are added.
} rewriter;

static void copy(rewriter *into, wt_term part) {
    wt_bdi_draft_copy(&into->draft, part, into->plan->spans + (part - into->plan->term));
}

static uint32_t begin(rewriter *into, const char *name) {
    uint32_t mark = wt_build_compound(into->draft.out, name);
    wt_bdi_draft_locate_all(&into->draft, mark, into->span);
    return mark;
}

// The attempt, under `not` or else as a step that adds it.
static void add_attempt(rewriter *into, bool as_step) {
    wt_builder *out = into->draft.out;
    uint32_t outer = wt_build_compound(out, as_step ? BDI_STEP : "not");
    if (as_step) {
        wt_build_atom(out, "+");
    }
    uint32_t inner = wt_build_compound(out, "p__f");
    wt_build_number(out, into->attempt);
    wt_build_term(out, into->goal);
    wt_build_end(out, inner);
    wt_build_end(out, outer);
    wt_bdi_draft_locate_all(&into->draft, outer, into->span);
}

static void rewrite_context(rewriter *into, wt_term context) {
    if (into->attempt == 0) {
        copy(into, context);
    } else if (*context == WT_CELL(WT_BOOLEAN, 1, 1)) {
        add_attempt(into, false);
    } else {
        uint32_t both = begin(into, "&");
        add_attempt(into, false);
        copy(into, context);
        wt_build_end(into->draft.out, both);
    }
}

static void add_item(rewriter *into) {
    wt_bdi_draft_locate(&into->draft, wt_build_branch(into->draft.out, WT_CONS), into->span);
}

static void rewrite_body(rewriter *into, wt_term body, wt_term literal) {
    wt_builder *out = into->draft.out;
    uint32_t whole = begin(into, BDI_BODY);
    uint32_t steps = out->count;
    if (into->attempt) {
        add_item(into);
        add_attempt(into, true);
    }
    for (wt_term at = wt_first_arg(body); wt_is(at, WT_CONS); at = wt_rest(at)) {
        add_item(into);
        copy(into, wt_first(at));
    }
    add_item(into);
    uint32_t test = wt_build_compound(out, BDI_STEP);
    wt_build_atom(out, "?");
    wt_build_term(out, literal);
    wt_build_end(out, test);
    wt_build_end_list(out, steps);
    wt_build_end(out, whole);
    wt_bdi_draft_locate_all(&into->draft, test, into->span);
}

static void rewrite(bdi_outlet *outlet, bdi_pattern *pattern, layer bottom, const bdi_item *plan) {
    wt_builder out = wt_builder_make(outlet->reading->allocator);
    wt_term trigger = wt_arg(plan->term, BDI_PLAN_TRIGGER);
    wt_term literal = wt_arg(trigger, 1);
    rewriter into = {.draft = {.out = &out, .keeps_spans = true},
                     .plan = plan,
                     .goal = wt_arg(bottom.term, 0),
                     .span = plan->spans[trigger - plan->term]};
    if (wt_text_of(wt_arg(trigger, 0))[1] == '!' && wt_matches(literal, into.goal, &out)) {
        into.attempt = bottom.recipe->rewriting == TRY_EACH_ONCE ? ++pattern->rewritten : 0;
        wt_builder_clear(&out);
        uint32_t whole = begin(&into, BDI_PLAN);
        copy(&into, wt_arg(plan->term, BDI_PLAN_LABEL));
        copy(&into, trigger);
        rewrite_context(&into, wt_arg(plan->term, BDI_PLAN_CONTEXT));
        rewrite_body(&into, wt_arg(plan->term, BDI_PLAN_BODY), literal);
        copy(&into, wt_arg(plan->term, BDI_PLAN_CONDITION));
        copy(&into, wt_arg(plan->term, BDI_PLAN_SUBPLANS));
        wt_build_end(&out, whole);
        wt_bdi_draft_locate(&into.draft, whole, plan->spans[0]);
        give_draft(outlet, pattern, &into.draft, *plan);
    } else if (out.status == WITS_ERROR_MEMORY) {
        outlet->out_of_memory = outlet->stopped = true;
    } else {
        give(outlet, pattern->outer, plan);
    }
    wt_bdi_draft_free(&into.draft);
    wt_builder_free(&out);
}

static void give(bdi_outlet *outlet, bdi_pattern *pattern, const bdi_item *item) {
    if (outlet->stopped) {
        return;
    }
    if (!pattern) {
        outlet->stopped = !outlet->reading->take(outlet->reading->context, item);
        return;
    }
    layer bottom = layer_of(pattern->term);
    while (bottom.recipe && bottom.recipe->rewriting == AS_ITS_BASE) {
        bottom = layer_below(bottom);
    }
    if (item->kind == BDI_ITEM_PLAN && bottom.recipe &&
        bottom.recipe->rewriting != TAKES_NO_PLANS) {
        rewrite(outlet, pattern, bottom, item);
    } else {
        wt_warning(outlet->reading->reporter, item->spans[0], "ignored-in-pattern",
                   "this is ignored inside the pattern '%s', as in Jason; move it outside",
                   wt_text_of(wt_name(pattern->term)));
    }
}

void wt_bdi_emit(bdi_outlet *outlet, const bdi_item *item) {
    give(outlet, outlet->pattern, item);
}
