// What programs that were written for JGOMAS need of the engine.
#include <wits/agentspeak.h>
#include <wits/inspect.h>

#include "base/buffer.h"
#include "bdi/agents.h"

static const char *dialect_of(test_agents *agents, const char *name, const char *program) {
    return wits_brain_graph(wits_agent_brain(agents_add(agents, name, program)))->dialect;
}

static void including_jgomas_chooses_jason_1(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "lib/jgomas.asl", "");
    test_host_file(&agents->host, "shared.asl", "{ include ( \"lib/jgomas.asl\" ) }");
    test_host_file(&agents->host, "other.asl", "");
    assert_string_equal(dialect_of(agents, "a", "{include(\"lib/jgomas.asl\")}"), "jason1");
    assert_string_equal(
        dialect_of(agents, "b", "{include(\"other.asl\")} {include(\"shared.asl\")}"), "jason1");
    assert_string_equal(
        dialect_of(agents, "c",
                   "// {include(\"jgomas.asl\")}\n /* {include(\"jgomas.asl\")} */"
                   "b(\"{include(\\\"jgomas.asl\\\")}\"). {include(\"other.asl\")}"),
        "jason3");
    agents->brain_def.dialect = "jason3";
    assert_string_equal(dialect_of(agents, "d", "{include(\"shared.asl\")}"), "jason3");
}

static void in_jason_1_a_plan_outlives_dropping_its_own_goal(void **state) {
    (void)state;
    const char *program = "!loop(0). +!loop(2). -!loop(_)."
                          "+!loop(N) <- .print(N); .drop_desire(loop(_)); !!loop(N + 1); .fail.";
    assert_jason1_prints(program, "0\n1\n");
    assert_prints(program, "0\n");
}

static void a_host_reads_a_term_from_text(void **state) {
    (void)state;
    uint64_t cells[64];
    wits_scratch scratch = {cells, 64, 0};
    char storage[256];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wits_sink sink = wt_buffer_sink(&text);
    wits_value value;
    assert_ok(wits_agentspeak_read("go(1.5E2, [a, \"b\"])", "jason1", &scratch, &value, sink));
    assert_true(wits_value_print(value, sink));
    assert_string_equal(wt_buffer_text(&text), "go(150,[a,\"b\"])");
    assert_int_equal(wits_agentspeak_read("go(1", NULL, &scratch, &value, sink), WITS_ERROR_INPUT);
    assert_contains(wt_buffer_text(&text), "')'");
    scratch.used = 63;
    assert_int_equal(wits_agentspeak_read("go(1)", NULL, &scratch, &value, sink), WITS_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(including_jgomas_chooses_jason_1),
        cmocka_unit_test(in_jason_1_a_plan_outlives_dropping_its_own_goal),
        cmocka_unit_test(a_host_reads_a_term_from_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
