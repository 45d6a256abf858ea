// The internal actions for other agents, the directory, time and files; and describing an agent.
#include "bdi/agents.h"

#include <wits/inspect.h>

#include "base/buffer.h"
#include "base/runtime.h"

static char written[4096];

static wits_status write_file(void *context, const char *path, const void *bytes, size_t size) {
    if (strcmp(path, "saved.asl") != 0 || size >= sizeof written) {
        return WITS_ERROR_FILE;
    }
    memcpy(written, bytes, size);
    written[size] = '\0';
    test_host_file(context, "saved.asl", written);
    return WITS_OK;
}

static wits_status list_files(void *context, const char *folder, wits_sink paths) {
    (void)context;
    static const char *const all[] = {"d/b.asl", "d/sub/a.asl", "d/a.asl.bak", "d/c.asl"};
    for (size_t i = 0; strcmp(folder, "d") == 0 && i < WT_COUNT(all); i++) {
        wt_write_string(paths, all[i]);
    }
    return strcmp(folder, "d") == 0 ? WITS_OK : WITS_ERROR_NOT_FOUND;
}

static void give_files(test_agents *agents) {
    agents->host.runtime->files.write = write_file;
    agents->host.runtime->files.list = list_files;
}

static void change_services(test_agents *agents, wits_services services) {
    wits_crowd_destroy(agents->crowd);
    wits_crowd_def def = wits_crowd_defaults();
    def.services = services;
    assert_ok(wits_crowd_create(agents->host.runtime, &def, &agents->crowd));
}

static const char *describe(wits_agent agent) {
    static char text[4096];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    assert_ok(wits_agent_describe(agent, wt_buffer_sink(&out)));
    return wt_buffer_text(&out);
}

static void run_as_a(test_agents *agents, const char *program, const char *printed) {
    test_host_file(&agents->host, "a.asl", program);
    agents_add(agents, "a", program);
    assert_string_equal(agents_run(agents), printed);
}

static void new_agents_get_names_of_their_own(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "b.asl", "!m. +!m <- .my_name(N); .print(N).");
    run_as_a(agents,
             AGENTS_MAIN(".create_agent(b, \"b.asl\"); .create_agent(\"b\", \"b.asl\");"
                         ".create_agent(N, \"b.asl\"); .all_names(L); .print(N, L)"),
             "agent[a,b,b_1,agent]\nb\nb_1\nagent\n");
    assert_steps_fail(".create_agent(b, \"b.asl\", [agentClass(\"my.Agent\")])", "Java class");
    assert_steps_fail(".create_agent(1, \"b.asl\")", "must be a name or a string");
}

static void an_agent_without_a_file_is_blank(void **state) {
    test_agents *agents = *state;
    run_as_a(agents,
             "p. r :- true. " AGENTS_MAIN(
                 ".create_agent(b); .send(b, askOne, p, P); .send(b, askOne, r, R);"
                 ".send(b, askHow, {+!_}, H); .print(P, R, H)"),
             "falsefalse[]\n");
}

static void a_clone_has_the_beliefs_and_plans_of_that_moment(void **state) {
    test_agents *agents = *state;
    run_as_a(agents,
             "p(1). +p(X) <- .print(heard(X)). @old +!g <- .print(old). +!h <- "
             ".print(last). " AGENTS_MAIN("-+p(2); .remove_plan(old); .add_plan({+!g : p(X) & r(Y) "
                                          "<- .my_name(N); .print(N, X, Y); !h});"
                                          "+{r(Z) :- Z = 3}; .add_plan([{+!h <- .print(second)}, "
                                          "{+!h <- .print(first)}], self, begin);"
                                          ".clone(b); -+p(4); .send(b, achieve, g)"),
             "heard(1)\nheard(2)\nheard(4)\nb23\nfirst\n");
}

