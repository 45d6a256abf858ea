// The built-in jgomas.asl, and what the game says to it.
#include "ctf/field.h"

// It has no task until it is given one, and starts the loop at (20, 44), facing along x.
#define RESTING LIBRARY "+!init <- -+tasks([]). "

static void start_resting(field *self, const char *allies, const char *axis) {
    field_start(self, allies, axis);
    field_pose(self, 0, 20, 44, 1);
}

static void the_hooks_run_in_order(void **state) {
    field *self = *state;
    test_host_file(&self->host, "b.asl", "!go. +!go <- .wait(7700); fire.");
    test_host_file(
        &self->host, "a.asl",
        LIBRARY
        "+!once(H) : said(H). +!once(H) <- +said(H); .print(H)."
        "+!setup_priorities <- !once(priorities)."
        "+!init <- !once(init); !add_task(task(2000, t, me, pos(60, 0, 44), \"\"))."
        "+!update_targets <- !once(targets). +!perform_look_action <- !once(look)."
        "+!get_agent_to_aim <- !once(choose); !usual(get_agent_to_aim)."
        "+!perform_aim_action <- !once(aim). +!performThresholdAction <- !once(threshold)."
        "+!perform_injury_action <- !once(injury). +!perform_no_ammo_action <- !once(empty).");
    start_resting(self, "a=a.asl", "b.asl");
    field_pose(self, 1, 50, 44, -1);
    self->troops[0].ammo = 4;
    field_play(self, 10);
    assert_string_equal(self->printed, "a: priorities\na: init\na: targets\na: look\na: choose\n"
                                       "a: aim\na: threshold\na: injury\na: empty\n");
    assert_string_equal(field_belief(self, 0, "my_health"), "my_health(97)");
    assert_string_equal(field_belief(self, 0, "my_ammo"), "my_ammo(0)");
    assert_int_equal(self->troops[1].health, 88);
}

static void a_look_lists_troops_and_then_objects(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   LIBRARY "+!init <- !look. +look_response(L)[source(M)] <- .print(M, L).");
    field_start(self, "a=a.asl", "idle.asl:2");
    field_pose(self, 0, 78, 20, 1);
    field_pose(self, 1, 78, 30, 1);
    field_pose(self, 2, 88, 30, 1);
    field_play(self, 5);
    assert_string_equal(self->printed,
                        "a: Manager[[0,200,2,0.7853981633974483,14.142135623730951,100,"
                        "pos(88,0,30)],[1,0,1003,0,30,-1,pos(108,0,20)]]\n");
    assert_string_equal(field_belief(self, 0, "battlefield"), "battlefield(\"hall\")");
    assert_string_equal(field_belief(self, 0, "my_formattedTeam"), "my_formattedTeam(\"100\")");
}

static void a_turn_in_the_aim_hook_aims_the_shot_and_not_the_walk(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   LIBRARY "+!init <- !add_task(task(2000, t, me, pos(60, 0, 44), \"\"))."
                           "+!perform_aim_action : aimed_agent(A) & .nth(6, A, P) <- "
                           "update_destination(P).");
    start_resting(self, "a.asl", "idle.asl");
    field_pose(self, 1, 50, 30, 1);
    field_play(self, 11);
    assert_int_equal(self->troops[1].health, 100 - 3 * 9);
    assert_true(self->troops[0].place.y == 44);
    assert_near(self->troops[0].place.x, 30, 2.1);
}

// JGOMAS's own loop launches the shot, and turns back before that is sent.
static void a_shot_follows_a_turn_that_was_taken_back(void **state) {
    field *self = *state;
    field_start_alone(self,
                      "!go. +!go <- update_destination(pos(60, 0, 44)); .wait(100);"
                      "update_destination(pos(20, 0, 9)); update_destination(pos(60, 0, 44));"
                      ".send_msg_with_conversation_id(\"Manager\", tell, \"ID: 1\", \"SHOT\").");
    field_pose(self, 0, 20, 44, 1);
    field_pose(self, 1, 20, 20, 1);
    field_play(self, 1);
    assert_int_equal(self->troops[1].health, 97);
    assert_true(self->troops[0].heading.x == 1);
}

