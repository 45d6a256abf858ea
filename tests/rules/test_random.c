// Seeded comparisons with brute force: of joins, of fixed points, and of inserted relays.
#include <stdio.h>

#include "base/random.h"
#include "rig.h"

enum {
    VALUES = 5,
    FREE = 3, // The variables that a rule prints. Each `not` may add one of its own.
    DEEPEST = 3,
    PREDICATES = 3,
    WILDCARD = -1
};

static const char *const values[VALUES] = {"0", "1", "two", "3.5", "a-longer-name"};

typedef enum formula_kind {
    PATTERN,
    DIFFERENT,
    AND,
    OR,
    NOT_ANY // No value of the next variable makes its part true.
} formula_kind;

typedef struct formula {
    formula_kind kind;
    int predicate;
    int args[2]; // A value, VALUES plus a variable, or WILDCARD.
    struct formula *parts[2];
} formula;

typedef struct trial {
    wt_random random;
    bool holds[PREDICATES][VALUES][VALUES];
    formula pool[1 << (DEEPEST + 1)];
    uint32_t used;
    char storage[8192];
    wt_buffer text;
} trial;

static int below(trial *on, int limit) {
    return (int)wt_random_below(&on->random, (uint32_t)limit);
}

static formula *make_formula(trial *on, int depth, int variables) {
    formula *made = &on->pool[on->used++];
    *made = (formula){.kind = (formula_kind)below(on, depth == DEEPEST ? 2 : 5)};
    made->predicate = below(on, PREDICATES);
    made->kind = made->kind == DIFFERENT && below(on, 2) ? PATTERN : made->kind;
    for (int i = 0; i < 2; i++) {
        made->args[i] = below(on, 3) ? VALUES + below(on, variables)
                                     : below(on, VALUES + 1) - (made->kind == PATTERN);
        if (made->kind == AND || made->kind == OR || (made->kind == NOT_ANY && i == 0)) {
            made->parts[i] = make_formula(on, depth + 1, variables + (made->kind == NOT_ANY));
        }
    }
    return made;
}

static void write_formula(trial *on, const formula *of, int variables) {
    wt_buffer *out = &on->text;
    if (of->kind == NOT_ANY) {
        wt_buffer_add_string(out, "(not (and ");
        write_formula(on, of->parts[0], variables + 1);
        wt_buffer_printf(out, " (value ?v%d)))", variables);
        return;
    }
    static const char *const heads[] = {"p0", "p1", "p2", "func equal", "and ", "or "};
    int head = of->kind == PATTERN ? of->predicate : PREDICATES - 1 + (int)of->kind;
    wt_buffer_printf(out, "(%s", heads[head]);
    for (int i = 0; i < 2; i++) {
        if (of->parts[i]) {
            write_formula(on, of->parts[i], variables);
        } else if (of->args[i] >= VALUES) {
            wt_buffer_printf(out, " ?v%d", of->args[i] - VALUES);
        } else {
            wt_buffer_printf(out, " %s", of->args[i] == WILDCARD ? "?_" : values[of->args[i]]);
        }
    }
    wt_buffer_add_string(out, of->kind == DIFFERENT ? " false)" : ")");
}

static bool is_true(const trial *on, const formula *of, int *bound, int variables) {
    int args[2];
    for (int i = 0; i < 2; i++) {
        args[i] = of->args[i] >= VALUES ? bound[of->args[i] - VALUES] : of->args[i];
    }
    bool found = false;
    switch (of->kind) {
    case PATTERN:
        for (int i = 0; i < VALUES * VALUES; i++) {
            found |= on->holds[of->predicate][i / VALUES][i % VALUES] &&
                     (args[0] == WILDCARD || args[0] == i / VALUES) &&
                     (args[1] == WILDCARD || args[1] == i % VALUES);
        }
        return found;
    case DIFFERENT:
        return args[0] != args[1];
    case NOT_ANY:
        for (bound[variables] = 0; bound[variables] < VALUES; bound[variables]++) {
            found |= is_true(on, of->parts[0], bound, variables + 1);
        }
        return !found;
    default:
        found = is_true(on, of->parts[0], bound, variables);
        return found == (of->kind == OR) ? found : is_true(on, of->parts[1], bound, variables);
    }
}

