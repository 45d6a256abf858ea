// What an engine asks of its host: printing, stopping, new agents and files.
#include "agent/services.h"

#include <stdio.h>

#include "agent/troupe.h"

static char heard_storage[512];
static wt_buffer heard;
static wits_status supply_status;

static wt_turn *turn_of(const wits_call *call) {
    return (wt_turn *)call;
}

static void print(void *context, wits_agent agent, wits_level level, const char *text) {
    wt_buffer_printf(context, "%s %s '%s'; ", wits_agent_name(agent), wits_level_text(level), text);
}

static void stop(void *context, wits_agent agent, int32_t status, wits_time delay) {
    wt_buffer_printf(context, "%s stops with %d in %d; ", wits_agent_name(agent), (int)status,
                     (int)delay);
}

static wits_status supply(void *context, const wits_agent_request *request, wits_agent_def *def) {
    wt_buffer_printf(context, "%s in %s wants %s from %s, budget %u; ",
                     wits_agent_name(request->parent), request->caller_path, def->name,
                     request->path, (unsigned)def->budget);
    if (supply_status == WITS_OK) {
        def->user = role(NULL).user;
        def->brain = wits_brain_retain(troupe.brain);
    }
    return supply_status;
}

static void offer_services(uint32_t threads) {
    wits_crowd_def def = wits_crowd_defaults();
    def.threads = threads;
    def.parallel_threshold = 1;
    def.services = (wits_services){.print = print,
                                   .stop = stop,
                                   .supply_agent = supply,
                                   .allow_files = true,
                                   .context = &heard};
    use_crowd(def);
    heard = wt_buffer_in(heard_storage, sizeof heard_storage);
    supply_status = WITS_OK;
}

// cmocka's assertions are for one thread, so this leaves the checking to the test.
static void speak_and_stop(const wits_call *call) {
    wt_say(turn_of(call), WITS_LEVEL_INFO, "hello there", 5);
    wt_ask_stop(turn_of(call), -3, 250);
    wt_say(turn_of(call), WITS_LEVEL_FINE, NULL, 0);
}

static void lines_and_stops_arrive_in_agent_order_on_any_threads(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        offer_services(threads);
        part_of(cast("ann"))->on_run = speak_and_stop;
        part_of(cast("bob"))->on_run = speak_and_stop;
        tick(0);
        assert_string_equal(wt_buffer_text(&heard),
                            "ann info 'hello'; ann stops with -3 in 250; ann fine ''; "
                            "bob info 'hello'; bob stops with -3 in 250; bob fine ''; ");
    }
}

static wits_status ask_for(const wits_call *call, const char *name, uint32_t arg_count) {
    wits_value arg = wits_number(1);
    return wt_ask_for_agent(turn_of(call), troupe.brain, 0, name, "./k.asl", &arg, arg_count);
}

static void ask_for_everything(const wits_call *call) {
    wt_turn *turn = turn_of(call);
    wt_buffer bytes = wt_buffer_make(turn->allocator);
    assert_false(wt_can_say(turn));
    assert_ok(wt_say(turn, WITS_LEVEL_INFO, "x", 1));
    assert_int_equal(wt_ask_stop(turn, 0, 0), WITS_ERROR_NOT_FOUND);
    assert_int_equal(ask_for(call, "kid", 0), WITS_ERROR_NOT_FOUND);
    assert_int_equal(wt_agent_read_file(turn, "notes", &bytes), WITS_ERROR_FILE);
    assert_int_equal(wt_agent_write_file(turn, "notes", "x", 1), WITS_ERROR_FILE);
    assert_int_equal(wt_agent_list_files(turn, ".", turn->scratch), WITS_ERROR_FILE);
    assert_int_equal(bytes.size, 0);
}

static wits_status list_four(void *context, const char *folder, wits_sink paths) {
    (void)context, (void)folder;
    return wt_write_string(paths, "d/b") && wt_write_string(paths, "d/\xC3\xA9") &&
                   wt_write_string(paths, "d/a/z") && wt_write_string(paths, "d/B")
               ? WITS_OK
               : WITS_ERROR_FILE;
}

static wits_status write_down(void *context, const char *path, const void *bytes, size_t size) {
    (void)context;
    wt_buffer_printf(&heard, "%s gets %.*s", path, (int)size, (const char *)bytes);
    return WITS_OK;
}

static void provide_files(void) {
    test_host_file(&troupe.host, "notes", "secret");
    troupe.host.runtime->files.list = list_four;
    troupe.host.runtime->files.write = write_down;
}

