// What the PDDL readers accept, and what they say about the rest.
#include "rig.h"

#define HEAD                                                                                       \
    "(define (domain d) (:types room box) (:constants hall - room)\n"                              \
    "(:predicates (at ?b - box ?r - room) (lit ?r - room) (tidy)) (:functions (total-cost) "       \
    "(fuel))\n"
#define ACTION(parts) HEAD "(:action push :parameters (?b - box ?r - room)\n" parts "))"
#define FINE ACTION(":precondition (lit ?r) :effect (at ?b ?r)")
#define PROBLEM(sections)                                                                          \
    "(define (problem p) (:domain d) (:objects crate - box) (:metric minimize "                    \
    "(total-cost))\n" sections ")"

static const struct {
    const char *domain;
    const char *problem;
    const char *codes;
    const char *words;
} slips[] = {
    {ACTION(":effect (litt ?r)"), NULL, "unknown-predicate@4:10 ", "did you mean 'lit'?"},
    {ACTION(":effect (lit ?room)"), NULL, "unknown-variable@4:14 ", ":parameters"},
    {ACTION(":effect (lit hal)"), NULL, "unknown-object@4:14 ", "did you mean 'hall'?"},
    {ACTION(":effect (at ?b)"), NULL, "wrong-arity@4:9 ", "takes 2 arguments, not 1: (at ?b ?r)"},
    {ACTION(":effect (lit ?b)"), NULL, "wrong-type@4:14 ", "'?b' has the type box"},
    {ACTION(":effect (forall (?x - rom) (lit ?x))"), NULL, "unknown-type@4:23 ", "'room'?"},
    {ACTION(":precondition (and (forall (?x) (lit ?x)) (lit ?x))"), NULL, "unknown-variable@4:48 ",
     "'?x'"},
    {ACTION(":effect (at ?b, ?r)"), NULL, "bad-character@4:15 ", "no commas"},
    {ACTION("// tidy up"), NULL, "bad-character@4:1 ", "starts with ';'"},
    {ACTION(":effect (lit\xC2\xA0?r)"), NULL, "bad-character@4:13 ", "no-break space"},
    {HEAD "(:action a :parameters (?x \xE2\x80\x93 box)))", NULL, "bad-character@3:28 ",
     "long dash"},
    {HEAD "(:action a :parameters (?x- box)))", NULL, "syntax@3:25 ", "a blank before the '-'"},
    {ACTION(":effect ((tidy) (lit ?r))"), NULL, "syntax@4:9 ", "with 'and'"},
    {ACTION(":vars (?x)"), NULL, "not-supported@4:1 ", "move them to :parameters"},
    {ACTION(":efect (tidy)"), NULL, "syntax@4:1 ", "did you mean ':effect'?"},
    {ACTION(":effect (tidy) (lit ?r)"), NULL, "syntax@4:16 ", "(and ...)"},
    {ACTION(":effect (or (tidy))"), NULL, "syntax@4:10 ", "single facts"},
    {ACTION(":precondition (not (tidy) (lit ?r))"), NULL, "syntax@4:15 ", "1 part, not 2"},
    {ACTION(":precondition (and (tidy)\n:effect (tidy)"), NULL, "unclosed-bracket@5:1 ", "missing"},
    {ACTION(":precondition (and (lit ?r (tidy)) :effect (tidy)"), NULL, "unclosed-bracket@4:28 ",
     "inside the fact before it"},
    {ACTION(":precondition (tidy))\n:effect (tidy)"), NULL, "extra-bracket@5:1 ", "too many"},
    {ACTION(":precondition (> (fuel) 1)"), NULL, "not-supported@4:16 ", "numeric fluents"},
    {ACTION(":effect (decrease (fuel) 1)"), NULL, "not-supported@4:10 ", "numeric fluents"},
    {ACTION(":effect (increase (fuel) 1)"), NULL, "not-supported@4:10 ", "numeric fluents"},
    {ACTION(":effect (when (tidy) (increase (total-cost) 1))"), NULL, "not-supported@4:23 ",
     "when"},
    {ACTION(":effect (increase (total-cost) -1)"), NULL, "bad-cost@4:32 ", "from 0"},
    {HEAD "(:durative-action fly))", NULL, "not-supported@3:2 ", "durative actions"},
    {HEAD "(:acton fly))", NULL, "unknown-section@3:2 ", "did you mean ':action'?"},
    {HEAD "(:action a) (:action A))", NULL, "duplicate-name@3:22 ", "already"},
    {HEAD "(:action a :parameters (?x ?x)))", NULL, "duplicate-variable@3:28 ", "twice"},
    {HEAD "(:action a :parameters (x)))", NULL, "syntax@3:25 ", "starts with '?'"},
    {HEAD "(:derived (tidy) (not (tidy))))", NULL, "negation-cycle@3:11 ", "its own negation"},
    {HEAD "(:derived (tidy) (lit hall)) (:action a :effect (tidy)))", NULL, "derived-changed@3:49 ",
     "no action can change it"},
    {"(define (domain d) (:types a - b b - a))", NULL, "type-cycle@1:38 ", "a kind of"},
    {"; nothing", NULL, "syntax@1:9 ", "(define (domain NAME) ...)"},
    {PROBLEM(""), NULL, "wrong-file@1:9 ", "the domain comes first"},
    {FINE, PROBLEM("(:init (at hall crate)) (:goal (tidy))"), "wrong-type@2:12 wrong-type@2:17 ",
     "'hall' has the type room, but argument 1 of 'at' must have the type box"},
    {FINE, PROBLEM("(:init (and (tidy))) (:goal (tidy))"), "syntax@2:9 ", "plain list"},
    {FINE, PROBLEM("(:init (at 5 (tidy))) (:goal (tidy))"), "not-supported@2:9 ", "timed"},
    {FINE, PROBLEM("(:init (= (fuel) 1) (= (fuel) 2)) (:goal (tidy))"), "duplicate-value@2:24 ",
     "(fuel)"},
    {FINE, PROBLEM("(:goal (at crat hall))"), "unknown-object@2:12 ", "did you mean 'crate'?"},
    {FINE, PROBLEM("(:goal (tidy) (tidy))"), "syntax@2:2 ", "one condition"},
    {FINE, PROBLEM("(:goal (tidy)) (:goal (tidy))"), "repeated-section@2:17 ", "(and ...)"},
    {FINE, PROBLEM("(:metric maximize (fuel)) (:goal (tidy))"), "repeated-section@2:2 ",
     "has its :metric already"},
    {FINE, PROBLEM("(:domain other) (:goal (tidy))"), "repeated-section@2:2 ",
     "has its :domain already"},
    {FINE, PROBLEM("(:init)"), "syntax@2:8 ", "(:goal CONDITION)"},
};

