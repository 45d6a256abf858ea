// A studio in this process, on an empty folder "inside" that has a folder "outside" beside it.
#ifndef TEST_DESK_H
#define TEST_DESK_H

#include "cli/program.h"
#include "server/studio.h"

extern wt_studio *studio;

int open_desk(void **state);
int close_desk(void **state);
#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, open_desk, close_desk)

// Both take JSON with ' for ", and what they give lasts until the next call of either.
// The first gives the result. The second expects an error of that code, and gives the whole answer.
json_t *ask(const char *method, const char *params, ...) WT_PRINTF(2, 3);
json_t *expect_refusal(const char *code, const char *method, const char *params, ...)
    WT_PRINTF(3, 4);

// Follows a path such as "bodies.0.name". NULL if there is nothing there.
json_t *at(json_t *json, const char *path);
json_int_t number_at(json_t *json, const char *path);
const char *text_at(json_t *json, const char *path);

// The JSON as text, which lasts until the next call.
const char *spelt(const json_t *json);

#endif
