// The text of JGOMAS's statistics and of its viewers' frames.
#include "ctf/field.h"
#include "jgomas/java_number.h"
#include "jgomas/report.h"

static char storage[4096];

static void reals_are_written_as_java_writes_them(void **state) {
    (void)state;
    static const double doubles[] = {0, 224, -0.5, 0.001, -5.06e-4, 1e-4, 9999999.5, 1e7, 1.0 / 3};
    static const float floats[] = {0, 96, 200.0F / 3, 87.5F, 10.0F / 7};
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < WT_COUNT(doubles); i++) {
        wt_add_java_double(&text, doubles[i]);
        wt_buffer_add_string(&text, " ");
    }
    for (uint32_t i = 0; i < WT_COUNT(floats); i++) {
        wt_add_java_float(&text, floats[i]);
        wt_buffer_add_string(&text, " ");
    }
    assert_string_equal(wt_buffer_text(&text),
                        "0.0 224.0 -0.5 0.001 -5.06E-4 1.0E-4 9999999.5 1.0E7 0.3333333333333333 "
                        "0.0 96.0 66.666664 87.5 1.4285715 ");
}

static const char *statistics(const field *self, uint32_t winner, uint32_t seconds) {
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_jgomas_statistics(&text, self->game,
                         &(wits_match_result){.winner = winner, .steps = WT_STEPS(seconds)});
    return wt_buffer_text(&text);
}

#define ITEM(label, value) "\t\t* " label "\t" value "\n"

static void statistics_have_the_layout_and_the_sums_of_jgomas(void **state) {
    field *self = *state;
    field_start(self, "idle.asl:3", "idle.asl:3");
    self->troops[0].health = 90;
    self->troops[1].health = 45;
    self->troops[2].body->state = WITS_BODY_OUT;
    self->game->counts[WT_ALLIED] = (wt_ctf_counts){2, 1, 7, 8, 9, {{8, 5, 2, 1}, {10, 3, 1, 6}}};
    static const char *const lines[] = {
        "Winner Team: ALLIED\nDuration: [3m:8s]\n\nStatistics for ALLIED TEAM\n\t-GENERAL:\n",
        ITEM("Alive:       ", "2"),
        ITEM("Avrg. Health:", "67.5") "\n\t-OBJECTIVE:\n",
        ITEM("Times Taken: ", "2"),
        ITEM("Times Lost:  ", "1") "\n\t-SHOTS:\n",
        ITEM("EnemyHit:    ", "7"),
        ITEM("TeamHit:     ", "8"),
        ITEM("FailedHit:   ", "9"),
        ITEM("TOTAL:       ", "24") "\n\t-MEDIC PACKS:\n",
        ITEM("Delivered:   ", "8"),
        ITEM("Team Taken:  ", "5"),
        ITEM("Enemy Taken: ", "2"),
        ITEM("Not Taken:   ", "1") "\n\t-AMMO PACKS:\n",
        ITEM("Delivered:   ", "10"),
        ITEM("Team Taken:  ", "3"),
        ITEM("Enemy Taken: ", "1"),
        ITEM("Not Taken:   ", "6") "\n\t-EFICIENCY:\n",
        ITEM("Medic:       ", "0.875"),
        ITEM("FieldOps:    ", "0.4"),
        ITEM("Army:        ", "0.875") "\n\t-ANTI-EFICIENCY:\n",
        ITEM("Medic:       ", "0.25"),
        ITEM("FieldOps:    ", "0.1"),
        ITEM("Army:        ", "0.25") "\n\nStatistics for AXIS TEAM\n\t-GENERAL:\n",
        ITEM("Alive:       ", "3")};
    const char *text = statistics(self, WT_ALLIED, 188);
    for (uint32_t i = 0; i < WT_COUNT(lines); text += strlen(lines[i++])) {
        assert_memory_equal(text, lines[i], strlen(lines[i]));
    }
    // The axis have done nothing, and a zero divisor gives 0.
    assert_contains(text, ITEM("Army:        ", "0.0") "\n\t-ANTI");
    assert_contains(text, ITEM("Army:        ", "0.0") "\n\n");
    assert_contains(statistics(self, WT_AXIS, 3723), "Winner Team: AXIS!\nDuration: [1h:2m:3s]\n");
}

static void a_frame_lists_the_troops_and_then_the_objects(void **state) {
    field *self = *state;
    field_start(self, "A1=idle.asl", "T1=idle.asl");
    field_pose(self, 0, 108, 20, 1);
    field_pose(self, 1, 90.5, 44, -1);
    field_play(self, 1);
    self->troops[1].health = 64;
    self->troops[1].ammo = 7;
    self->troops[1].body->velocity = (wt_vector){-2, 0};
    self->game->packs[self->game->pack_count++] = (wt_pack){2, WT_MEDIC, WT_AXIS, {9, 10}, 99};
    self->game->packs[self->game->pack_count++] = (wt_pack){3, WT_FIELD_OPS, WT_AXIS, {11, 12}, 99};
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_jgomas_frame(&text, self->game);
    assert_string_equal(wt_buffer_text(&text),
                        "AGL 2 A1 1 100 100 100 1 (108.0, 0.0, 20.0) (0.0, 0.0, 0.0) "
                        "(1.0, 0.0, 0.0) T1 1 200 64 7 0 (90.5, 0.0, 44.0) (-2.0, 0.0, 0.0) "
                        "(-1.0, 0.0, 0.0) 3 3 1002 (11.0, 0.0, 12.0) 2 1001 (9.0, 0.0, 10.0) "
                        "1 1003 (0.0, 0.0, 0.0) \n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_are_written_as_java_writes_them),
        field_test(statistics_have_the_layout_and_the_sums_of_jgomas),
        field_test(a_frame_lists_the_troops_and_then_the_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
