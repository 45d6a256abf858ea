// Random edits of the examples and assets, chosen from what their outlines offer, as a page would.
#include <stdio.h>

#include "base/random.h"
#include "desk.h"

#define OURS(path) WITS_SOURCE_DIR "/" path

enum {
    SERIES_FOR_A_FILE = 2,
    EDITS_IN_A_SERIES = 40
};

static const char *const paths[] = {OURS("assets/ctf/teams/yaposh.lap"),
                                    OURS("assets/deathmatch/starter/bot.lap"),
                                    OURS("assets/deathmatch/teams/hard.lap"),
                                    OURS("assets/deathmatch/teams/layered.puml"),
                                    OURS("assets/planning/blocks.pddl"),
                                    OURS("assets/planning/shooter.pddl"),
                                    OURS("assets/stealth/maps/yard.map"),
                                    OURS("assets/stealth/teams/runner.lap"),
                                    OURS("examples/charts/shooter.puml"),
                                    OURS("examples/charts/zombie.scxml"),
                                    OURS("examples/chase/planned.puml"),
                                    OURS("examples/frogs/frog.puml"),
                                    OURS("examples/guard.lap"),
                                    OURS("examples/lamp/lamp.scxml"),
                                    OURS("examples/noughts/learner.scxml"),
                                    OURS("examples/noughts/rules.puml"),
                                    OURS("examples/planning/village.pddl"),
                                    OURS("examples/rules/agent1.puml"),
                                    OURS("examples/rules/agent2.puml"),
                                    OURS("examples/squad/fieldops.scxml"),
                                    OURS("examples/squad/soldier.puml"),
                                    OURS("tests/edit/classic.lap"),
                                    OURS("tests/edit/errand.pddl"),
                                    OURS("tests/nav/yard.map"),
                                    OURS("tests/script/traces/06-parameters/plan.lap"),
                                    OURS("tests/script/traces/12-adopt/plan.lap")};

typedef struct chooser {
    wt_random random;
    const wits_outline *outline;
    wits_setting setting;
    char fresh[32];
    char walls[4096];
} chooser;

static uint32_t below(chooser *dice, size_t limit) {
    return wt_random_below(&dice->random, (uint32_t)limit);
}

static const char *any_of(chooser *dice, const char *const *words) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    return count ? words[below(dice, count)] : NULL;
}

static const wits_part *any_part(chooser *dice) {
    return &dice->outline->parts[below(dice, dice->outline->part_count)];
}

static const char *any_stroke(chooser *dice, const char *walls) {
    snprintf(dice->walls, sizeof dice->walls, "%s", walls);
    for (uint32_t left = 1 + below(dice, 8); left > 0; left--) {
        char *cell = &dice->walls[below(dice, strlen(dice->walls))];
        *cell = (char)(*cell == '0' ? '1' : *cell == '1' ? '0' : *cell);
    }
    return dice->walls;
}

static const char *any_value(chooser *dice, const wits_part_field *field) {
    static const char *const awkward[] = {
        "",   "",    "a b", "x) (y", "\"",  "a\nb",   "]]>",          "<<fork>>", "a'/",   "{",
        "\\", "a;b", "&<",  "1",     "25%", "(hurt)", "(=> (a) (b))", "\xC3\xA9", "a / b", NULL};
    snprintf(dice->fresh, sizeof dice->fresh, "n%u", (unsigned)below(dice, 100000));
    if (below(dice, 3) == 0) {
        return any_of(dice, awkward);
    }
    if (strcmp(field->name, "walls") == 0) {
        return any_stroke(dice, field->value);
    }
    if (strcmp(field->name, "width") == 0 || strcmp(field->name, "height") == 0) {
        snprintf(dice->fresh, sizeof dice->fresh, "%u", (unsigned)(1 + below(dice, 30)));
        return dice->fresh;
    }
    return field->choices[0]                    ? any_of(dice, field->choices)
           : strcmp(field->type, "flag") == 0   ? (field->value[0] ? "" : "true")
           : strcmp(field->type, "number") == 0 ? "2"
           : strcmp(field->type, "lines") == 0  ? "(=> (seen ?x)\n    (near ?x))"
                                                : dice->fresh;
}

static bool offers(const char *const *kinds, const char *kind) {
    while (*kinds && strcmp(*kinds, kind) != 0) {
        kinds++;
    }
    return *kinds != NULL;
}

// Returns false if the parts that came up do not allow the operation that did.
static bool choose(chooser *dice, wits_edit *edit) {
    static const char *const places[] = {"into", "into", "before", "after", "instead"};
    const wits_part *part = any_part(dice);
    const wits_part *other = any_part(dice);
    uint32_t place = below(dice, WT_COUNT(places));
    const char *const *kinds = place < 2 ? other->into : place < 4 ? other->beside : other->instead;
    switch (below(dice, 12)) {
    case 0:
    case 1:
        *edit = ADD(any_of(dice, kinds), places[place], other->id);
        return edit->kind != NULL;
    case 2:
    case 3:
        if (part->field_count) {
            const wits_part_field *field = &part->fields[below(dice, part->field_count)];
            dice->setting = (wits_setting){field->name, any_value(dice, field)};
        }
        *edit = EDIT(.operation = "set", .part = part->id, .settings = &dice->setting,
                     .setting_count = 1);
        return part->field_count > 0;
    case 4:
        *edit = DELETE(part->id);
        return part->is_removable && below(dice, 2);
    case 5:
        *edit = CONNECT(part->id, other->id);
        edit->kind = any_of(dice, part->arrows);
        return edit->kind && other->is_target;
    case 6:
    case 7:
        *edit = RECONNECT(part->id, place < 2 ? other->id : NULL, place < 2 ? NULL : other->id);
        return part->target_count &&
               (place < 2 ? offers(other->arrows, part->kind) : other->is_target);
    default:
        *edit = MOVE(part->id, places[place], other->id);
        return part->is_movable && place < 4 && offers(kinds, part->kind);
    }
}

