// Arguments through reloads and saves. The puppet engine has none, so these use POSH.
#include "agent/troupe.h"
#include "agent/vocabulary.h"
#include "support/image.h"

static wits_brain *load_plan(const char *text) {
    wits_brain_def def = wits_brain_defaults();
    def.path = "plan.lap";
    def.text = text;
    def.text_size = strlen(text);
    def.vocabulary = troupe.vocabulary;
    wits_brain *brain = NULL;
    assert_ok(wits_brain_load(troupe.host.runtime, &def, &brain));
    return brain;
}

static void see_given_and_edited(const wits_call *call) {
    wits_binding seen[2];
    assert_int_equal(wits_call_variables(call, seen, 2), 2);
    assert_shows(seen[0].value, "9");
    assert_shows(seen[1].value, "4");
}

static void a_reload_keeps_given_arguments_and_follows_edited_defaults(void **state) {
    (void)state;
    wits_value given = wits_number(9);
    wits_agent_def def = role(NULL);
    def.brain = load_plan("((DC life vars($a=1, $b=2) (drives ((go act)))))");
    def.args = &given;
    def.arg_count = 1;
    wits_agent ann = cast_as(def);
    wits_brain *edited = load_plan("((DC life vars($b=4, $a=3) (drives ((go act)))))");
    assert_ok(wits_agent_reload(ann, edited, NULL));
    tick_with(ann, see_given_and_edited);

    assert_ok(wits_agent_reload(ann, troupe.brain, NULL));
    assert_string_equal(troupe.host.codes, "brain-reset ");
    assert_int_equal(part_of(ann)->reason, WITS_STOP_RELOADED);
    wits_brain_release(def.brain);
    wits_brain_release(edited);
}

static void a_brain_that_does_not_fit_the_cap_is_refused_with_a_reason(void **state) {
    (void)state;
    wits_agent_def def = role(NULL);
    def.memory_cap = 16;
    wits_agent ann = cast_as(def);
    wits_brain *larger = load_plan("((DC life vars($a=1) (drives ((go act)))))");
    assert_int_equal(wits_agent_reload(ann, larger, NULL), WITS_ERROR_LIMIT);
    assert_string_equal(troupe.host.codes, "memory-cap ");
    assert_ptr_equal(wits_agent_brain(ann), troupe.brain);
    wits_brain_release(larger);
}

static wits_value is_early(const wits_call *call) {
    return wits_boolean(call->now == 0);
}

static wits_result go_on(const wits_call *call) {
    assert_shows(call->args[0], "1");
    return ++*(int32_t *)call->state == call->now + 1 ? WITS_RUNNING : WITS_FAILED;
}

static void an_action_that_moves_to_another_call_takes_the_memory_that_its_save_does(void **state) {
    (void)state;
    wits_action_def aim = wits_action_defaults();
    aim.name = "aim";
    aim.run = go_on;
    aim.parameters = &(wits_parameter){.name = "at"};
    aim.parameter_count = 1;
    aim.fields = &(wits_field){"runs", WITS_FIELD_INT32, 0, 4};
    aim.field_count = 1;
    assert_ok(wits_define_action(troupe.vocabulary, &aim));
    assert_ok(wits_add_sense(troupe.vocabulary, "early", "", is_early));
    wits_agent_def def = role(NULL);
    def.brain = load_plan("((DC life vars($x=1) (drives ((a (trigger ((early))) aim($at=$x)))"
                          " ((b aim($at=1))))))");
    wits_agent ann = cast_as(def);
    tick(0);
    assert_int_equal(wits_agent_tick(ann, 1), WITS_TICK_YIELD);

    static test_image image;
    save_agent(ann, &image);
    uint32_t memory = wits_agent_memory(ann);
    wits_restore_def restore = restore_def_for(&image);
    assert_ok(wits_agent_restore(ann, &restore));
    assert_int_equal(wits_agent_memory(ann), memory);
    wits_brain_release(def.brain);
}

static void a_wrong_count_is_told_the_limit_that_it_breaks(void **state) {
    (void)state;
    const wits_parameter parameters[] = {{.name = "to", .type = WITS_TYPE_NUMBER},
                                         {.name = "pace", .optional = true}};
    const wits_word walk = {.name = "walk", .parameters = parameters, .parameter_count = 2};
    wits_value args[] = {wits_number(1), wits_number(2), wits_number(3)};
    wt_misfit room;
    assert_string_equal(wt_explain_arguments(&room, &walk, args, 0),
                        "walk takes at least 1 argument, not 0");
    assert_string_equal(wt_explain_arguments(&room, &walk, args, 3),
                        "walk takes at most 2 arguments, not 3");
    args[0] = wits_atom("home");
    assert_string_equal(wt_explain_arguments(&room, &walk, args, 1),
                        "'to' of walk cannot be home; it must be a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(a_reload_keeps_given_arguments_and_follows_edited_defaults),
        test_with_troupe(a_brain_that_does_not_fit_the_cap_is_refused_with_a_reason),
        test_with_troupe(an_action_that_moves_to_another_call_takes_the_memory_that_its_save_does),
        cmocka_unit_test(a_wrong_count_is_told_the_limit_that_it_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