static void a_collection_leaves_its_agent_as_a_list(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    run_as_a(agents,
             "+!show : s(S) <- .print(S). " AGENTS_MAIN(
                 ".set.create(S); .set.add(S, 1); +s(S); .clone(b); .send(b, achieve, show);"
                 ".save_agent(\"saved.asl\")"),
             "[1]\n");
    assert_contains(written, "s([1])[source(self)].\n");
}

static void a_killed_name_can_be_used_again_at_once(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "b.asl", "+!hi <- .my_name(N); .print(N).");
    run_as_a(
        agents,
        AGENTS_MAIN(
            ".create_agent(b, \"b.asl\"); .wait(1); .kill_agent(b); .all_names([a]);"
            ".create_agent(b, \"b.asl\"); .send(b, achieve, hi); .kill_agent(a); .print(ghost)"),
        "b\n");
    assert_false(wits_agent_exists(wits_crowd_find(agents->crowd, "a")));
    assert_steps_fail(".kill_agent(nobody)", "there is no agent called nobody");
}

static void a_late_kill_gives_warning(void **state) {
    test_agents *agents = *state;
    agents_add(
        agents, "b",
        "+jag_shutting_down(T) <- .print(T); .wait(50); .print(packed); .wait(100); .print(late).");
    run_as_a(
        agents,
        AGENTS_MAIN(".kill_agent(b, 100); .drop_all_desires; .wait(500); .all_names(L); .print(L)"),
        "100\npacked\n[a]\n");
}

static void subscribers_hear_of_every_provider(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "early", AGENTS_MAIN(".df_register(cook); .df_register(other)"));
    agents_add(
        agents, "late",
        AGENTS_MAIN(".wait(10); .df_register(\"cook\", kitchen); .wait(10); .df_deregister(cook)"));
    run_as_a(agents,
             "+provider(A, S)[source(df)] <- .print(A, S). " AGENTS_MAIN(
                 ".df_subscribe(cook); .wait(15); .df_search(cook, L); .wait(15); .df_search(cook, "
                 "M); .print(L, M)"),
             "earlycook\nlatecook\n[early,late][early]\n");
}

static void a_question_waits_for_the_events_before_it(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "b", "+jag_awaking. +!learn <- +known.");
    run_as_a(
        agents,
        AGENTS_MAIN(".wait(1); .send(b, achieve, learn); .send(b, askOne, known, A); .print(A)"),
        "known[source(b)]\n");
}

static void the_calendar_counts_from_the_hosts_epoch(void **state) {
    test_agents *agents = *state;
    // A second before the end of 28 February 2400, which is a leap year.
    change_services(agents, (wits_services){.epoch = WITS_SECONDS(1) * 13574563199});
    wits_agent agent =
        agents_add(agents, "a",
                   "+!note <- .date(Y, M, D); .time(H, N, S); +>t(Y, M, D, H, N, S). " AGENTS_MAIN(
                       "!note; .wait(1000); !note; .wait(86400000); !note; .nano_time(T); +>n(T "
                       "div 1000000000)"));
    agents_run(agents);
    assert_contains(describe(agent),
                    "  t(2400,2,28,23,59,59)[source(self)]\n  t(2400,2,29,0,0,0)[source(self)]\n"
                    "  t(2400,3,1,0,0,0)[source(self)]\n");
    assert_steps_print(".wait(2000); .nano_time(T); .version(V); .print(math.floor(T / 1e9), V)",
                       "2Wits " WITS_VERSION "\n");
}