static uint32_t count_in(const char *text, const char *part) {
    uint32_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

// Our files write comments in one way for each language, and their strings hold no such marks.
static void assert_comments_survive(const char *original, const char *path, const char *text) {
    bool is_xml = strstr(path, ".scxml") != NULL;
    const char *mark = is_xml                                            ? "<!--"
                       : strstr(path, "classic") || strstr(path, ".map") ? "# "
                       : strstr(path, ".lap") || strstr(path, ".pddl")   ? "; "
                                                                         : "' ";
    for (const char *at = original; (at = strstr(at, mark)) != NULL; at++) {
        char comment[256];
        snprintf(comment, sizeof comment, "%.*s", (int)strcspn(at, "\n"), at);
        if (at == original || strchr(" \n", at[-1])) {
            assert_int_equal(count_in(text, comment), count_in(original, comment));
        }
    }
}

static const wits_part *find(const wits_outline *outline, const char *id) {
    for (uint32_t i = 0; i < outline->part_count; i++) {
        if (strcmp(outline->parts[i].id, id) == 0) {
            return &outline->parts[i];
        }
    }
    return NULL;
}

static bool is_under(const wits_outline *outline, const wits_part *part, const char *id) {
    while (id && strcmp(part->id, id) != 0 && part->parent != WITS_NONE) {
        part = &outline->parts[part->parent];
    }
    return id && strcmp(part->id, id) == 0;
}

// Whatever the edit does not name stays where it was. But the ids of regions go by their order,
// and those in a sub-chart by the name of its state.
static void assert_states_stay(const wits_outline *before, const wits_outline *after,
                               const wits_edit *edit) {
    const wits_part *named = edit->part ? find(before, edit->part) : NULL;
    if (strcmp(named ? named->kind : edit->kind, "region") == 0 ||
        (named && named->definition != WITS_NONE)) {
        return;
    }
    for (uint32_t i = 0; i < before->part_count; i++) {
        const wits_part *part = &before->parts[i];
        if (part->is_target && part->is_movable && !is_under(before, part, edit->part) &&
            !find(after, part->id)) {
            fail_msg("%s has gone", part->id);
        }
    }
}

// These go together, so that setting one may fill in or clear another.
static bool is_coupled(const wits_part *part, const char *field, const char *set) {
    static const char *const fields[] = {"unit", "operator", "formula", "walls", NULL};
    return offers(fields, field) || strcmp(set, "formula") == 0 || strcmp(part->kind, "wait") == 0;
}

static void assert_other_fields_stay(const wits_part *before, const wits_part *after,
                                     const char *set) {
    for (uint32_t i = 0; i < before->field_count; i++) {
        const wits_part_field *old = &before->fields[i];
        for (uint32_t n = 0; n < after->field_count; n++) {
            if (strcmp(after->fields[n].name, old->name) == 0 && strcmp(old->name, set) != 0 &&
                !is_coupled(before, old->name, set)) {
                assert_string_equal(after->fields[n].value, old->value);
            }
        }
    }
}

// Returns whether the edit was made.
static bool try_one(desk *self, chooser *dice, bool must_load) {
    wits_edit edit;
    dice->outline = self->outline;
    while (!choose(dice, &edit)) {
    }
    edit.must_load = must_load;
    if (desk_try(self, edit) != WITS_OK) {
        // What an outline offers may be refused for a reason, but adding never makes bad syntax.
        assert_false(!edit.part && strstr(self->host.codes, "edit-as-text"));
        return false;
    }
    wits_outline *before = self->outline;
    self->outline = NULL;
    const wits_outline *after = desk_look(self);
    assert_null(after->read_only);
    assert_true(after->loads || !must_load);
    assert_true(strcmp(edit.operation, "delete") == 0 || find(after, self->part));
    assert_states_stay(before, after, &edit);
    if (edit.settings) {
        assert_other_fields_stay(find(before, edit.part), find(after, self->part),
                                 edit.settings->field);
    }
    wits_outline_destroy(before);
    return true;
}

static void edit_at_random(desk *self, bool must_load) {
    static char original[16384];
    uint32_t made = 0;
    uint32_t tried = 0;
    for (uint32_t seed = 0; seed < SERIES_FOR_A_FILE * WT_COUNT(paths); seed++) {
        chooser dice = {.random = wt_random_make(seed, must_load)};
        desk_read(self, paths[seed % WT_COUNT(paths)]);
        desk_look(self);
        snprintf(original, sizeof original, "%s", desk_text(self));
        for (uint32_t i = 0; i < EDITS_IN_A_SERIES; i++, tried++) {
            made += try_one(self, &dice, must_load);
            assert_comments_survive(original, self->def.path, desk_text(self));
        }
    }
    print_message("%u of %u edits were made\n", (unsigned)made, (unsigned)tried);
    assert_true(made > tried / 2);
}

static void each_result_loads_or_the_edit_is_refused(void **state) {
    edit_at_random(*state, true);
}

static void drafts_can_be_edited_further(void **state) {
    edit_at_random(*state, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(each_result_loads_or_the_edit_is_refused),
        desk_test(drafts_can_be_edited_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
