// Folders, files and mixes of troops, and which jgomas.asl they get.
#include "base/text.h"
#include "ctf/field.h"

#define TROOP(side, class) "team(\"" side "\"). type(\"CLASS_" class "\")." LIBRARY

// A folder's listing is a file that only a match's def can give.
static void give_folder(field *self, const char *path, const char *names) {
    static wits_file listing;
    listing = (wits_file){path, names, strlen(names)};
    self->def.files = &listing;
    self->def.file_count = 1;
}

// Each troop as "name:file ".
static const char *roll(const field *self) {
    static char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    const wits_match_result *result = wits_match_standing(self->match);
    for (uint32_t i = 0; i < result->agent_count; i++) {
        wt_buffer_printf(&text, "%s:%s ", result->agents[i].name,
                         wt_path_name(result->agents[i].brain));
    }
    return wt_buffer_text(&text);
}

static const char *library_of(const field *self, uint32_t troop) {
    const wits_graph *graph =
        wits_brain_graph(wits_agent_brain(wits_match_agent(self->match, troop)));
    assert_string_equal(graph->dialect, "jason1");
    uint32_t file = graph->file_count - 1;
    while (file > 0 && !strstr(graph->files[file].path, "jgomas.asl")) {
        file--;
    }
    return graph->files[file].path;
}

static void a_folder_plays_its_standard_files_for_each_side(void **state) {
    field *self = *state;
    give_folder(self, "t/",
                "broken.asl\njasonAgent_ALLIED.asl\njasonAgent_ALLIED_MEDIC.asl\n"
                "jasonAgent_AXIS_SOLDIER.ASL\nmy_medic.asl\n");
    test_host_file(&self->host, "t/broken.asl", "((");
    test_host_file(&self->host, "t/jasonAgent_ALLIED.asl", TROOP("ALLIED", "SOLDIER"));
    test_host_file(&self->host, "t/jasonAgent_ALLIED_MEDIC.asl", TROOP("ALLIED", "MEDIC"));
    test_host_file(&self->host, "t/jasonAgent_AXIS_SOLDIER.ASL", TROOP("AXIS", "SOLDIER"));
    test_host_file(&self->host, "t/my_medic.asl", TROOP("AXIS", "MEDIC"));
    self->def.troops = "medic:1,soldier:2";
    field_start(self, "t", "t:2");
    assert_string_equal(roll(self), "allied_soldier1:jasonAgent_ALLIED.asl "
                                    "allied_medic1:jasonAgent_ALLIED_MEDIC.asl "
                                    "allied_soldier2:jasonAgent_ALLIED.asl "
                                    "axis_soldier1:jasonAgent_AXIS_SOLDIER.ASL "
                                    "axis_medic1:my_medic.asl ");
    assert_string_equal(self->host.log, "");
}

static void a_missing_class_is_played_by_a_spare_file_first(void **state) {
    field *self = *state;
    give_folder(self, "t/", "a.asl\nb.asl\n");
    test_host_file(&self->host, "t/a.asl", TROOP("ALLIED", "SOLDIER"));
    test_host_file(&self->host, "t/b.asl", TROOP("ALLIED", "SOLDIER"));
    field_start(self, "t", "idle.asl");
    assert_string_equal(roll(self), "allied_soldier1:a.asl allied_soldier2:b.asl "
                                    "allied_soldier3:a.asl axis_soldier1:idle.asl ");
    assert_string_equal(self->host.codes, "missing-class missing-class ");
    assert_int_equal(field_try(self, "idle.asl", "t"), WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes, "wrong-side ");
}

static void a_file_of_a_folder_that_cannot_be_read_costs_one_troop(void **state) {
    field *self = *state;
    give_folder(self, "t/", "medic.asl\nsoldier.asl\n");
    test_host_file(&self->host, "t/soldier.asl", "");
    field_start(self, "t:2", "idle.asl");
    assert_null(self->troops[0].body->tally.fault);
    assert_contains(self->troops[1].body->tally.fault, "t/medic.asl: ");
    assert_int_equal(field_try(self, "t/soldier.asl,t/medic.asl", "idle.asl"),
                     WITS_ERROR_NOT_FOUND);
}

static void classes_come_from_beliefs_then_names_then_turns(void **state) {
    field *self = *state;
    test_host_file(&self->host, "medic.asl", "type(\"CLASS_FIELDOPS\").");
    test_host_file(&self->host, "medic.lap", ALWAYS("RunToFlag"));
    field_start(self, "medic.asl,medic.lap,idle.asl:2", "Otto=idle.asl");
    assert_string_equal(roll(self), "allied_fieldops1:medic.asl allied_medic1:medic.lap "
                                    "allied_fieldops2:idle.asl allied_soldier1:idle.asl "
                                    "Otto:idle.asl ");
    self->def.troops = "fieldops:2";
    field_start(self, "idle.asl", "medic.lap");
    assert_string_equal(roll(self), "allied_fieldops1:idle.asl allied_fieldops2:idle.asl "
                                    "axis_medic1:medic.lap ");
}