static void tasks_go_by_priority_and_replace_their_like(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   "debug(2)." LIBRARY "+!init <- -+tasks([]);"
                   "!add_task(task(\"TASK_GOTO_POSITION\", me, pos(1, 0, 1), \"\"));"
                   "!add_task(task(\"TASK_GOTO_POSITION\", me, pos(26, 0, 44), \"\"));"
                   "!add_task(task(\"TASK_ATTACK\", me, pos(24, 0, 44), \"\"));"
                   "!add_task(task(1000, \"TASK_Z\", me, pos(22, 0, 44), \"\")).");
    start_resting(self, "a=a.asl", "idle.asl");
    field_play(self, 12);
    assert_string_equal(self->printed, "a: going to pos(22,0,44) for TASK_Z\n"
                                       "a: going to pos(24,0,44) for TASK_ATTACK\n"
                                       "a: going to pos(26,0,44) for TASK_GOTO_POSITION\n");
    assert_string_equal(field_belief(self, 0, "tasks"), "tasks([])");
    assert_string_equal(field_belief(self, 0, "my_position"), "my_position(26,0,44)");
}

static void the_axis_patrol_a_square_round_the_flag(void **state) {
    field *self = *state;
    test_host_file(&self->host, "b.asl", "patrollingRadius(20)." LIBRARY);
    field_start(self, "idle.asl", "b.asl");
    field_play(self, 30);
    for (uint32_t second = 0; second < 40; second++) {
        field_play(self, 1);
        assert_near(self->troops[1].place.x, 108, 10);
        assert_near(self->troops[1].place.y, 20, 10);
    }
    assert_true(self->troops[1].body->tally.distance > 120);
}

static void helpers_come_when_they_are_called(void **state) {
    field *self = *state;
    test_host_file(&self->host, "helper.asl", RESTING);
    test_host_file(&self->host, "a.asl",
                   LIBRARY
                   "+!init <- -+tasks([]); .wait(100); -+my_health(9); -+my_ammo(9);"
                   "!performThresholdAction; !call_for_backup."
                   "+!performThresholdAction <- !usual(performThresholdAction)."
                   "+cfm_agree[source(M)] <- .print(M). +cfa_agree[source(M)] <- .print(M).");
    start_resting(self, "a=a.asl,helper.asl:3", "idle.asl");
    field_play(self, 30);
    assert_string_equal(self->printed, "a: allied_medic1\na: allied_fieldops1\n");
    assert_int_equal(self->game->counts[WT_ALLIED].packs[WT_MEDIC].delivered, 4);
    assert_int_equal(self->game->counts[WT_ALLIED].packs[WT_FIELD_OPS].delivered, 4);
    assert_string_equal(field_belief(self, 3, "my_position"), "my_position(20,0,44)");
}

static void a_team_regroups_by_a_message_in_text(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   LIBRARY "+!init <- -+tasks([]); .register(\"JGOMAS\", \"chief\"); .wait(100);"
                           "?my_position(X, Y, Z); .my_team(\"ALLIED\", Team); .print(Team);"
                           ".concat(\"goto(\", X, \", \", Y, \", \", Z, \")\", Text);"
                           ".send_msg_with_conversation_id([nobody | Team], tell, Text, \"INT\");"
                           ".send_msg_with_conversation_id(Team, tell, \"goto(\", \"INT\").");
    test_host_file(&self->host, "b.asl",
                   RESTING "+goto(X, Y, Z)[source(A)] <- .my_team(\"chief\", L); .print(A, L);"
                           "!add_task(task(\"TASK_GOTO_POSITION\", A, pos(X, Y, Z), \"\"));"
                           "-+state(standing).");
    field_start(self, "A1=a.asl,A2=b.asl", "idle.asl");
    field_pose(self, 0, 80, 12, 1);
    field_play(self, 90);
    assert_string_equal(self->printed, "A1: [\"A2\"]\nA2: A1[\"A1\"]\n");
    assert_string_equal(field_belief(self, 1, "my_position"), "my_position(80,0,12)");
    assert_contains(self->host.log, "A1: the message \"goto(\" is not sent");
}

static void orders_move_a_troop_and_make_it_shoot(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   LIBRARY "+!init <- -+tasks([]); +order(up); +order(shot).");
    test_host_file(&self->host, "b.asl",
                   "!go. +!go <- .wait(12000); .send(a, tell, order(move, 30, 34));"
                   ".wait(6000); .send(a, tell, cfh(30, 0, 30, 5)).");
    start_resting(self, "a=a.asl,b.asl", "idle.asl");
    field_play(self, 12);
    assert_string_equal(field_belief(self, 0, "my_position"), "my_position(20,0,34)");
    assert_int_equal(self->troops[0].ammo, 99);
    field_play(self, 6);
    assert_string_equal(field_belief(self, 0, "my_position"), "my_position(30,0,34)");
    field_play(self, 3);
    assert_string_equal(field_belief(self, 0, "my_position"), "my_position(30,0,30)");
}