static void begin(trial *on, uint64_t seed) {
    *on = (trial){.random = wt_random_make(seed, 0)};
    on->text = wt_buffer_in(on->storage, sizeof on->storage);
    wt_buffer_add_string(&on->text, "(facts");
    for (int i = 0; i < VALUES; i++) {
        wt_buffer_printf(&on->text, " (value %s)", values[i]);
    }
    for (int p = 0; p < PREDICATES; p++) {
        int density = 1 + below(on, 8);
        for (int i = 0; i < VALUES * VALUES; i++) {
            bool holds = on->holds[p][i / VALUES][i % VALUES] = below(on, 10) < density;
            // The last predicate is concluded, and the others are given to the agent.
            if (holds && p == PREDICATES - 1) {
                wt_buffer_printf(&on->text, " (p%d %s %s)", p, values[i / VALUES],
                                 values[i % VALUES]);
            }
        }
    }
    wt_buffer_add_string(&on->text, ")\n");
}

static void give_facts(rig *self, trial *on) {
    bool shares = below(on, 2);
    for (int i = 0; i < (PREDICATES - 1) * VALUES * VALUES; i++) {
        int p = i / (VALUES * VALUES);
        char words[64];
        uint64_t cells[32];
        wits_scratch scratch = {cells, WT_COUNT(cells), 0};
        snprintf(words, sizeof words, "p%d %s %s", p, values[i / VALUES % VALUES],
                 values[i % VALUES]);
        if (on->holds[p][i / VALUES % VALUES][i % VALUES] && shares && below(on, 2)) {
            assert_ok(wits_crowd_assert(self->crowd, rig_fact(&scratch, words)));
        } else if (on->holds[p][i / VALUES % VALUES][i % VALUES]) {
            rig_assert(self, words);
        }
    }
}

// Half the trials pause all the time, and now and then go through a save while they do.
static const char *run(rig *self, trial *on) {
    static char image[1 << 16];
    self->budget = below(on, 2) ? 1000000 : 1 + (uint32_t)below(on, 30);
    rig_load(self, wt_buffer_text(&on->text));
    give_facts(self, on);
    wt_buffer_clear(&self->deeds);
    while (wits_agent_tick(self->agent, 0) == WITS_TICK_PAUSED) {
        wits_restore_def def = wits_restore_defaults();
        def.bytes = image;
        if (below(on, 60) == 0) {
            assert_ok(wits_agent_save(self->agent, image, sizeof image, &def.byte_count));
            assert_ok(wits_agent_restore(self->agent, &def));
        }
    }
    assert_string_equal(self->host.log, "");
    return wt_buffer_text(&self->deeds);
}

// Returns the length of the line if it is wanted, so that a sum shows any line too many.
static size_t check_line(const trial *on, const char *printed, const char *line, bool is_wanted) {
    if ((strstr(printed, line) != NULL) != is_wanted) {
        fail_msg("%s should %sbe among %s\n%s", line, is_wanted ? "" : "not ", printed,
                 on->storage);
    }
    return is_wanted ? strlen(line) : 0;
}

static void a_join_finds_what_trying_every_value_finds(void **state) {
    static trial on;
    uint32_t partial = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        begin(&on, seed);
        const formula *condition = make_formula(&on, 0, FREE);
        wt_buffer_add_string(&on.text, seed % 2 ? "(=> (and " : "(=> (and (value ?v1) ");
        write_formula(&on, condition, FREE);
        wt_buffer_add_string(&on.text,
                             " (value ?v0) (value ?v1) (value ?v2)) (print ?v0 ?v1 ?v2))");
        const char *printed = run(*state, &on);
        size_t length = 0;
        uint32_t count = 0;
        for (int i = 0; i < VALUES * VALUES * VALUES; i++) {
            int bound[FREE + DEEPEST + 1] = {i % VALUES, i / VALUES % VALUES, i / VALUES / VALUES};
            char line[64];
            snprintf(line, sizeof line, "[%s %s %s] ", values[bound[0]], values[bound[1]],
                     values[bound[2]]);
            bool is_wanted = is_true(&on, condition, bound, FREE);
            length += check_line(&on, printed, line, is_wanted);
            count += is_wanted;
        }
        assert_int_equal(strlen(printed), length);
        partial += count > 0 && count < VALUES * VALUES * VALUES;
    }
    assert_in_range(partial, 150, 300);
}

