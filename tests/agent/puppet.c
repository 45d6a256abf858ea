#include "agent/puppet.h"

#include "agent/loader.h"

typedef struct puppet_state {
    wt_ref keepsake; // A block that only `end` frees.
    uint32_t unused;
} puppet_state;

static part *part_of(const wt_activation *activation) {
    return activation->turn->call.user;
}

static void jot(const wt_activation *activation, const char *what, const wt_letter *letter) {
    char *journal = part_of(activation)->journal;
    size_t length = strlen(journal);
    wt_buffer out = wt_buffer_in(journal + length, sizeof part_of(activation)->journal - length);
    wt_buffer_printf(&out, "%s:%s", activation->brain->nodes.items[0].label, what);
    if (letter) {
        wits_value_print(wt_value_of(letter->content), wt_buffer_sink(&out));
    }
    wt_buffer_add_string(&out, " ");
    wt_buffer_text(&out);
}

static void perform(wt_activation *activation, const wt_site *site) {
    wt_action *action = wt_first_action(activation);
    while (action && action->node != site->node) {
        action = wt_next_action(activation, action);
    }
    action = action ? action : wt_start_action(activation, site, NULL, 0, 0, 0);
    wits_result result = action ? wt_run_action(activation, action, site, NULL, 0) : WITS_RUNNING;
    if (result != WITS_RUNNING) {
        wt_stop_action(activation, action, WITS_STOP_FINISHED);
    }
}

static void take_keepsake(wt_activation *activation) {
    puppet_state *state = wt_state(activation);
    state->keepsake = state->keepsake ? state->keepsake : wt_keep_term(activation->turn, wt_nil());
}

static wits_outcome tick(wt_activation *activation) {
    take_keepsake(activation);
    for (uint32_t node = 0; node < activation->brain->sites.count; node++) {
        if (activation->brain->sites.items[node]) {
            perform(activation, activation->brain->sites.items[node]);
        }
    }
    part *self = part_of(activation);
    for (uint32_t left = self->appetite; left > 0; left--, self->fed++) {
        if (!wt_has_budget(activation)) {
            return WITS_TICK_PAUSED;
        }
        wt_spend(activation, 1);
    }
    if (self->wake) {
        wt_wake_at(activation, self->wake);
    }
    return self->outcome ? self->outcome : WITS_TICK_YIELD;
}

static void add_word(wt_loader *loader, const char *word, wits_span span) {
    bool first = loader->brain->nodes.count == 0;
    uint32_t node = wt_add_node(loader, first ? WITS_NONE : 0, "word", word, word, span);
    if (first || strcmp(word, "watch") == 0) {
        loader->brain->watches_facts |= !first;
        return;
    }
    const wt_primitive *target =
        word[0] == '+' ? wt_resolve_missing(loader, WITS_WORD_ACTION, word + 1, span)
                       : wt_vocabulary_find(loader->def.vocabulary, WITS_WORD_ACTION, word);
    wt_site *site = WT_NEW(loader->region, wt_site, 1);
    if (target && site) {
        wt_bind_site(loader, site, target, node);
    }
}

static void compile(wt_loader *loader) {
    loader->brain->tick = tick;
    loader->brain->state_size = sizeof(puppet_state);
    loader->brain->graph.dialect = "plain";
    const wt_source *source = loader->reporter.source;
    for (uint32_t at = 0, length = 0; at < source->length; at += length + 1) {
        length = (uint32_t)strcspn(source->text + at, " ");
        const char *word = wt_region_text(&loader->scratch, source->text + at, length);
        if (word) {
            add_word(loader, word, (wits_span){at, at + length});
        }
    }
}

static void save(const wt_activation *activation, wt_builder *out) {
    wt_build_number(out, ((const puppet_state *)wt_state(activation))->keepsake != 0);
}

static void load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    uint32_t has_keepsake = wt_count_or(saved, WITS_NONE);
    if (has_keepsake > 1) {
        restore->status = WITS_ERROR_INPUT;
    } else if (has_keepsake) {
        take_keepsake(activation);
    }
}

static void end(wt_activation *activation) {
    wt_drop_term(activation->heap, ((puppet_state *)wt_state(activation))->keepsake);
    jot(activation, "end", NULL);
}

static void receive(wt_activation *activation, const wt_letter *letter) {
    static const char *const marks[] = {"!", "@", "+", "-"};
    jot(activation, marks[letter->kind], letter);
}

const wt_engine puppet_engine = {.name = "puppet",
                                 .compile = compile,
                                 .save = save,
                                 .load = load,
                                 .end = end,
                                 .receive = receive};
