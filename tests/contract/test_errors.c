// Errors are located, and a failed allocation is an error like any other.
#include <stdio.h>

#include "contract/stage.h"
#include "support/image.h"

static void a_misspelt_name_gets_its_place_and_a_suggestion_in_a_called_brain_too(void **state) {
    contract *test = *state;
    const char *source = test->sources->misspelt;
    bool loads = test->engine->warns_of_unknown_actions;
    unsigned line = 1;
    unsigned column = 1;
    for (const char *at = source; at < strstr(source, "flea"); at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    for (int nested = 0; nested < 2; nested++) {
        char wanted[160];
        snprintf(wanted, sizeof wanted,
                 "%s%s:%u:%u: %s: unknown action 'flea'; did you mean 'flee'? [unknown-action]",
                 nested ? "errand" : "brain", test->sources->extension, line, column,
                 loads ? "warning" : "error");
        wits_brain *brain = NULL;
        assert_int_equal(try_load(test, nested ? test->sources->caller : source, source, &brain),
                         loads ? WITS_OK : WITS_ERROR_INPUT);
        assert_int_equal(brain != NULL, loads);
        wits_brain_release(brain);
        assert_contains(test->host.log, wanted);
        assert_contains(test->host.log, " ^");
    }
    assert_int_equal(strstr(test->host.codes, "callee-not-loaded@") == NULL, loads);
}

static void a_brain_that_calls_itself_is_refused(void **state) {
    contract *test = *state;
    wits_brain *brain = NULL;
    assert_int_equal(try_load(test, test->sources->caller, test->sources->caller, &brain),
                     WITS_ERROR_INPUT);
    assert_contains(test->host.codes, "call-cycle@");
}

static void a_source_cut_anywhere_loads_or_gets_a_located_error(void **state) {
    contract *test = *state;
    const char *source = test->sources->guard_reformatted;
    uint32_t refused = 0;
    for (int length = 1; source[length]; length++) {
        char cut[4096];
        snprintf(cut, sizeof cut, "%.*s", length, source);
        test_host_clear_log(&test->host);
        wits_brain *brain = NULL;
        wits_status status = try_load(test, cut, NULL, &brain);
        if (status != WITS_OK) {
            assert_int_equal(status, WITS_ERROR_INPUT);
            assert_contains(test->host.codes, "@");
            refused++;
        }
        wits_brain_release(brain);
    }
    assert_true(refused > 0);
}

// One agent's whole life, of which any step may lack memory.
typedef struct life {
    contract *test;
    wits_brain *brain;
    wits_brain *edited;
    wits_crowd *crowd;
    wits_copy *copy;
    wits_agent agent;
    wits_time now;
    actor self;
    actor copied; // The world as it was at the last copy or save.
    test_image image;
} life;

static void ignore_event(void *context, const wits_trace_event *event) {
    (void)context;
    (void)event;
}

static wits_status begin(life *of) {
    const contract_sources *sources = of->test->sources;
    wits_runtime *runtime = of->test->host.runtime;
    wits_status status = try_load(of->test, sources->caller, NULL, &of->brain);
    if (status == WITS_OK) {
        status = try_load(of->test, sources->caller, sources->errand_extended, &of->edited);
    }
    status = status == WITS_OK ? wits_copy_create(runtime, &of->copy) : status;
    status = status == WITS_OK ? wits_crowd_create(runtime, NULL, &of->crowd) : status;
    wits_agent_def def = wits_agent_defaults();
    def.brain = of->brain;
    def.name = of->self.friend;
    def.user = &of->self;
    status = status == WITS_OK ? wits_agent_create(of->crowd, &def, &of->agent) : status;
    wits_crowd_set_tracer(of->crowd, (wits_tracer){ignore_event, NULL});
    wits_agent_set_traced(of->agent, true);
    return status;
}

static wits_status tick(life *of) {
    wits_status status = WITS_OK;
    for (int i = 0; status == WITS_OK && i < 2 * A_WHILE; i++) {
        status = wits_crowd_tick(of->crowd, of->now += FRAME, NULL);
    }
    return status;
}

static wits_status take_snapshots(life *of, bool crowd) {
    test_image *out = &of->image;
    of->copied = of->self;
    wits_status status =
        crowd ? wits_crowd_copy(of->crowd, of->copy) : wits_agent_copy(of->agent, of->copy);
    if (status != WITS_OK) {
        return status;
    }
    return crowd ? wits_crowd_save(of->crowd, out->bytes, sizeof out->bytes, &out->size)
                 : wits_agent_save(of->agent, out->bytes, sizeof out->bytes, &out->size);
}

typedef enum way {
    AGENT_ROLLBACK,
    AGENT_RESTORE,
    CROWD_ROLLBACK,
    CROWD_RESTORE,
    RELOAD
} way;

// If it fails, the crowd must be as it was.
static wits_status change(life *of, way how) {
    static test_image before;
    static test_image after;
    wits_status status =
        wits_crowd_save(of->crowd, before.bytes, sizeof before.bytes, &before.size);
    if (status != WITS_OK) {
        return status;
    }
    wits_restore_def def = restore_def_for(&of->image);
    status = how == AGENT_ROLLBACK   ? wits_agent_rollback(of->agent, of->copy)
             : how == AGENT_RESTORE  ? wits_agent_restore(of->agent, &def)
             : how == CROWD_ROLLBACK ? wits_crowd_rollback(of->crowd, of->copy)
             : how == CROWD_RESTORE  ? wits_crowd_restore(of->crowd, &def)
                                     : wits_agent_reload(of->agent, of->edited, NULL);
    if (status != WITS_OK) {
        save_crowd(of->crowd, &after);
        assert_same_image(&before, &after);
    } else if (how != RELOAD) {
        of->self = of->copied;
    }
    return status;
}

static wits_status live(void *context) {
    static life of;
    of = (life){.test = context, .self = {.busy = true, .hoards = true, .friend = "solo"}};
    wits_status status = begin(&of);
    for (way how = AGENT_ROLLBACK; status == WITS_OK && how <= RELOAD; how++) {
        status = take_snapshots(&of, how >= CROWD_ROLLBACK);
        status = status == WITS_OK ? tick(&of) : status;
        status = status == WITS_OK ? change(&of, how) : status;
        status = status == WITS_OK && how == AGENT_ROLLBACK ? tick(&of) : status;
    }
    assert_true(status != WITS_OK || !wits_agent_fault(of.agent));
    wits_crowd_destroy(of.crowd);
    wits_copy_destroy(of.copy);
    wits_brain_release(of.brain);
    wits_brain_release(of.edited);
    assert_int_equal(of.self.open[WALK] + of.self.misuses, 0);
    return status;
}

static void any_allocation_may_fail_from_load_to_reload(void **state) {
    contract *test = *state;
    test_each_allocation_failing(&test->host, live, test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_name_gets_its_place_and_a_suggestion_in_a_called_brain_too),
        cmocka_unit_test(a_brain_that_calls_itself_is_refused),
        cmocka_unit_test(a_source_cut_anywhere_loads_or_gets_a_located_error),
        cmocka_unit_test(any_allocation_may_fail_from_load_to_reload),
    };
    return contract_run(tests, WT_COUNT(tests));
}