static void the_goals_of_geometry_leave_their_answers(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   LIBRARY "+!init <- !distance(pos(23, 0, 48)); !safe_pos(66, 0, 10);"
                           "!nearest([[0, 0, 0, 0, 0, 0, pos(29, 0, 44)],"
                           "          [1, 0, 0, 0, 0, 0, pos(50, 0, 44)],"
                           "          [2, 0, 0, 0, 0, 0, pos(21, 0, 44)]], 1);"
                           "check_position(pos(20, 0, 20)); check_position(pos(66, 0, 10)).");
    start_resting(self, "a.asl", "idle.asl");
    field_play(self, 5);
    assert_string_equal(field_belief(self, 0, "distance"), "distance(5)");
    assert_string_equal(field_belief(self, 0, "safe_pos"), "safe_pos(64,0,11)");
    assert_string_equal(field_belief(self, 0, "nearest"),
                        "nearest([0,0,0,0,0,0,pos(29,0,44)],pos(29,0,44),9)");
    assert_string_equal(field_belief(self, 0, "position"), "position(invalid)");
}

static void a_position_still_holds_just_after_a_step(void **state) {
    field *self = *state;
    field_start_alone(self,
                      "my_position(0, 0, 0). !go. +!go <- agent_setup;"
                      "update_destination(pos(60, 0, 44)); !walk(9); ?my_position(X, Y, Z);"
                      "!walk(1); ?my_position(X, Y, Z); .count(my_position(_, _, _), N);"
                      ".print(N). +!walk(0). +!walk(N) <- .wait(33); move(33); !walk(N - 1).");
    field_play(self, 1);
    assert_string_equal(self->printed, "allied_soldier1: 3\n");
}

static void a_failing_hook_is_reported_once_and_the_troop_goes_on(void **state) {
    field *self = *state;
    field_start_alone(self, LIBRARY "\n+!update_targets <-\n ?nothing.");
    assert_int_equal(field_finish(self)->winner, WT_ALLIED);
    assert_string_equal(self->printed, "allied_soldier1: a.asl:3: update_targets failed: nothing "
                                       "answers the test goal ?nothing\n");
    assert_string_equal(field_belief(self, 0, "objectivePackTaken"), "objectivePackTaken(on)");
    assert_string_equal(field_belief(self, 0, "objective"), "objective(16,0,16)");
}

static void a_match_is_the_same_on_two_threads_and_from_its_setup(void **state) {
    field *self = *state;
    self->def.minutes = 1;
    test_host_file(&self->host, "team/a.asl", "{ include(\"../jgomas.asl\") }");
    self->def.troops = "soldier:2,medic";
    field_start(self, "team/a.asl", "default");
    const wits_match_result *result = field_finish(self);
    assert_true(result->agents[0].shots > 0);
    wits_match_def def = *wits_match_setup(self->match);
    def.threads = 2;
    def.parallel_threshold = 1;
    test_host_file(&self->host, "team/a.asl", "changed");
    wits_match *again = NULL;
    assert_ok(wits_match_create(self->host.runtime, &def, &again));
    while (!wits_match_finished(again)) {
        assert_ok(wits_match_step(again));
    }
    assert_int_equal(wits_match_standing(again)->hash, result->hash);
    wits_match_destroy(again);
}

static void memory_stays_flat(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl", RESTING);
    test_host_file(&self->host, "b.asl", LIBRARY "+!get_agent_to_aim.");
    field_start(self, "a.asl", "b.asl:3");
    field_play(self, 60);
    int32_t bytes = self->host.live_bytes;
    field_play(self, 120);
    assert_int_equal(self->host.live_bytes, bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(the_hooks_run_in_order),
        field_test(a_look_lists_troops_and_then_objects),
        field_test(a_turn_in_the_aim_hook_aims_the_shot_and_not_the_walk),
        field_test(a_shot_follows_a_turn_that_was_taken_back),
        field_test(tasks_go_by_priority_and_replace_their_like),
        field_test(the_axis_patrol_a_square_round_the_flag),
        field_test(helpers_come_when_they_are_called),
        field_test(a_team_regroups_by_a_message_in_text),
        field_test(orders_move_a_troop_and_make_it_shoot),
        field_test(the_goals_of_geometry_leave_their_answers),
        field_test(a_position_still_holds_just_after_a_step),
        field_test(a_failing_hook_is_reported_once_and_the_troop_goes_on),
        field_test(a_match_is_the_same_on_two_threads_and_from_its_setup),
        field_test(memory_stays_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
