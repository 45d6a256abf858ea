// What large tasks cost in time and memory.
#include <time.h>

#include "rig.h"

static void a_wide_graph_is_written_about_as_fast_as_it_is_ground(void **state) {
    test_host *host = *state;
    wt_buffer text = wt_buffer_make(&host->allocator);
    wt_buffer_add_string(&text, "(define (problem p) (:objects");
    for (int i = 0; i < 10000; i++) {
        wt_buffer_printf(&text, " l%d", i);
    }
    wt_buffer_add_string(&text, ") (:goal (forall (?l) (on ?l))))");
    struct rig rig;
    clock_t start = clock();
    rig_open(&rig, host,
             "(define (domain d) (:predicates (on ?l))\n"
             "(:action light :parameters (?l) :precondition (not (on ?l)) :effect (on ?l)))",
             wt_buffer_text(&text));
    clock_t ground = clock();
    wt_buffer_clear(&text);
    assert_ok(wits_task_export_json(rig.task, NULL, 30000, wt_buffer_sink(&text)));
    assert_in_range(clock() - ground, 0, (ground - start) * 5 + CLOCKS_PER_SEC / 20);
    assert_contains(wt_buffer_text(&text), "\"needs\":[19999],\"adds\":[9999],");
    wt_buffer_free(&text);
    rig_close(&rig);
}

// Sliding tiles on a board of three by three, with two of them swapped, which leaves no plan.
static void open_tiles(struct rig *rig, test_host *host) {
    char storage[2048];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, "(define (problem p) (:objects c0 c1 c2 c3 c4 c5 c6 c7 c8\n"
                                "t0 t1 t2 t3 t4 t5 t6 t7) (:init (free c8)");
    for (int cell = 0; cell < 8; cell++) {
        wt_buffer_printf(&text, " (at t%d c%d)", cell < 2 ? 1 - cell : cell, cell);
        for (int other = cell + 1; other < 9; other++) {
            if (other == cell + 3 || (other == cell + 1 && other % 3)) {
                wt_buffer_printf(&text, " (by c%d c%d) (by c%d c%d)", cell, other, other, cell);
            }
        }
    }
    wt_buffer_add_string(&text, ") (:goal (and");
    for (int cell = 0; cell < 8; cell++) {
        wt_buffer_printf(&text, " (at t%d c%d)", cell, cell);
    }
    wt_buffer_add_string(&text, ")))");
    rig_open(rig, host,
             "(define (domain d) (:predicates (at ?t ?c) (free ?c) (by ?a ?b))\n"
             "(:action slide :parameters (?t ?a ?b)\n"
             ":precondition (and (at ?t ?a) (free ?b) (by ?a ?b))\n"
             ":effect (and (at ?t ?b) (free ?a) (not (at ?t ?a)) (not (free ?b)))))",
             wt_buffer_text(&text));
}

static void a_search_that_drops_out_of_the_race_gives_its_memory_back(void **state) {
    test_host *host = *state;
    struct rig rig;
    open_tiles(&rig, host);
    wits_search_def def = wits_search_defaults();
    assert_ok(wits_search_start(rig.search, &def));
    wits_search_stats stats = wits_search_statistics(rig.search);
    int releases = 0;
    while (releases < 2) {
        wits_search_stats before = stats;
        int32_t held = host->live_bytes;
        wits_search_outcome outcome;
        assert_ok(wits_search_run(rig.search, 1, &outcome));
        assert_int_equal(outcome, WITS_SEARCH_PAUSED);
        stats = wits_search_statistics(rig.search);
        assert_true(stats.states >= before.states);
        if (held - host->live_bytes > 250000) {
            assert_true(stats.memory + 250000 < before.memory);
            releases++;
        }
    }
    // It can be used again, and goes the same way.
    wits_search_outcome outcome;
    assert_ok(wits_search_start(rig.search, &def));
    assert_ok(wits_search_run(rig.search, stats.work, &outcome));
    assert_int_equal(wits_search_statistics(rig.search).states, stats.states);
    assert_int_equal(wits_search_statistics(rig.search).memory, stats.memory);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(a_wide_graph_is_written_about_as_fast_as_it_is_ground),
        test_with_host(a_search_that_drops_out_of_the_race_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