static void each_slip_gets_one_located_message(void **state) {
    test_host *host = *state;
    for (size_t i = 0; i < WT_COUNT(slips); i++) {
        struct rig rig;
        test_host_clear_log(host);
        assert_int_equal(rig_load(&rig, host, slips[i].domain, slips[i].problem), WITS_ERROR_INPUT);
        assert_contains(host->log, slips[i].words);
        assert_string_equal(host->codes, slips[i].codes);
        rig_close(&rig);
    }
}

static void old_and_loose_spellings_are_read(void **state) {
    struct rig rig;
    rig_open(&rig, *state,
             "(in-package \"PDDL\")\r\n(DEFINE (Domain D)\r\n"
             "(:action Go :parameters (?a ?b -place) :precondition(AT?a) :effect (and (at ?B)))\r\n"
             "(:predicates (at ?x - (either place ship)) (in ?x ?x)) (:types ship place - thing))",
             "(define (problem p) (:domain d) (:objects - ship Dock tile3,4 caf\xC3\xA9 - place)\n"
             "(:init (at dock) (not (at caf\xC3\xA9))) (:goal (at caf\xC3\xA9))\n"
             "(:length (:serial 1)))");
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_FAST, NULL), "(go dock caf\xC3\xA9)");
    assert_string_equal(((test_host *)*state)->codes, "");
    rig_close(&rig);
}

