// A small chart takes shortcuts, and a large one the general algorithm. Both must do the same.
#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "chart/rig.h"

enum {
    STATES = 14,
    PADDING = 64
};

typedef struct author {
    wt_random random;
    wt_buffer out;
    uint32_t count;
    bool has_eventless;
} author;

static const char *one_of(author *by, const char *const *choices, size_t count) {
    return choices[wt_random_below(&by->random, (uint32_t)count)];
}

static bool one_in(author *by, uint32_t odds) {
    return wt_random_below(&by->random, odds) == 0;
}

static void write_transition(author *by) {
    static const char *const events[] = {"a", "b", "c", "a.x", "inner"};
    static const char *const guards[] = {"true",
                                         "n > 2",
                                         "n &lt;= 4 &amp;&amp; In('s1')",
                                         "In('s3')",
                                         "n >= 1 &amp;&amp; n == 3 &amp;&amp; m > 0",
                                         "(n &lt; 3 &amp;&amp; m) &lt; 1"};
    static const char *const contents[] = {"",
                                           "",
                                           "<assign location='n' expr='n + 1'/>",
                                           "<assign location='n' expr='0'/>",
                                           "<assign location='m' expr=\"'2'\"/>",
                                           "<assign location='m' expr='n - 1'/>",
                                           "<log expr=\"In('s2')\"/>",
                                           "<w:call action='last'/>"};
    const char *event = one_of(by, events, WT_COUNT(events));
    wt_buffer_printf(&by->out, "<transition event='%s'", event);
    if (one_in(by, 2)) {
        wt_buffer_printf(&by->out, " cond=\"%s\"", one_of(by, guards, WT_COUNT(guards)));
    }
    if (!one_in(by, 4)) {
        wt_buffer_printf(&by->out, " target='%c%u'", one_in(by, 4) ? 'h' : 's',
                         (unsigned)wt_random_below(&by->random, 4) * (one_in(by, 2) ? 1 : 4));
    }
    wt_buffer_printf(&by->out, ">%s%s</transition>", one_of(by, contents, WT_COUNT(contents)),
                     event[0] != 'i' && one_in(by, 4) ? "<raise event='inner'/>" : "");
}

// Every state that a transition can name has a history, and so a child.
static void write_state(author *by, uint32_t depth) {
    unsigned number = (unsigned)by->count++;
    const char *tag = depth < 2 && one_in(by, 3) ? "parallel" : "state";
    wt_buffer_printf(&by->out, "<%s id='s%u'>", tag, number);
    if (one_in(by, 5)) {
        wt_buffer_printf(&by->out, "<onexit><log label='-%u' expr=\"In('s4')\"/></onexit>", number);
    }
    if (one_in(by, 6)) {
        wt_buffer_printf(&by->out, "<onentry><log label='+%u'/></onentry>", number);
    }
    for (uint32_t left = wt_random_below(&by->random, 4); left > 0; left--) {
        write_transition(by);
    }
    if (by->has_eventless && one_in(by, 4)) {
        wt_buffer_add_string(&by->out, "<transition cond='n > 5' target='s2'>"
                                       "<assign location='n' expr='0'/></transition>");
    }
    if (number < 4 || number % 4 == 0) {
        wt_buffer_printf(&by->out,
                         "<state id='c%u'/><history id='h%u' type='%s'>"
                         "<transition target='c%u'/></history>",
                         number, number, one_in(by, 2) ? "deep" : "shallow", number);
    }
    while (by->count < STATES && depth < 3 && !one_in(by, 3)) {
        write_state(by, depth + 1);
    }
    wt_buffer_printf(&by->out, "</%s>", tag);
}

static const char *write_chart(uint64_t seed, uint32_t padding) {
    static char text[1 << 15];
    author by = {wt_random_make(seed, 0), wt_buffer_in(text, sizeof text), 0, seed % 3 == 0};
    wt_buffer_add_string(&by.out, OPENING "<datamodel><data id='n' expr='0'/>"
                                          "<data id='m' expr='1'/></datamodel>");
    while (by.count < STATES) {
        write_state(&by, 0);
    }
    for (uint32_t i = 0; i < padding; i++) {
        wt_buffer_printf(&by.out, "<state id='unused%u'/>", (unsigned)i);
    }
    wt_buffer_add_string(&by.out, "</scxml>");
    assert_false(by.out.failed);
    return wt_buffer_text(&by.out);
}

// Leaves the whole course of a run in the journal.
static void play(rig *test, uint64_t seed, uint32_t padding) {
    static const char *const events[] = {"a", "b", "c", "a.x", "a.y", "unknown"};
    wt_random random = wt_random_make(seed, 1);
    test->journal[0] = '\0';
    test->agent_def.budget = seed % 4 ? 1000 : 3;
    start(test, write_chart(seed, padding));
    for (int round = 0; round < 40; round++) {
        for (uint32_t left = wt_random_below(&random, 3); left > 0; left--) {
            const char *event = events[wt_random_below(&random, WT_COUNT(events))];
            assert_ok(wits_agent_post(test->agent, wits_atom(event), 0));
        }
        int outcome = (int)tick(test);
        size_t used = strlen(test->journal);
        snprintf(test->journal + used, sizeof test->journal - used, "[%d %s", outcome,
                 states(test));
        used = strlen(test->journal);
        snprintf(test->journal + used, sizeof test->journal - used, " %s]", data(test));
    }
}

static void a_small_chart_does_what_a_large_one_does(void **state) {
    static char small[sizeof((rig *)0)->journal];
    rig *test = *state;
    for (uint64_t seed = 0; seed < 150; seed++) {
        play(test, seed, 0);
        memcpy(small, test->journal, sizeof small);
        play(test, seed, PADDING);
        assert_string_equal(small, test->journal);
    }
}

static void a_guard_of_clauses_keeps_its_meaning(void **state) {
    static const struct {
        const char *guard;
        const char *reached;
    } cases[] = {{"n > 1 &amp;&amp; In('a') &amp;&amp; n &lt;= 2", "b"},
                 {"n > 1 &amp;&amp; In('b')", "a"},
                 {"n > 1 &amp;&amp; text > 4", "b"},
                 {"n > 2 &amp;&amp; n > 0 || n == 2", "b"},
                 {"(n > 2 &amp;&amp; n) &lt; 1", "b"}};
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 CHART("<datamodel><data id='n' expr='2'/><data id='text' expr=\"'5'\"/>"
                       "</datamodel><state id='a'><transition event='e' cond=\"%s\" target='b'/>"
                       "</state><state id='b'/>"),
                 cases[i].guard);
        start(test, text);
        post(test, "e");
        assert_states(test, cases[i].reached);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_small_chart_does_what_a_large_one_does),
        TEST(a_guard_of_clauses_keeps_its_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
