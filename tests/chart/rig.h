// One agent with a chart, in a world of a few words. What it does and logs is kept in a journal.
//   senses: `flag`, `level`, `foe` (an entity), `places` (a list), `echo(x)`
//   actions: `last` runs on, `once` waits for the world, `quick` finishes, `flop` fails, and
//            `aim(entity)` and `pick('left' or 'right')` finish
#ifndef TEST_CHART_RIG_H
#define TEST_CHART_RIG_H

#include <wits/inspect.h>
#include <wits/wits.h>

#include "base/compiler.h"
#include "support/support.h"

#define OPENING "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:w='urn:wits:chart'>\n"
#define CHART(body) OPENING body "</scxml>"
#define DATA(name, value) "<datamodel><data id='" name "' expr=\"" value "\"/></datamodel>"
#define SAY(text) "<log label='" text "'/>"
#define NOISY(id) "<onentry>" SAY("+" id) "</onentry><onexit>" SAY("-" id) "</onexit>"
// Keeps a chart off the native path.
#define ON_DUKTAPE "<script>function unused() {}</script>"

typedef struct rig {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_agent agent;
    wits_brain_def brain_def;
    wits_agent_def agent_def;
    wits_time now;
    bool flag;
    double level;
    char journal[1 << 16];
} rig;

int rig_open(void **state);
int rig_close(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

wits_status try_load(rig *test, const char *source, wits_brain **brain);
// Replaces the crowd, and ticks the new agent once.
wits_outcome start(rig *test, const char *source);
void reload(rig *test, const char *source);
wits_outcome tick(rig *test);
wits_outcome pass(rig *test, int milliseconds);
wits_outcome post(rig *test, const char *event);
wits_outcome post_value(rig *test, const char *event, wits_value value);

// These two last until the next call of either.
const char *states(rig *test);
const char *data(rig *test);
double number(rig *test, const char *name);

#define assert_states(test, wanted) assert_string_equal(states(test), wanted)
// It also clears the journal.
#define assert_journal(test, wanted)                                                               \
    do {                                                                                           \
        assert_string_equal((test)->journal, wanted);                                              \
        (test)->journal[0] = '\0';                                                                 \
    } while (0)

#endif