static void the_nearest_library_is_used_unless_one_is_named(void **state) {
    field *self = *state;
    test_host_file(&self->host, "mas/jgomas.asl", "");
    test_host_file(&self->host, "mas/own/jgomas.asl", "");
    test_host_file(&self->host, "mas/own/a.asl", LIBRARY);
    test_host_file(&self->host, "mas/bare/a.asl", LIBRARY);
    test_host_file(&self->host, "mas/up/a.asl", "{ include(\"../jgomas.asl\") }");
    test_host_file(&self->host, "far/up/a.asl", "{ include(\"../jgomas.asl\") }");
    const char *team = "mas/own/a.asl,mas/bare/a.asl,mas/up/a.asl,far/up/a.asl";
    field_start(self, team, "idle.asl");
    assert_string_equal(library_of(self, 0), "mas/own/jgomas.asl");
    assert_string_equal(library_of(self, 1), "mas/jgomas.asl");
    assert_string_equal(library_of(self, 2), "mas/jgomas.asl");
    assert_string_equal(library_of(self, 3), "builtin:ctf/jgomas.asl");
    static const char *const named[][2] = {{"builtin", "builtin:ctf/jgomas.asl"},
                                           {"./mas/own/jgomas.asl", "mas/own/jgomas.asl"}};
    for (size_t i = 0; i < WT_COUNT(named); i++) {
        self->def.library = named[i][0];
        field_start(self, team, "idle.asl");
        for (uint32_t troop = 0; troop < 4; troop++) {
            assert_string_equal(library_of(self, troop), named[i][1]);
        }
    }
    field_start(self, "easy", "idle.asl");
    assert_string_equal(library_of(self, 0), "builtin:ctf/jgomas.asl");
    self->def.library = "far/jgomas.asl";
    assert_int_equal(field_try(self, team, "idle.asl"), WITS_ERROR_NOT_FOUND);
    assert_string_equal(self->host.codes, "bad-library ");
}

static void a_wrong_def_is_refused_with_a_reason(void **state) {
    field *self = *state;
    static const char *const mixes[][2] = {{"soldeir:3", "did you mean 'soldier'?"},
                                           {"medic:x", "from 0 to 64"},
                                           {"medic:0", "from 1 to 63 troops"},
                                           {"medic,", "'' is not soldier"}};
    for (size_t i = 0; i < WT_COUNT(mixes); i++) {
        self->def.troops = mixes[i][0];
        assert_int_equal(field_try(self, "default", "default"), WITS_ERROR_ARGUMENT);
        assert_contains(self->host.log, mixes[i][1]);
    }
    self->def.troops = NULL;
    assert_int_equal(field_try(self, "Manager=idle.asl", "idle.asl"), WITS_ERROR_ARGUMENT);
    assert_int_equal(field_try(self, "defalt", "idle.asl"), WITS_ERROR_NOT_FOUND);
    assert_contains(self->host.log, "did you mean 'default'?");
    self->def.free_for_all = true;
    assert_int_equal(field_try(self, "idle.asl", "idle.asl"), WITS_ERROR_ARGUMENT);
    assert_string_equal(self->host.codes, "too-many-teams ");
    self->def.game = "deathmatch";
    self->def.troops = "medic";
    assert_int_equal(field_try(self, "default", "default"), WITS_ERROR_ARGUMENT);
    assert_string_equal(self->host.codes, "bad-match ");
}

static wits_status play_a_little(void *context) {
    field *self = context;
    wits_status status = field_try(self, "t", "idle.asl");
    if (status == WITS_OK) {
        field_pose(self, 0, 63.99, 36, 1);
    }
    for (uint32_t step = 0; status == WITS_OK && step < 4; step++) {
        status = wits_match_step(self->match);
    }
    wits_match_destroy(self->match);
    self->match = NULL;
    return status;
}

static void any_allocation_may_fail(void **state) {
    field *self = *state;
    self->def.troops = "soldier,medic";
    give_folder(self, "t/", "medic.asl\nsoldier.asl\n");
    test_host_file(&self->host, "t/jgomas.asl",
                   "!go. +!go <- .send_msg_with_conversation_id(\"Manager\", tell, a, \"INIT\");"
                   "update_destination(pos(76, 0, 36)); move(33).");
    test_host_file(&self->host, "t/soldier.asl", LIBRARY);
    test_host_file(&self->host, "t/medic.asl", "((");
    test_each_allocation_failing(&self->host, play_a_little, self);
}

static void a_folders_library_never_plays_and_a_lone_brain_fills_the_mix(void **state) {
    field *self = *state;
    give_folder(self, "t/", "bot.asl\njgomas.asl\n");
    test_host_file(&self->host, "t/bot.asl", LIBRARY);
    test_host_file(&self->host, "t/jgomas.asl", "");
    self->def.library = "builtin";
    field_start(self, "t", "idle.asl");
    assert_string_equal(roll(self), "allied_soldier1:bot.asl axis_soldier1:idle.asl ");
    self->def.troops = "soldier,medic";
    field_start(self, "t", "idle.asl:1");
    assert_string_equal(roll(self),
                        "allied_soldier1:bot.asl allied_medic1:bot.asl axis_soldier1:idle.asl ");
    give_folder(self, "t/", "jgomas.asl\n");
    assert_int_equal(field_try(self, "t", "idle.asl"), WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes, "empty-team ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(a_folder_plays_its_standard_files_for_each_side),
        field_test(a_missing_class_is_played_by_a_spare_file_first),
        field_test(a_file_of_a_folder_that_cannot_be_read_costs_one_troop),
        field_test(classes_come_from_beliefs_then_names_then_turns),
        field_test(the_nearest_library_is_used_unless_one_is_named),
        field_test(a_wrong_def_is_refused_with_a_reason),
        field_test(any_allocation_may_fail),
        field_test(a_folders_library_never_plays_and_a_lone_brain_fills_the_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