static void a_crowd_offers_nothing_by_default(void **state) {
    (void)state;
    provide_files();
    wits_agent ann = cast("ann");
    tick_with(ann, ask_for_everything);
    assert_null(wits_agent_fault(ann));
}

static void use_files(const wits_call *call) {
    wt_turn *turn = turn_of(call);
    char storage[32];
    wt_buffer bytes = wt_buffer_in(storage, sizeof storage);
    assert_ok(wt_agent_read_file(turn, "notes", &bytes));
    assert_int_equal(wt_agent_read_file(turn, "no/such/file", &bytes), WITS_ERROR_NOT_FOUND);
    assert_ok(wt_agent_write_file(turn, "copy", bytes.bytes, bytes.size));
    wt_builder_clear(turn->scratch);
    assert_ok(wt_agent_list_files(turn, "d", turn->scratch));
    assert_string_equal(show(wt_value_of(turn->scratch->cells)),
                        "[\"d/B\",\"d/a/z\",\"d/b\",\"d/\xC3\xA9\"]");
}

static void allowed_files_go_through_the_hook_and_are_listed_in_order(void **state) {
    (void)state;
    offer_services(1);
    provide_files();
    tick_with(cast("ann"), use_files);
    assert_string_equal(wt_buffer_text(&heard), "copy gets secret");
}

static void have_a_kid(const wits_call *call) {
    assert_ok(ask_for(call, "kid", 0));
    assert_int_equal(ask_for(call, "kid", 0), WITS_ERROR_ARGUMENT);
    assert_int_equal(ask_for(call, "ann", 0), WITS_ERROR_ARGUMENT);
    assert_ok(wits_agent_send(call->agent, "kid", NULL, VALUE("welcome")));
}

static void the_author_can_mail_a_supplied_agent_at_once(void **state) {
    (void)state;
    offer_services(1);
    wits_agent_def def = role("ann");
    def.budget = 77;
    tick_with(cast_as(def), have_a_kid);
    assert_string_equal(wt_buffer_text(&heard), "ann in main wants kid from ./k.asl, budget 77; ");
    tick(1);
    assert_journal(wits_crowd_find(troupe.crowd, "kid"), "main:@welcome ");
}

static void pass_an_argument(const wits_call *call) {
    assert_ok(ask_for(call, "kid", 1));
}

static void a_failed_supply_is_logged_at_the_caller_who_goes_on(void **state) {
    (void)state;
    offer_services(1);
    wits_agent ann = cast("ann");
    tick_with(ann, pass_an_argument);
    assert_contains(troupe.host.log, "the arguments do not fit that brain");
    supply_status = WITS_ERROR_NOT_FOUND;
    tick_with(ann, have_a_kid);
    assert_contains(troupe.host.log, "main:1:1: error: ann: cannot create the agent 'kid' from "
                                     "'./k.asl': there is no such file [agent-not-created]");
    assert_null(wits_agent_fault(ann));
    assert_false(wits_agent_exists(wits_crowd_find(troupe.crowd, "kid")));

    supply_status = WITS_OK;
    part_of(cast("bob"))->on_run = have_a_kid;
    tick_with(ann, have_a_kid);
    assert_contains(troupe.host.log, "bob: cannot create the agent 'kid' from './k.asl': another "
                                     "agent has just taken that name");
}

static void the_default_hook_replaces_a_file_and_leaves_no_other(void **state) {
    (void)state;
    wits_runtime *runtime = NULL;
    assert_ok(wits_runtime_create(NULL, &runtime));
    const wits_file_hook *files = &runtime->files;
    char storage[32];
    wt_buffer bytes = wt_buffer_in(storage, sizeof storage);
    assert_ok(files->write(NULL, "written.txt", "the first", 9));
    assert_ok(files->write(NULL, "written.txt", "next", 4));
    assert_ok(wt_read_file(files, "written.txt", &bytes));
    assert_string_equal(wt_buffer_text(&bytes), "next");
    assert_int_equal(wt_read_file(files, "written.txt.partial", &bytes), WITS_ERROR_NOT_FOUND);
    assert_int_equal(files->write(NULL, "written.txt/below", "", 0), WITS_ERROR_FILE);
    assert_int_equal(remove("written.txt"), 0);
    wits_runtime_destroy(runtime);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(lines_and_stops_arrive_in_agent_order_on_any_threads),
        test_with_troupe(a_crowd_offers_nothing_by_default),
        test_with_troupe(allowed_files_go_through_the_hook_and_are_listed_in_order),
        test_with_troupe(the_author_can_mail_a_supplied_agent_at_once),
        test_with_troupe(a_failed_supply_is_logged_at_the_caller_who_goes_on),
        cmocka_unit_test(the_default_hook_replaces_a_file_and_leaves_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
