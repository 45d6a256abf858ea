// A save whose terms are damaged, under a good checksum, is refused or else runs safely.
// For a longer search, pass the rounds for each tick and a seed.
#include <stdlib.h>

#include "base/buffer.h"
#include "base/random.h"
#include "bdi/saving.h"
#include "logic/pack.h"

enum {
    HEADER_SIZE = 11,
    CHECKSUM_SIZE = 4,
    MOST_CELLS = 16384
};

static uint32_t rounds = 2;
static wt_random lots;

static wt_term state_in(wt_term agent) {
    return wt_field(wt_field(agent, "brain"), "state");
}

// Any of the terms within `whole`, but a functor's name, that has the tag.
static wt_term pick(wt_term whole, wt_tag tag) {
    wt_term picked = NULL;
    uint32_t seen = 0;
    for (wt_term at = whole; at < wt_after(whole);
         at = wt_is(at, WT_COMPOUND) ? wt_first_arg(at) : wt_descend(at)) {
        picked = wt_tag_of(at) == tag && wt_random_below(&lots, ++seen) == 0 ? at : picked;
    }
    return picked;
}

// What stands in for a term: one like it from elsewhere, a number nearby, or a shorter list.
static wt_term replacement(wt_term victim, wt_term whole, wt_cell *cell) {
    uint32_t lot = wt_random_below(&lots, 8);
    if (wt_is_number(victim) && lot < 6) {
        static const double steps[] = {1, -1, 2, -2, 4294967290.0, 16777200};
        *cell = wt_number_cell(wt_number_of(victim) + steps[lot]);
        return cell;
    }
    if (wt_is(victim, WT_VARIABLE) && lot < 4) {
        *cell = WT_CELL(WT_VARIABLE, wt_random_below(&lots, 80), 1);
        return cell;
    }
    if (wt_is(victim, WT_CONS) && lot < 6) {
        return wt_rest(victim);
    }
    if (wt_is(victim, WT_OBJECT) && lot < 4) {
        cell[0] = *victim;
        cell[1] = wt_random_bits(&lots) >> lot * 20;
        return cell;
    }
    return wt_is(victim, WT_BOOLEAN) ? wt_nil() : pick(whole, wt_tag_of(victim));
}

static void copy_replacing(wt_term term, wt_term victim, wt_term with, wt_builder *out) {
    if (term == victim || victim < term || victim >= wt_after(term)) {
        wt_build_term(out, term == victim ? with : term);
        return;
    }
    uint32_t mark = wt_build_branch(out, wt_tag_of(term));
    for (wt_term part = term + 1; part < wt_after(term); part = wt_after(part)) {
        copy_replacing(part, victim, with, out);
    }
    wt_build_end(out, mark);
}

static void damage(test_image *image) {
    static const wt_tag tags[] = {WT_NUMBER, WT_NUMBER,   WT_NUMBER,   WT_ATOM,    WT_CONS,
                                  WT_OBJECT, WT_COMPOUND, WT_COMPOUND, WT_BOOLEAN, WT_VARIABLE};
    static wt_cell cells[2][MOST_CELLS];
    wt_builder whole = wt_builder_in(cells[0], MOST_CELLS);
    wt_builder damaged = wt_builder_in(cells[1], MOST_CELLS);
    wt_decoder in = wt_decoder_make(image->bytes + HEADER_SIZE, image->size - HEADER_SIZE);
    assert_ok(wt_unpack(&in, &whole));
    wt_term state = state_in(whole.cells);
    wt_term part = wt_random_below(&lots, 4) ? wt_field(state, "intentions") : state;
    wt_term victim = pick(part, tags[wt_random_below(&lots, WT_COUNT(tags))]);
    wt_cell made[2];
    if (victim) {
        copy_replacing(whole.cells, victim, replacement(victim, state, made), &damaged);
        wt_buffer out = wt_buffer_in((char *)image->bytes + HEADER_SIZE, sizeof image->bytes - 100);
        assert_true(damaged.status == WITS_OK && wt_pack(damaged.cells, wt_buffer_sink(&out)));
        image->size = HEADER_SIZE + out.size + CHECKSUM_SIZE;
        repair_checksum(image);
    }
}

// Returns whether it was refused.
static bool offer(test_agents *agents, wits_agent agent, const test_image *bad) {
    static test_image before;
    static test_image after;
    save_agent(agent, &before);
    test_host_clear_log(&agents->host);
    wits_restore_def def = restore_def_for(bad);
    wits_status status = wits_agent_restore(agent, &def);
    if (status != WITS_OK) {
        assert_true(status == WITS_ERROR_INPUT || status == WITS_ERROR_LIMIT);
        assert_contains(agents->host.codes, "save-");
        save_agent(agent, &after);
        assert_same_image(&before, &after);
        return true;
    }
    for (int tick = 0; tick < 8; tick++) {
        agents->printed[0] = '\0';
        test_host_clear_log(&agents->host);
        assert_ok(wits_crowd_tick(agents->crowd, agents->now += WITS_MILLISECONDS(1), NULL));
    }
    return false;
}

static void damaged_state_is_refused_or_runs_within_bounds(void **state) {
    static test_agents source;
    static test_image good;
    static test_image bad;
    test_agents *agents = *state;
    agents_open(&source);
    wits_agent model = add_sampler(&source, 1);
    wits_agent agent = add_sampler(agents, 20);
    uint32_t offered = 0;
    uint32_t refused = 0;
    while (agents_tick(&source)) {
        save_agent(model, &good);
        for (uint32_t round = 0; round < rounds; round++, offered++) {
            bad = good;
            for (uint32_t blows = 1 + round % 2 * wt_random_below(&lots, 3); blows > 0; blows--) {
                damage(&bad);
            }
            agents->now = source.now;
            refused += offer(agents, agent, &bad);
        }
    }
    assert_in_range(refused, offered / 4, offered * 3 / 4);
    agents_close(&source);
}

int main(int count, char **args) {
    rounds = count > 1 ? (uint32_t)strtoul(args[1], NULL, 10) : rounds;
    lots = wt_random_make(count > 2 ? strtoul(args[2], NULL, 10) : 1, 0);
    const struct CMUnitTest tests[] = {
        test_with_agents(damaged_state_is_refused_or_runs_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