static void sections_that_are_lists_add_up(void **state) {
    struct rig rig;
    rig_open(&rig, *state,
             "(define (domain d) (:types a) (:types b) (:constants x - a) (:constants y - b)\n"
             "(:predicates (p ?a - a)) (:predicates (q ?b - b) (done ?a ?b))\n"
             "(:action go :parameters (?a - a ?b - b) :precondition (and (p x) (q y))\n"
             ":effect (done ?a ?b)))",
             "(define (problem p) (:objects u - a) (:objects v - b) (:init (p x)) (:init (q y))\n"
             "(:goal (done u v)))");
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_FAST, NULL), "(go u v)");
    rig_close(&rig);
}

static void without_a_metric_each_action_costs_one(void **state) {
    test_host *host = *state;
    struct rig rig;
    wits_plan plan;
    rig_open(&rig, host, ACTION(":effect (and (tidy) (increase (total-cost) 9))"),
             "(define (problem p) (:domain other) (:objects b - box) (:goal (tidy)))");
    assert_string_equal(host->codes, "other-domain@1:21 no-metric@1:9 ");
    assert_true(rig_solve(&rig, NULL, 1, &plan) && plan.cost == 1);
    rig_close(&rig);
}

static void lint_finds_what_is_idle(void **state) {
    test_host *host = *state;
    wits_pddl_def def = wits_pddl_defaults();
    def.text = ACTION(":precondition (and (lit ?r) (at ?b ?r))) (:action b :parameters (?x) "
                      ":effect (lit hall)");
    def.lint = true;
    wits_domain *domain;
    assert_ok(wits_domain_load(host->runtime, &def, &domain));
    assert_string_equal(host->codes, "unused-predicate@2:54 no-effect@3:10 unused-parameter@4:66 ");
    wits_problem *problem;
    def.text = PROBLEM("(:objects crate) (:goal (and (lit hall) (not (tidy)) (at crate hall)))");
    test_host_clear_log(host);
    assert_ok(wits_problem_load(domain, &def, &problem));
    assert_string_equal(host->codes, "duplicate-object@2:11 hopeless-goal@2:54 ");
    wits_problem_destroy(problem);
    wits_domain_destroy(domain);
}

static void assert_span(const wits_domain *domain, wits_span span, const char *text) {
    assert_int_equal(span.end - span.begin, strlen(text));
    assert_memory_equal(wits_domain_text(domain) + span.begin, text, strlen(text));
}

static void a_schema_knows_where_its_parts_are(void **state) {
    struct rig rig;
    assert_ok(
        rig_load(&rig, *state,
                 ACTION(":precondition (lit ?r) :effect (and (not (tidy)) (when (tidy) (at ?b "
                        "?r)))"),
                 NULL));
    const wits_schema *schema = wits_domain_schema(rig.domain, 0);
    assert_span(rig.domain, schema->name_span, "push");
    assert_span(rig.domain, schema->parameters_span, "(?b - box ?r - room)");
    assert_span(rig.domain, schema->parameters[1].type_span, "room");
    assert_int_equal(schema->precondition_count, 1);
    assert_span(rig.domain, schema->preconditions[0].span, "(lit ?r)");
    assert_int_equal(schema->effect_count, 2);
    assert_span(rig.domain, schema->effects[0].span, "(not (tidy))");
    assert_true(schema->effects[0].negated);
    assert_int_equal(schema->effects[0].predicate, wits_domain_find_predicate(rig.domain, "TIDY"));
    assert_int_equal(schema->effects[1].predicate, WITS_NONE);
    assert_null(wits_domain_schema(rig.domain, 1));
    rig_close(&rig);
}

