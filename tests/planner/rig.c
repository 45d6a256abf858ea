#include "rig.h"

wits_status rig_load(struct rig *rig, test_host *host, const char *domain, const char *problem) {
    *rig = (struct rig){0};
    wits_pddl_def def = wits_pddl_defaults();
    def.path = "d";
    def.text = domain;
    wits_status status = wits_domain_load(host->runtime, &def, &rig->domain);
    def.path = "p";
    def.text = problem;
    return status == WITS_OK && problem ? wits_problem_load(rig->domain, &def, &rig->problem)
                                        : status;
}

wits_status rig_ground(struct rig *rig, const wits_task_def *def) {
    wits_search_destroy(rig->search);
    wits_task_destroy(rig->task);
    rig->search = NULL;
    wits_status status = wits_task_create(rig->problem, def, &rig->task);
    return status == WITS_OK ? wits_search_create(rig->task, &rig->search) : status;
}

void rig_open(struct rig *rig, test_host *host, const char *domain, const char *problem) {
    wits_status status = rig_load(rig, host, domain, problem);
    if (status != WITS_OK) {
        print_error("%s", host->log);
    }
    assert_ok(status);
    assert_ok(rig_ground(rig, NULL));
}

void rig_close(struct rig *rig) {
    wits_search_destroy(rig->search);
    wits_task_destroy(rig->task);
    wits_problem_destroy(rig->problem);
    wits_domain_destroy(rig->domain);
}

bool rig_solve(struct rig *rig, const wits_search_def *def, uint64_t budget, wits_plan *plan) {
    wits_search_outcome outcome;
    assert_ok(wits_search_start(rig->search, def));
    do {
        assert_ok(wits_search_run(rig->search, budget, &outcome));
    } while (outcome == WITS_SEARCH_PAUSED || outcome == WITS_SEARCH_IMPROVED);
    assert_int_equal(wits_search_plan(rig->search, plan), outcome == WITS_SEARCH_FOUND);
    return outcome == WITS_SEARCH_FOUND;
}

const char *rig_spell(struct rig *rig, const wits_plan *plan) {
    wt_buffer text = wt_buffer_in(rig->text, sizeof rig->text);
    for (uint32_t i = 0; i < plan->length; i++) {
        wt_buffer_add_string(&text, i ? " " : "");
        wits_instance_print(rig->problem, wits_task_action(rig->task, plan->actions[i]),
                            wt_buffer_sink(&text));
    }
    assert_false(text.failed);
    return wt_buffer_text(&text);
}

const char *rig_plan(struct rig *rig, wits_search_method method, const wits_plan_request *request) {
    wits_search_def def = wits_search_defaults();
    def.method = method;
    def.request = request ? *request : def.request;
    wits_plan plan;
    return rig_solve(rig, &def, WITS_UNLIMITED_WORK, &plan) ? rig_spell(rig, &plan) : "none";
}

const char *rig_why(struct rig *rig, const wits_plan_request *request) {
    wits_explanation *why;
    assert_ok(wits_explanation_create(rig->task, request, &why));
    wt_buffer text = wt_buffer_in(rig->text, sizeof rig->text);
    wt_buffer_add_string(&text, why->text);
    wits_explanation_destroy(why);
    return wt_buffer_text(&text);
}

uint32_t rig_atom(const struct rig *rig, const char *fact) {
    uint32_t numbers[8] = {0};
    for (size_t count = 0; *fact; count++) {
        char word[64] = "";
        size_t length = strcspn(fact, " ");
        memcpy(word, fact, length);
        numbers[count] = count ? wits_problem_find_object(rig->problem, word)
                               : wits_domain_find_predicate(rig->domain, word);
        fact += length + (fact[length] == ' ');
    }
    return wits_task_find_atom(rig->task, numbers[0], numbers + 1);
}