static void what_the_host_does_not_offer_fails(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    change_services(agents, (wits_services){0});
    written[0] = '\0';
    test_host_file(&agents->host, "b.asl", "b.");
    wits_agent agent = agents_add(
        agents, "a",
        "!a. !b. !c. !d. !e. !f. +!a <- .save_agent(\"saved.asl\"). +!b <- .include(\"b.asl\")."
        "+!c <- .list_files(\"d\", _). +!d <- .clone(x). +!e <- .stopMAS. +!f <- .create_agent(y, "
        "\"b.asl\").");
    agents_run(agents);
    assert_contains(agents->host.log, ".save_agent needs files, which this game does not allow");
    assert_contains(agents->host.log, ".include needs files");
    assert_contains(agents->host.log, ".list_files needs files");
    assert_contains(agents->host.log,
                    "create others; no -! plan handles that, so the intention for +!d");
    assert_contains(agents->host.log,
                    "create others; no -! plan handles that, so the intention for +!f");
    assert_contains(agents->host.log, "does not let agents end the run");
    assert_string_equal(written, "");
    assert_string_equal(describe(agent), "beliefs: none\nintentions: none\n");
}

static void files_are_listed_by_their_names(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    run_as_a(agents,
             AGENTS_MAIN(
                 ".list_files(\"d\", A); .list_files(\"d\", \"[ab].*l\", B); .list_files(\"e\", C);"
                 ".print(.length(A), B, C); .list_files(\"d\", \"[\", _)"),
             "4[\"d/b.asl\",\"d/sub/a.asl\"][]\n");
    assert_contains(agents->host.log, ".list_files cannot use this pattern");
}

static void a_file_is_included_while_running(void **state) {
    test_agents *agents = *state;
    agents->brain_def.roots = (const char *const[]){"lib=far", NULL};
    test_host_file(&agents->host, "far/m.asl",
                   "{include(\"n.asl\")} !go. +!go : r(X) <- .print(X).");
    test_host_file(&agents->host, "far/n.asl", "b(1 + 1). r(X) :- b(X).");
    run_as_a(agents,
             AGENTS_MAIN(".include(\"$lib/m.asl\", m); .include(\"far/n.asl\", N); .wait(1);"
                         "not b(_); ?m::b(X); ?N::r(Y); .print(X, Y)"),
             "2\n22\n");
}

static void a_broken_file_adds_nothing(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "bad.asl", "b.\nc(.");
    run_as_a(agents,
             "-!main[error_msg(M)] : not b <- .substring(\"bad.asl:2:3: \", M); "
             ".print(located). " AGENTS_MAIN(".include(\"bad.asl\")"),
             "located\n");
    assert_steps_fail(".include(\"no-such.asl\")", "there is no file 'no-such.asl'");
}

static void a_saved_agent_reads_back_the_same(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    agents_add(agents, "x). !evil. p(y", AGENTS_MAIN(".send(a, tell, t)"));
    run_as_a(agents,
             "s(\"q\\\"). !evil. p(\\\"\\n\"). n(1 / 0). m::b[k]. r(X) :- n(X) & X > 0."
             "+!evil <- .print(evil)."
             "@named[atomic] +!show(A) : s(S) & r(N) & m::b[k] & t[source(W)] <- .print(S, N, W);"
             "  for (.member(I, A)) { if (I > 1) { .print(I); +seen } else { .print(low) } }; !sub."
             "+!sub <- !inner. { +!inner <- .print(inner). } " AGENTS_MAIN(
                 ".wait(1); .save_agent(\"saved.asl\", [show([1, 2])]); .create_agent(b, "
                 "\"saved.asl\")"),
             "q\"). !evil. p(\"\nInfinity'x). !evil. p(y'\nlow\n2\ninner\n");
    assert_string_equal(agents->host.log, "");
}

static void a_save_that_would_not_load_is_not_written(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    written[0] = '\0';
    run_as_a(agents,
             "!other. +!other <- .save_agent(\"/elsewhere\"). " AGENTS_MAIN(
                 ".save_agent(\"saved.asl\", [1])"),
             "");
    assert_contains(agents->host.log, "the agent holds what a file cannot");
    assert_contains(agents->host.log, ".save_agent cannot write '/elsewhere'");
    assert_string_equal(written, "");
}

