// In a build without Duktape, no chart that needs a sandbox loads.
#include "engines/chart/sandbox.h"

bool wt_chart_has_duktape(void) {
    return false;
}

wits_status wt_chart_check_syntax(wt_chart_checker *checker, const wt_chart_code *code,
                                  wt_buffer *reason) {
    (void)checker;
    (void)code;
    (void)reason;
    return WITS_ERROR_NOT_FOUND;
}

void wt_chart_close_checker(wt_chart_checker *checker) {
    (void)checker;
}

bool wt_chart_use_sandbox(wt_chart_run *run, wt_chart_errand *errand) {
    (void)errand;
    return wt_chart_fail(run, run->program->states[0].node, "Wits was built without Duktape");
}

void wt_chart_close_sandbox(wt_chart_run *run) {
    (void)run;
}
