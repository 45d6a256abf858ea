// Troops that do not load, loop, flood or cheat. Each is reported, and harms only its own side.
#include "ctf/field.h"

static const char *fault_of(const field *self, uint32_t troop) {
    const char *fault = self->troops[troop].body->tally.fault;
    return fault ? fault : "";
}

static void a_troop_that_does_not_load_is_left_out(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl", LIBRARY);
    test_host_file(&self->host, "typo.asl", LIBRARY "\n+!init <- .print(1.");
    test_host_file(&self->host, "spy.asl", "debug(3).\n  team(\"AXIS\")." LIBRARY);
    field_start(self, "typo.asl,spy.asl,a.asl", "idle.asl");
    assert_contains(fault_of(self, 0), "typo.asl:2:");
    assert_string_equal(fault_of(self, 1),
                        "spy.asl:2:3: this troop is AXIS, but the first team is the allied one");
    assert_contains(self->host.codes, "wrong-side@2:3 ");
    assert_int_equal(field_finish(self)->winner, WT_ALLIED);
    assert_int_equal(field_try(self, "typo.asl:2", "idle.asl"), WITS_ERROR_INPUT);
}

static void includes_stay_within_the_team(void **state) {
    field *self = *state;
    test_host_file(&self->host, "secret.asl", "secret.");
    test_host_file(&self->host, "class/rival/plans.asl", "secret.");
    test_host_file(&self->host, "class/mine/lib/part.asl", "part.");
    static const char *const programs[] = {
        "{ include(\"../rival/plans.asl\") }", "{ include(\"class/rival/plans.asl\") }",
        "{ include(\"lib/../../../secret.asl\") }", "{ include(\"secret.asl\") }"};
    for (size_t i = 0; i < WT_COUNT(programs); i++) {
        test_host_file(&self->host, "class/mine/a.asl", programs[i]);
        assert_int_equal(field_try(self, "class/mine/a.asl", "idle.asl"), WITS_ERROR_INPUT);
        assert_contains(self->host.codes, "include-not-found@1:");
    }
    test_host_file(&self->host, "class/mine/a.asl", programs[0]);
    field_try(self, "class/mine/a.asl", "idle.asl");
    assert_contains(self->host.log, "'class/rival/plans.asl' is out of bounds");
    // The folder widens to the parent whose jgomas.asl it uses, unless another one is named.
    test_host_file(&self->host, "class/jgomas.asl", "");
    field_start(self, "class/mine/a.asl", "idle.asl");
    self->def.library = "class/jgomas.asl";
    assert_int_equal(field_try(self, "class/mine/a.asl", "idle.asl"), WITS_ERROR_INPUT);
    test_host_file(&self->host, "class/mine/a.asl", "{ include(\"lib/part.asl\") }");
    field_start(self, "class/mine/a.asl", "idle.asl");
}

static void a_running_troop_cannot_use_files(void **state) {
    field *self = *state;
    test_host_file(&self->host, "secret.asl", "secret.");
    field_start_alone(self,
                      "!read. +!read <- .include(\"secret.asl\"). -!read <- .print(refused).");
    field_steps(self, 2);
    assert_string_equal(self->printed, "allied_soldier1: refused\n");
}

static void a_troop_that_loops_is_reported_and_then_taken_out(void **state) {
    field *self = *state;
    field_start_alone(self, LIBRARY "\n+!init <-\n while (team(_)) { -+a(1) }.");
    field_play(self, 15);
    assert_contains(self->host.log, "a.asl:3:");
    assert_contains(self->host.log,
                    "warning: allied_soldier1 has been looping here for 10 seconds");
    assert_string_equal(fault_of(self, 0), "");
    field_play(self, 36);
    assert_contains(fault_of(self, 0), "a.asl:3:");
    assert_string_equal(fault_of(self, 1), "");
}

static void a_loop_beside_a_working_troop_only_slows_it(void **state) {
    field *self = *state;
    field_start_alone(self, LIBRARY "+!init <- !!spin. +!spin <- !!spin.");
    assert_int_equal(field_finish(self)->winner, WT_ALLIED);
    assert_contains(self->host.codes, "endless-loop@");
    assert_string_equal(fault_of(self, 0), "");
}

static void spinning_for_want_of_a_task_is_cheap_and_no_mistake(void **state) {
    field *self = *state;
    test_host_file(&self->host, "t/jgomas.asl",
                   "tasks([]). turns(0). !go."
                   "+!go <- .send_msg_with_conversation_id(\"Manager\", tell, a, \"INIT\"); !!spin."
                   "+!spin : turns(N) <- -+turns(N + 1); !!spin.");
    test_host_file(&self->host, "t/a.asl", LIBRARY);
    field_start(self, "t/a.asl", "idle.asl");
    field_play(self, 50);
    assert_string_equal(self->host.log, "");
    wits_value turns = wt_ctf_belief(wits_match_agent(self->match, 0), "turns");
    assert_in_range((uint64_t)turns.as.number, WT_STEPS(50), 60 * WT_STEPS(50));
}