static void an_agent_describes_its_beliefs_and_intentions(void **state) {
    test_agents *agents = *state;
    wits_agent agent = agents_add(agents, "a",
                                  "p(\"a\\nb\")[k]. !g(1). !s.\n+!g(X) <- !h(X + 1); .print(X).\n"
                                  "+!h(Y) <- .wait({+b(Y)}).\n+!s <- .suspend; .print(s).");
    assert_string_equal(describe(agent), "beliefs: none\nintentions: none\n");
    agents_run(agents);
    assert_string_equal(
        describe(agent),
        "beliefs:\n  p(\"a\\nb\")[k,source(self)]\nintentions:\n"
        "  2: suspended\n    +!s[source(self)] at .print(s) (a.asl:4)\n"
        "  1: waiting for an event\n    +!h(2)[source(self)] at .wait({ +b(2) }) (a.asl:3)\n"
        "    +!g(1)[source(self)] at !h((1+1)) (a.asl:2)\n");
}

static void describing_a_cyclic_goal_does_not_fault(void **state) {
    test_agents *agents = *state;
    wits_agent agent = agents_add(agents, "a", "!g(_). +!g(X) <- X = f(X); .wait({+never}).");
    agents_run(agents);
    assert_contains(describe(agent), "    +!... at .wait");
    assert_null(wits_agent_fault(agent));
}

static wits_status use_everything(void *context) {
    test_agents *agents = context;
    static const char program[] = "p(1). +!w <- .wait(50). " AGENTS_MAIN(
        "!!w; .include(\"b.asl\", n); .add_plan(\"+!x <- .print(1)\"); .df_subscribe(s); "
        ".df_register(s);"
        ".intention(_, _, S); .suspended(w, R); .suspend(w); .save_agent(\"saved.asl\"); "
        ".list_files(\"d\", \".*l\", L);"
        ".namespace_set_prop(n, k, 1); .clone(c); .wait(1); .abolish(p(_)); .fail_goal(w)");
    test_host_file(&agents->host, "a.asl", program);
    wits_agent agent = {0};
    wits_status status = agents_try_add(agents, "a", program, &agent);
    for (int i = 0; status == WITS_OK && i < 4; i++) {
        status = wits_crowd_tick(agents->crowd, agents->now += 1000, NULL);
    }
    char text[2000];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    status = status == WITS_OK ? wits_agent_describe(agent, wt_buffer_sink(&out)) : status;
    if (status == WITS_OK && agents->host.fail_at > agents->host.allocations) {
        assert_contains(agents->host.log, ".fail_goal ended the goal");
    }
    wits_agent_destroy(agent);
    wits_agent_destroy(wits_crowd_find(agents->crowd, "c"));
    test_host_clear_log(&agents->host);
    return status;
}

static void any_allocation_may_fail(void **state) {
    test_agents *agents = *state;
    give_files(agents);
    test_host_file(&agents->host, "b.asl", "b. +!g <- .print(1).");
    test_each_allocation_failing(&agents->host, use_everything, agents);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(new_agents_get_names_of_their_own),
        test_with_agents(an_agent_without_a_file_is_blank),
        test_with_agents(a_clone_has_the_beliefs_and_plans_of_that_moment),
        test_with_agents(a_collection_leaves_its_agent_as_a_list),
        test_with_agents(a_killed_name_can_be_used_again_at_once),
        test_with_agents(a_late_kill_gives_warning),
        test_with_agents(subscribers_hear_of_every_provider),
        test_with_agents(a_question_waits_for_the_events_before_it),
        test_with_agents(the_calendar_counts_from_the_hosts_epoch),
        test_with_agents(what_the_host_does_not_offer_fails),
        test_with_agents(files_are_listed_by_their_names),
        test_with_agents(a_file_is_included_while_running),
        test_with_agents(a_broken_file_adds_nothing),
        test_with_agents(a_saved_agent_reads_back_the_same),
        test_with_agents(a_save_that_would_not_load_is_not_written),
        test_with_agents(an_agent_describes_its_beliefs_and_intentions),
        test_with_agents(describing_a_cyclic_goal_does_not_fault),
        test_with_agents(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
