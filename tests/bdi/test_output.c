// The internal actions that print.
#include "bdi/agents.h"

static void print_joins_its_arguments(void **state) {
    (void)state;
    assert_steps_print(".print(\"a \", 1, f(\"s\"), X)", "a 1f(\"s\")X<no-value>\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(print_joins_its_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