static void nothing_that_a_troop_sends_reaches_the_other_side(void **state) {
    field *self = *state;
    test_host_file(&self->host, "b.asl", LIBRARY "+hello <- .print(heard).");
    test_host_file(&self->host, "a.asl",
                   "!go. +!go <- .send(b, tell, hello); .broadcast(tell, hello);"
                   ".send_msg_with_conversation_id(b, tell, \"shooting_to_me(100)\", \"SHOT\");"
                   ".send(b, achieve, shot(0)); .kill_agent(b); .print(sent).");
    field_start(self, "a=a.asl", "b=b.asl");
    field_play(self, 10);
    assert_string_equal(self->printed, "a: sent\n");
    assert_true(self->troops[1].health == 100 && self->troops[1].ammo == 100);
    assert_true(self->troops[1].body->tally.distance > 4);
}

static void only_the_arena_speaks_as_the_manager_or_holds_health(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   "!go. +!go <- .send_msg_with_conversation_id(b, tell, \"news\", \"GAME\").");
    test_host_file(&self->host, "b.asl",
                   LIBRARY "+news[source(S)] <- .print(S)."
                           "+!perform_injury_action <- -+my_health(100).");
    test_host_file(&self->host, "c.asl", "!go. +!go <- fire; .wait(1); !!go.");
    field_start(self, "a=a.asl,b=b.asl", "c.asl");
    field_pose(self, 1, 30, 44, 1);
    field_pose(self, 2, 50, 44, -1);
    field_play(self, 5);
    assert_string_equal(self->printed, "b: a\n");
    assert_int_equal(self->troops[1].health, 70);
}

#define DOUBLE "+!grow(T, 0, T). +!grow(T, N, R) <- .concat(T, T, U); !grow(U, N - 1, R)."

static void floods_are_stopped_where_they_start(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   "!go. +!go <- !grow(\"x\", 17, T); for (.range(I, 1, 1000)) {\n"
                   ".send(b, tell, m(I, T)); .wait(1) }." DOUBLE);
    test_host_file(&self->host, "c.asl",
                   "!go. +!go <- !grow(\"x\", 17, T); for (.range(_, 1, 200)) {\n\n"
                   ".print(T); .wait(1) }; .print(end)." DOUBLE);
    test_host_file(
        &self->host, "d.asl",
        "!go. +!go <- for (.range(I, 1, 99) & .concat(s, I, S)) {\n\n\n.register(t, S) }.");
    field_start(self, "a.asl,b=idle.asl,c.asl,d.asl", "idle.asl");
    for (uint32_t second = 0; second < 8; second++) {
        self->printed[0] = '\0';
        field_play(self, 1);
    }
    assert_contains(fault_of(self, 0), "a.asl:2:1: ");
    assert_string_equal(fault_of(self, 1), "");
    assert_contains(self->host.codes, "print-flood@3:1 ");
    assert_string_equal(self->printed, "");
    assert_contains(fault_of(self, 3), "d.asl:4:1: a troop may register 64 services");
}

static void a_warning_is_shown_once_for_each_place(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   "!go. +!go <-\nupdate_destination(pos(X, 0, 0)); .wait(1); !!go.");
    field_start(self, "a.asl:3", "idle.asl");
    field_play(self, 1);
    assert_string_equal(self->host.codes, "bad-position@2:1 ");
    assert_contains(self->host.log, "nothing is done for pos(");
}

static void wild_numbers_move_nobody_off_the_floor(void **state) {
    field *self = *state;
    field_start_alone(self, "!go. +!go <- for (.member(N, [0/0, 1/0, -1/0, 1e300, -3])) {"
                            "update_destination(pos(N, 0, N)); move(N); move(1000); march(N mod 9);"
                            "check_position(pos(N, 0, N)); turn_to(N, N); run_to(N, N); fire;"
                            ".wait(100) }; .print(done).");
    field_pose(self, 0, 8.1, 8.1, 1);
    field_play(self, 10);
    assert_string_equal(self->printed, "allied_soldier1: done\n");
    assert_string_equal(field_belief(self, 0, "position"), "position(invalid)");
    assert_true(wt_ctf_is_floor(self->game, self->troops[0].place));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(a_troop_that_does_not_load_is_left_out),
        field_test(includes_stay_within_the_team),
        field_test(a_running_troop_cannot_use_files),
        field_test(a_troop_that_loops_is_reported_and_then_taken_out),
        field_test(a_loop_beside_a_working_troop_only_slows_it),
        field_test(spinning_for_want_of_a_task_is_cheap_and_no_mistake),
        field_test(nothing_that_a_troop_sends_reaches_the_other_side),
        field_test(only_the_arena_speaks_as_the_manager_or_holds_health),
        field_test(floods_are_stopped_where_they_start),
        field_test(a_warning_is_shown_once_for_each_place),
        field_test(wild_numbers_move_nobody_off_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
