// What a deathmatch tells a brain that reads facts.
#include "agent/crowd.h"
#include "stage.h"

static const char *facts_named(stage *self, uint32_t body, const char *name) {
    static char text[1024];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    wits_agent mind = wits_match_agent(self->match, body);
    for (wits_cursor cursor = {0}; wits_agent_query(mind, wits_any(), &cursor);) {
        if (!name || wits_value_is(wits_value_name(cursor.fact), name)) {
            wits_value_print(cursor.fact, wt_buffer_sink(&out));
            wt_buffer_add_string(&out, " ");
        }
    }
    return wt_buffer_text(&out);
}

static void a_bot_perceives_itself_and_whom_it_sees(void **state) {
    stage *self = *state;
    stage_duel(self, IDLE, IDLE, 730);
    self->match->perceivers = 1;
    self->first->body->wants_places = true;
    wt_items_give(self->first, WT_SMALL_ARMOUR);
    stage_steps(self, 1);
    assert_string_equal(facts_named(self, 0, NULL),
                        "me(first) health(100) armor(50) adrenaline(0) weapon(shield_gun) "
                        "weapon(rifle) loaded(shield_gun) loaded(rifle) holding(rifle) "
                        "ammo(shield_gun,0) ammo(rifle,100) pickable(any) pickable(weapon) "
                        "location(first,300,300,0) ");
    stage_steps(self, WT_STEPS(1));
    assert_string_equal(facts_named(self, 0, "enemy"), "enemy(second) ");
    assert_string_equal(facts_named(self, 0, "distance"), "distance(second,730) ");
    assert_string_equal(facts_named(self, 1, NULL), ""); // A POSH plan reads none.

    // Behind the wall it is remembered where it was last seen, and then forgotten.
    stage_pose(self, self->second, 3000, 300, 0);
    stage_steps(self, WT_STEPS(1));
    assert_string_equal(facts_named(self, 0, "enemy"), "");
    assert_string_equal(facts_named(self, 0, "sensed"), "sensed(second) ");
    assert_contains(facts_named(self, 0, "location"), "location(second,1030,300,0)");
    stage_steps(self, WT_STEPS(6));
    assert_string_equal(facts_named(self, 0, "location"), "location(first,300,300,0) ");
}

static void only_a_brain_that_names_places_is_told_them(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.asl", "+enemy(E) <- .print(E). // At any distance.");
    test_host_file(&self->host, "b.asl", "+enemy(E) : distance(E, D) <- .print(D).");
    stage_start(self, NULL, "a.asl", "b.asl");
    stage_steps(self, 1);
    assert_string_equal(facts_named(self, 0, "me"), "me(a) ");
    assert_string_equal(facts_named(self, 0, "location"), "");
    assert_contains(facts_named(self, 1, "location"), "location(b,");
}

#define PLANNER(predicate, condition)                                                              \
    "(define (domain d) (:predicates (done) " predicate ") (:action go :effect (done)))"           \
    "(define (agent a) (:facts " condition ") (:step (go) (RunRandomly))"                          \
    "(:goal g :when " condition " :achieve (done)))"

static void each_engine_says_whether_it_reads_places(void **state) {
    static const struct {
        const char *path;
        const char *text;
        bool reads;
    } brains[] = {
        {"a.asl", "+enemy(E) : safe_distance(D) <- .print(D).", false},
        {"a.asl", "+me(_) <- .add_plan(\"+distance(_, D) <- .print(D).\").", true},
        {"a.rules", "(=> (enemy ?e) (distance ?e 1)) ; location", false},
        {"a.rules", "(=> (distance ?e ?d) (near ?e))", true},
        {"a.goap", PLANNER("(near)", "(enemy ?e)") "; distance", false},
        {"a.goap", PLANNER("(near)", "(distance ?e ?d)"), true},
        {"a.goap", PLANNER("(DISTANCE ?a ?b)", "(enemy ?e)"), true},
        {"a.lap", ALWAYS("helper"), true},
    };
    stage *self = *state;
    test_host_file(&self->host, "helper.rules", "(=> (location ?e ?x ?y ?z) (near ?e))");
    for (size_t i = 0; i < WT_COUNT(brains); i++) {
        test_host_file(&self->host, brains[i].path, brains[i].text);
        stage_start(self, NULL, brains[i].path, "default");
        assert_int_equal(self->match->world.bodies[0].wants_places, brains[i].reads);
    }
}

static void a_bot_perceives_an_item_until_it_takes_it(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("PickItems"), IDLE, 700);
    self->match->perceivers = 1;
    stage_pose(self, self->first, 3400, 192, 0);
    stage_steps(self, 6);
    assert_string_equal(facts_named(self, 0, "item"), "item(weapon,3904,192) ");
    assert_string_equal(facts_named(self, 0, "nearby"), "nearby(any) nearby(weapon) ");
    stage_await(self, WITS_EVENT_PICKUP, 2);
    stage_steps(self, 1);
    assert_string_equal(facts_named(self, 0, "item"), "");
    assert_contains(facts_named(self, 0, "ammo"), "ammo(flak,15)");
}

static void perceiving_changes_no_match(void **state) {
    stage *self = *state;
    self->def.minutes = 1;
    stage_start(self, "crypt", "hard:2", "default:2");
    uint64_t hash = stage_finish(self)->hash;
    stage_start(self, "crypt", "hard:2", "default:2");
    self->match->perceivers = 15;
    assert_int_equal(stage_finish(self)->hash, hash);
}

static void a_brain_that_exhausts_its_memory_is_taken_out_alone(void **state) {
    stage *self = *state;
    self->def.minutes = 1;
    stage_start(self, "crypt", "easy:3", "default");
    // The first runs out as it starts an action, and the second as it perceives.
    self->match->perceivers = 2;
    for (uint32_t body = 0; body < 2; body++) {
        wt_heap *heap = wt_member_of(wits_match_agent(self->match, body))->heap;
        heap->cap = heap->live;
    }
    const wits_match_result *result = stage_finish(self);
    assert_string_equal(self->host.codes, "memory-cap memory-cap@11:79 ");
    for (uint32_t body = 0; body < 2; body++) {
        assert_contains(result->agents[body].fault, "bytes of memory");
        assert_int_equal(stage_frame(self)->bodies[body].state, WITS_BODY_OUT);
    }
    assert_true(result->seconds == 60 && !result->agents[2].fault && !result->agents[3].fault);
    assert_true(result->agents[2].damage + result->agents[3].damage > 0);
}

static void a_body_whose_agent_is_killed_is_taken_out(void **state) {
    stage *self = *state;
    stage_duel(self, IDLE, IDLE, 700);
    self->match->perceivers = 1;
    assert_ok(wits_agent_destroy(wits_match_agent(self->match, 0)));
    assert_string_equal(stage_await(self, WITS_EVENT_FAULT, 1)->text,
                        "first was taken out: its agent was killed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_bot_perceives_itself_and_whom_it_sees),
        stage_test(only_a_brain_that_names_places_is_told_them),
        stage_test(each_engine_says_whether_it_reads_places),
        stage_test(a_bot_perceives_an_item_until_it_takes_it),
        stage_test(perceiving_changes_no_match),
        stage_test(a_brain_that_exhausts_its_memory_is_taken_out_alone),
        stage_test(a_body_whose_agent_is_killed_is_taken_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
