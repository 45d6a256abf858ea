// Gathers a state's probabilistic transitions into choices, each of which must sum to 1.
#include <math.h>

#include "base/number.h"
#include "engines/chart/compiler.h"

#define TOLERANCE 1e-6
#define USUAL_RATE 0.3

static bool is_branch(const wt_chart_arrow *arrow) {
    return arrow->written->probability.text || arrow->written->is_learned;
}

static bool same_text(wt_chart_text a, wt_chart_text b) {
    return wt_chart_hash_tokens(0, a.text) == wt_chart_hash_tokens(0, b.text);
}

static bool same_trigger(const wt_chart_arrow *a, const wt_chart_arrow *b) {
    return a->trigger == b->trigger && same_text(a->written->events, b->written->events) &&
           same_text(a->written->after.literal, b->written->after.literal) &&
           same_text(a->written->after.expression, b->written->after.expression);
}

// Reads "0.25", "25%" or "1/4". NaN if it is none of those.
static double parse_share(const char *text) {
    double number = NAN;
    double divisor = 1;
    text += strspn(text, " ");
    text += wt_parse_number(text, strlen(text), &number);
    text += strspn(text, " ");
    if (*text == '%') {
        divisor = 100;
        text++;
    } else if (*text == '/') {
        divisor = NAN;
        text += 1 + strspn(text + 1, " ");
        text += wt_parse_number(text, strlen(text), &divisor);
    }
    return text[strspn(text, " ")] ? NAN : number / divisor;
}

static const wt_chart_transition *branch_of(const wt_chart_compiler *compiler,
                                            const wt_chart_choice *choice, uint32_t branch) {
    return compiler->arrows[choice->arrows[branch]].written;
}

// Learned branches that were given no probability share what the others leave.
static bool read_chances(wt_chart_compiler *compiler, wt_chart_choice *choice) {
    double given = 0;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        wt_chart_text text = branch_of(compiler, choice, i)->probability;
        double chance = choice->chances[i] = text.text ? parse_share(text.text) : 0;
        if (!(chance >= 0 && chance <= 1)) {
            wt_error(compiler->reporter, text.span, "bad-probability",
                     "'%s' is not a probability; write one from 0 to 1, such as 0.25, 25%% or 1/4",
                     text.text);
            return false;
        }
        given += chance;
        missing += !text.text;
    }
    for (uint32_t i = 0; i < choice->count; i++) {
        if (!branch_of(compiler, choice, i)->probability.text) {
            choice->chances[i] = WT_MAX(1 - given, 0) / missing;
        }
    }
    return true;
}

static double sum_of(const wt_chart_choice *choice) {
    double sum = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        sum += choice->chances[i];
    }
    return sum;
}

static void set_up_learning(wt_chart_compiler *compiler, wt_chart_choice *choice) {
    choice->rate = USUAL_RATE;
    for (uint32_t i = 0; i < choice->count; i++) {
        const wt_chart_transition *written = branch_of(compiler, choice, i);
        uint32_t node = compiler->arrows[choice->arrows[i]].node;
        choice->is_learned |= written->is_learned;
        choice->rate = written->rate.text ? parse_share(written->rate.text) : choice->rate;
        if (!(choice->rate > 0 && isfinite(choice->rate))) {
            wt_error(compiler->reporter, written->rate.span, "bad-rate",
                     "a rate of learning is a number above 0, such as 0.3");
            return;
        }
        if (!choice->context) {
            choice->context =
                wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, written->context);
        }
        wt_chart_add_editable(compiler, node, "rate", written->rate);
        wt_chart_add_editable(compiler, node, "context", written->context);
    }
    compiler->program->learns |= choice->is_learned;
}

static void keep(wt_chart_compiler *compiler, wt_chart_choice choice) {
    const wt_chart_transition *first = branch_of(compiler, &choice, 0);
    if (fabs(sum_of(&choice) - 1) > TOLERANCE) {
        char sum[WT_NUMBER_TEXT];
        wt_format_number(floor(sum_of(&choice) * 1e9 + 0.5) / 1e9, sum);
        wt_error(compiler->reporter,
                 first->probability.text ? first->probability.span : first->span, "probability-sum",
                 "the probabilities of this choice in '%s' sum to %s, but they must sum to 1",
                 compiler->states.items[compiler->arrows[choice.arrows[0]].source].name, sum);
    }
    choice.shares_condition = true;
    for (uint32_t i = 1; i < choice.count; i++) {
        choice.shares_condition &=
            same_text(first->condition, branch_of(compiler, &choice, i)->condition);
    }
    set_up_learning(compiler, &choice);
    const wt_chart_choice *kept = wt_region_copy(compiler->region, &choice, 1, sizeof choice);
    for (uint32_t i = 0; i < choice.count; i++) {
        compiler->arrows[choice.arrows[i]].choice = kept;
    }
}

// Moves the branches that have the first one's condition into a choice of their own.
static wt_chart_choice split_off(const wt_chart_compiler *compiler, wt_chart_choice *whole) {
    wt_chart_choice part = {0};
    wt_chart_text condition = branch_of(compiler, whole, 0)->condition;
    uint32_t count = whole->count;
    whole->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wt_chart_choice *to =
            same_text(condition, branch_of(compiler, whole, i)->condition) ? &part : whole;
        to->arrows[to->count] = whole->arrows[i];
        to->chances[to->count++] = whole->chances[i];
    }
    return part;
}

void wt_chart_gather_choices(wt_chart_compiler *compiler, uint32_t state) {
    wt_chart_range range = compiler->states.items[state].arrows;
    wt_chart_arrow *arrows = compiler->arrows;
    for (uint32_t first = range.first; first < range.end; first++) {
        if (!is_branch(&arrows[first]) || arrows[first].choice) {
            continue;
        }
        wt_chart_choice choice = {0};
        for (uint32_t i = first; i < range.end; i++) {
            if (!is_branch(&arrows[i]) || !same_trigger(&arrows[first], &arrows[i])) {
                continue;
            }
            if (choice.count == WT_CHART_MOST_BRANCHES) {
                wt_error(compiler->reporter, arrows[i].written->span, "chart-too-large",
                         "a choice may have %d branches at most", WT_CHART_MOST_BRANCHES);
                return;
            }
            choice.arrows[choice.count++] = i;
        }
        if (!read_chances(compiler, &choice)) {
            return;
        }
        // A sum nearer 2 than 1 is taken for one choice under each condition.
        if (sum_of(&choice) <= 1.5) {
            keep(compiler, choice);
            continue;
        }
        while (choice.count) {
            keep(compiler, split_off(compiler, &choice));
        }
    }
}