static void a_fixed_point_is_the_closure_whatever_the_order_of_the_rules(void **state) {
    static const char *const rules[] = {
        "(=> (and (value ?a) (value ?b) (not (path ?a ?b))) (print ?a ?b))\n",
        "(=> (and (path ?a ?b) (path ?b ?c)) (path ?a ?c))\n",
        "(=> (and (p0 ?a ?b) (p1 ?a ?b) (not (p2 ?b ?a))) (path ?a ?b))\n"};
    static trial on;
    for (uint64_t seed = 0; seed < 60; seed++) {
        begin(&on, seed);
        for (uint64_t i = 0; i < WT_COUNT(rules); i++) {
            wt_buffer_add_string(&on.text,
                                 rules[(seed + (1 + seed / 3 % 2) * i) % WT_COUNT(rules)]);
        }
        bool path[VALUES][VALUES];
        for (int a = 0; a < VALUES; a++) {
            for (int b = 0; b < VALUES; b++) {
                path[a][b] = on.holds[0][a][b] && on.holds[1][a][b] && !on.holds[2][b][a];
            }
        }
        for (int i = 0; i < VALUES * VALUES * VALUES; i++) {
            int via = i / VALUES / VALUES;
            path[i / VALUES % VALUES][i % VALUES] |=
                path[i / VALUES % VALUES][via] && path[via][i % VALUES];
        }
        const char *printed = run(*state, &on);
        for (int i = 0; i < VALUES * VALUES; i++) {
            char line[64];
            snprintf(line, sizeof line, "[%s %s] ", values[i / VALUES], values[i % VALUES]);
            check_line(&on, printed, line, !path[i / VALUES][i % VALUES]);
        }
    }
}

enum {
    DEVICES = 10
};

// Arrows lead from lower numbers to higher, so with enough relays each sees all of its inputs.
static void inserted_relays_make_every_inhibition_count(void **state) {
    static trial on;
    rig *self = *state;
    uint32_t mended = 0;
    self->lint = true;
    for (uint64_t seed = 0; seed < 100; seed++) {
        bool active[DEVICES] = {true};
        begin(&on, seed);
        wt_buffer_clear(&on.text);
        wt_buffer_add_string(&on.text, "@startuml\n[*] --> t0\n");
        for (int i = 0; i < DEVICES; i++) {
            wt_buffer_printf(&on.text, "state t%d <<threshold>>\nt%d --> s%d\n", i, i, i);
            wt_buffer_printf(&on.text, "s%d : (=> (and) (print %d))\n", i, i);
            if (i > 0) {
                int source = below(&on, i);
                int inhibitor = below(&on, 3) ? i : below(&on, i);
                active[i] = active[source] && (inhibitor == i || !active[inhibitor]);
                wt_buffer_printf(&on.text, "t%d --> t%d\n", source, i);
                wt_buffer_printf(&on.text, "%st%d --> t%d : <<inhibit>>\n",
                                 inhibitor == i ? "'" : "", inhibitor, i);
            }
        }
        wt_buffer_add_string(&on.text, "@enduml\n");
        rig_load(self, wt_buffer_text(&on.text));
        mended += self->host.codes[0] != '\0';
        snprintf(on.storage, sizeof on.storage, "%s", rig_print(self, "with-relays"));
        rig_load(self, on.storage);
        assert_string_equal(self->host.log, "");
        const char *printed = rig_tick(self);
        for (int i = 0; i < DEVICES; i++) {
            char line[16];
            snprintf(line, sizeof line, "[%d] ", i);
            check_line(&on, printed, line, active[i]);
        }
    }
    assert_in_range(mended, 20, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_join_finds_what_trying_every_value_finds),
        rig_test(a_fixed_point_is_the_closure_whatever_the_order_of_the_rules),
        rig_test(inserted_relays_make_every_inhibition_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
