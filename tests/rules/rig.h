// One agent in a world that writes down what it does and prints.
//
// Its actions take anything, apart from aim(x, y). It has the sense AmmoLeft, which answers `ammo`;
// the sense forget, which retracts every `seen` fact; and the function Twice.
#ifndef TEST_RULES_RIG_H
#define TEST_RULES_RIG_H

#include <wits/inspect.h>
#include <wits/wits.h>

#include "base/buffer.h"
#include "support/support.h"

#define CHART(lines) "@startuml\n" lines "@enduml\n"

typedef struct rig {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_brain *brain;
    wits_crowd *crowd;
    wits_agent agent;
    wits_outcome outcome;
    uint32_t budget;
    uint32_t starts;
    double ammo;
    bool lint;
    wt_buffer deeds; // Such as "walk(1,2) " for a run, and "[text] " for a print.
} rig;

int rig_open(void **state);
int rig_close(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)

// Replaces the brain and the agent. The text is a diagram if it starts with @, < or "state".
wits_status rig_try(rig *self, const char *text);
void rig_load(rig *self, const char *text);
void rig_load_file(rig *self, const char *path);

// Fails unless loading gives just these, as "code@line:column ", and `part` among the messages.
#define assert_refused(self, text, codes, part)                                                    \
    rig_assert_refused(self, text, codes, part, __FILE__, __LINE__)
void rig_assert_refused(rig *self, const char *text, const char *codes, const char *part,
                        const char *file, int line);

// A fact such as "location foe 120 160 0", whose words are atoms and numbers.
wits_value rig_fact(wits_scratch *scratch, const char *words);
void rig_assert(rig *self, const char *words);

// Both return the deeds of that time alone. A pass is as many ticks as end in a pause.
const char *rig_tick(rig *self);
const char *rig_pass(rig *self);

// The brain in one of its formats. It lasts until the next tick.
const char *rig_print(rig *self, const char *format);

#endif
