// Reading .mas2j projects.
#include "support/support.h"

#include "base/random.h"
#include "script/project.h"

static char summary[2048];

// Sums up each agent as "name file #count beliefs|goals|options; ", then the source paths.
static wits_status read_project(test_host *host, const char *text) {
    test_host_clear_log(host);
    test_host_file(host, "p.mas2j", text);
    wt_project project;
    wits_status status = wt_project_load(&project, host->runtime, "p.mas2j", host->runtime->log);
    wt_buffer out = wt_buffer_in(summary, sizeof summary);
    for (uint32_t i = 0; i < project.agents.count; i++) {
        const wt_project_agent *agent = &project.agents.items[i];
        wt_buffer_printf(&out, "%s %s #%u %s|%s|", agent->name, agent->file, (unsigned)agent->count,
                         agent->beliefs, agent->goals);
        wits_value_print(agent->options, wt_buffer_sink(&out));
        wt_buffer_add_string(&out, "; ");
    }
    for (uint32_t i = 0; i < project.source_paths.count; i++) {
        wt_buffer_printf(&out, "<%s>", project.source_paths.items[i]);
    }
    wt_buffer_text(&out);
    wt_project_free(&project);
    return status;
}

static const char whole[] =
    "/* A market. */ MAS market {\n"
    "  infrastructure: Local(pool, 4) // threads\n"
    "  environment: shop.Floor(10, \"x\", [a, b]) at \"here\"\n"
    "  executionControl: shop.Clock\n"
    "  agents:\n"
    "    buyer #3;\n"
    "    seller Trader.asl [beliefs=\"has(\\\"tea\\\"), n(1)\", goals=\"sell\", verbose=2,\n"
    "        tro=false, synchronised, events=requeue, note=\"a;b\", rate=-0.5]\n"
    "        agentClass my.Agent agentArchClass my.Arch at \"there\"\n"
    "        beliefBaseClass my.Chain(my.Disk, my.Index(\"k\")) #2;\n"
    "    agents lib/x.asl; y other agentClass A;\n"
    "  directives: log = my.Logger;\n"
    "  classpath: \"a.jar\"; \"b.jar\";\n"
    "  aslSourcePath: \"src/agt\"; \"old\\agt\";\n"
    "}\n";

static void reads_every_section_and_option(void **state) {
    test_host *host = *state;
    assert_ok(read_project(host, whole));
    assert_string_equal(summary,
                        "buyer buyer.asl #3 ||[]; "
                        "seller Trader.asl #2 has(\"tea\"), n(1)|sell|[verbose(2),tro(false),"
                        "synchronised,events(requeue),note(\"a;b\"),rate(-0.5)]; "
                        "agents lib/x.asl #1 ||[]; y other.asl #1 ||[]; <src/agt><old\\agt>");
    assert_string_equal(host->codes,
                        "java-class@3:16 java-class@4:21 java-class@9:20 "
                        "java-class@9:44 java-class@10:25 java-class@11:42 java-class@12:21 ");
    assert_contains(host->log, "cannot load the Java class 'shop.Floor'");
    assert_contains(host->log, "with wits_define_action and wits_agent_assert");
}

static void warns_of_what_will_run_otherwise_than_written(void **state) {
    test_host *host = *state;
    assert_ok(read_project(host, "MAS m { infrastructure: Centralised agents: a; }"));
    assert_string_equal(host->codes, "");
    assert_ok(read_project(host, "MAS m { infrastructure: Jade(host(\"h\")) agents: a; }"));
    assert_string_equal(host->codes, "project-infrastructure@1:25 ");
    assert_ok(read_project(host, "MAS m {}"));
    assert_string_equal(host->codes, "project-empty@1:1 ");
}

static void locates_each_mistake(void **state) {
    test_host *host = *state;
    static const struct {
        const char *text, *codes, *message;
    } cases[] = {
        {"", "project-syntax@1:1 ", "expected 'MAS', but the file ends"},
        {"MAS m { agents: a; ", "project-syntax@1:20 ", "expected '}'"},
        {"MAS m { agents: a }", "project-syntax@1:19 ", "';' at the end of the agent"},
        {"MAS m { agents: a; } b", "project-syntax@1:22 ", "nothing after"},
        {"MAS m { agent: a; }", "project-section@1:9 ", "did you mean 'agents'?"},
        {"MAS m { agents a; }", "project-syntax@1:16 ", "expected ':'"},
        {"MAS m { agents: Bob; }", "project-agent-name@1:17 ", "small letter"},
        {"MAS m { agents: bob.asl; }", "project-agent-name@1:17 ", "a file may follow it"},
        {"MAS m { agents: a #2.5; }", "project-syntax@1:20 ", "a number of agents"},
        {"MAS m { agents: a #1000001; }", "project-syntax@1:20 ", "a number of agents"},
        {"MAS m { agents: a agentclass B; }", "project-syntax@1:19 ", "mean 'agentClass'?"},
        {"MAS m { agents: a [beliefs=b]; }", "project-syntax@1:28 ", "in double quotes"},
        {"MAS m { agents: a [goals=\"g]; }", "project-syntax@1:26 ", "no closing quote"},
        {"MAS m { /* agents: a; }", "project-syntax@1:9 ", "no closing */"},
        {"MAS m { aslSourcePath: src; }", "project-syntax@1:24 ", "a folder in double quotes"},
        {"MAS m { agents: a [x=[[[[[[[[[[[[[[[[[[1]; }", "project-syntax@1:39 ", "16 deep"},
        {"MAS m { agents: a #x;\nB;\nc [;\nd; }",
         "project-syntax@1:20 project-agent-name@2:1 project-syntax@3:4 ", "an option"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_int_equal(read_project(host, cases[i].text), WITS_ERROR_INPUT);
        assert_string_equal(host->codes, cases[i].codes);
        assert_contains(host->log, cases[i].message);
    }
}

static void a_damaged_project_loads_or_says_why_not(void **state) {
    test_host *host = *state;
    static const char marks[] = "\"\\/*#;:,=()[]{}a1 \n";
    wt_random random = wt_random_make(7, 0);
    for (int round = 0; round < 2000; round++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        for (int i = 0; i < 3; i++) {
            uint32_t at = wt_random_below(&random, sizeof whole - 1);
            text[at] = marks[wt_random_below(&random, sizeof marks)];
        }
        wits_status status = read_project(host, text);
        assert_int_equal(status, strstr(host->log, ": error: ") ? WITS_ERROR_INPUT : WITS_OK);
    }
}

static wits_status read_whole(void *host) {
    return read_project(host, whole);
}

static void survives_failed_allocations(void **state) {
    test_each_allocation_failing(*state, read_whole, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(reads_every_section_and_option),
        test_with_host(warns_of_what_will_run_otherwise_than_written),
        test_with_host(locates_each_mistake),
        test_with_host(a_damaged_project_loads_or_says_why_not),
        test_with_host(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