static void a_plan_is_refused_at_its_first_fault(void **state) {
    static const char *const plans[][3] = {
        {"0: (PUSH crate hall) [1] ; fine", "", ""},
        {"", "goal-not-reached@1:1 required-here@2:55 ", "(at crate hall) is false"},
        {"(push crate hall)\n(push crate yard)", "step-fails@2:1 required-here@4:15 ",
         "step 2, (push crate yard), cannot be taken: (lit yard) is false"},
        {"(push hall hall)", "step-fails@1:1 ", "?b must have the type box"},
        {"(psh crate hall)", "unknown-action@1:2 ", "did you mean 'push'?"},
        {"(push crate)", "wrong-arity@1:1 ", "(push ?b ?r)"},
        {"push crate hall", "syntax@1:1 ", "in brackets"}};
    test_host *host = *state;
    struct rig rig;
    assert_ok(rig_load(
        &rig, host, FINE,
        PROBLEM("(:objects yard - room) (:init (lit hall)) (:goal (and (at crate hall)))")));
    for (size_t i = 0; i < WT_COUNT(plans); i++) {
        wits_pddl_def def = wits_pddl_defaults();
        def.text = plans[i][0];
        uint32_t length;
        double cost;
        test_host_clear_log(host);
        assert_int_equal(wits_plan_validate(rig.problem, &def, &length, &cost),
                         i ? WITS_ERROR_INPUT : WITS_OK);
        assert_contains(host->log, plans[i][2]);
        assert_string_equal(host->codes, plans[i][1]);
    }
    rig_close(&rig);
}

// Whatever is left of the text either loads and can be searched, or gets a located error.
static void damage_is_survived(void **state) {
    static const char domain[] = HEAD
        "(:derived (tidy) (forall (?b - box) (exists (?r) (imply (lit ?r) (at ?b ?r)))))\n"
        "(:action push :parameters (?b - (either box) ?r) :precondition (not (= ?r hall))\n"
        ":effect (and (increase (total-cost) (fuel)) (forall (?x) (when (lit ?x) (at ?b ?x))))))";
    static const char problem[] =
        PROBLEM("(:init (lit hall) (= (fuel) 2)) (:goal (at crate hall))");
    test_host *host = *state;
    int loaded = 0;
    for (size_t cut = 0; cut < 2 * (sizeof domain + sizeof problem); cut++) {
        char texts[sizeof domain + sizeof problem];
        memcpy(texts, domain, sizeof domain);
        memcpy(texts + sizeof domain, problem, sizeof problem);
        // A word or a whole bracket goes; or one character does.
        char *at = texts + cut / 2;
        for (int depth = 0; *at && (depth || at == texts + cut / 2 || !strchr(" ()\n", *at));) {
            depth += cut % 2 ? 0 : (*at == '(') - (*at == ')' && depth);
            *at++ = ' ';
            at = cut % 2 ? texts + sizeof texts - 1 : at;
        }
        struct rig rig;
        test_host_clear_log(host);
        if (rig_load(&rig, host, texts, texts + sizeof domain) == WITS_OK) {
            assert_ok(rig_ground(&rig, NULL));
            rig_plan(&rig, WITS_SEARCH_FAST, NULL);
            loaded++;
        } else {
            assert_contains(host->codes, "@");
        }
        rig_close(&rig);
    }
    assert_true(loaded > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(each_slip_gets_one_located_message),
        test_with_host(old_and_loose_spellings_are_read),
        test_with_host(sections_that_are_lists_add_up),
        test_with_host(without_a_metric_each_action_costs_one),
        test_with_host(lint_finds_what_is_idle),
        test_with_host(a_schema_knows_where_its_parts_are),
        test_with_host(a_plan_is_refused_at_its_first_fault),
        test_with_host(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
