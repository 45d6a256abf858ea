#include "bdi/saving.h"

#include <stdio.h>

#include "base/compiler.h"

typedef struct walking {
    int32_t steps;
} walking;

static void say(const wits_call *call, const char *line) {
    test_agents *agents = call->context;
    size_t length = strlen(agents->printed);
    (void)snprintf(agents->printed + length, sizeof agents->printed - length, "%s\n", line);
}

static void start(const wits_call *call) {
    say(call, "start");
}

static wits_result walk(const wits_call *call) {
    walking *state = call->state;
    bool has_far_to_go =
        call->args[0].kind == WITS_NUMBER && ++state->steps < call->args[0].as.number;
    return has_far_to_go ? WITS_RUNNING : WITS_FINISHED;
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    say(call, reason == WITS_STOP_RELOADED   ? "reloaded"
              : reason == WITS_STOP_FINISHED ? "arrived"
                                             : "stopped");
}

static wits_value post(const wits_call *call) {
    (void)call;
    return wits_entity(7);
}

void add_walking(test_agents *agents) {
    static const wits_parameter parameters[] = {{.name = "steps", .description = ""}};
    static const wits_field fields[] = {WITS_FIELD(walking, steps, WITS_FIELD_INT32)};
    wits_action_def def = wits_action_defaults();
    def.name = "walk";
    def.start = start;
    def.run = walk;
    def.stop = stop;
    def.context = agents;
    def.parameters = parameters;
    def.parameter_count = WT_COUNT(parameters);
    def.fields = fields;
    def.field_count = WT_COUNT(fields);
    assert_ok(wits_define_action(agents->vocabulary, &def));
    assert_ok(wits_add_sense(agents->vocabulary, "post", "", post));
}

const char sampler_source[] =
    "edge(a, b). edge(b, c)[cost(2), toll(1)]. edge(a, c). ~open(gate). far::thing(1).\n"
    "path(X, Y, [X, Y]) :- edge(X, Y).\n"
    "path(X, Z, [X | P]) :- edge(X, Y) & path(Y, Z, P).\n"
    "key(k(_)). !main.\n"
    "+!main <- !queries; !loops; !failures; !waits; !forks; !code; !scopes; !talk; !things;\n"
    "    .print(done).\n"
    "+!queries : path(a, c, P) & .length(P, 3) & not path(c, _, _) & (edge(z, _) | ~open(G))\n"
    "    <- .findall(r(X, L, K), edge(X, _) & key(K) & .setof(Y, path(X, Y, _), L), Rs);\n"
    "       F = (edge(U, V) & V \\== b); ?(F & U == a); ?(edge(b, c)[A] & A = toll(T));\n"
    "       ?(.member(M, [1, 2, 3]) & .range(R, 1, 4) & M + R == 7); ?(.desire(D) & main = D);\n"
    "       ?(weather(W) & W == wet); ?N::thing(_); ?age(Age); !tagged[t(1), t(2)];\n"
    "       .print(P, G, Rs, V, T, M, N, Age, .count(edge(_, _)), Age + .count(edge(a, _))).\n"
    "+?age(9).\n"
    "+!tagged[t(X)] : X > 1 <- .print(tagged, X).\n"
    "+!loops <- for (edge(X, Y)) { for (.member(I, [1])) { +seen(X, I) } };\n"
    "    for (edge(z, _)) { .fail }; +n(0);\n"
    "    while (n(N) & N < 2) { if (N == 0) { -+n(1) } else { -+n(2) } }; !sum(3, 0, S); "
    ".print(S).\n"
    "+seen(b, I) <- ++noted(I); --noted(I).\n"
    "-noted(I) <- .print(unnoted).\n"
    "+!sum(0, S, S). +!sum(N, A, S) <- !sum(N - 1, A + N, S).\n"
    "+!failures <- !risky(1); !slow[hard_deadline(3)].\n"
    "+!risky(X) <- !nowhere(X). -!risky(X)[error(E)] <- .wait(1); .print(E).\n"
    "+!slow <- .wait(1000). -!slow[error(E)] <- .print(E).\n"
    "^!slow[state(S)] <- .print(S).\n"
    "+!waits <- .at(\"now +1 ms\", {+!ring}); .wait({+bell(_)}); .wait(calm, 50, _);\n"
    "    .wait({+never}, 1, _); !!sleeper; .wait(1); .resume(sleeper); !alone.\n"
    "+!ring <- +bell(1); .wait(1); +calm.\n"
    "+!sleeper <- .suspend; .print(woken).\n"
    "@alone[atomic] +!alone <- (.wait(1); .print(left)) |&| .print(right).\n"
    "+!forks <- (walk(4); X = 1) |&| (Y = 2 ||| walk(100)); .print(X, Y).\n"
    "+!code <- .add_plan({@late +!late(X) : near(X) <- .remove_plan(late); .wait(1); .print(X)});\n"
    "    +{near(X) :- edge(a, X) & X \\== b}; !late(_); .remove_plan(old); !which;\n"
    "    B = {.wait(1); .print(Q)}; Q = quoted; B.\n"
    "@old +!which <- .print(old). +!which <- .print(new).\n"
    "+!scopes <- !guard(4).\n"
    "+!guard(K) <: path(_, d, _) <- !inner; +poke. {\n"
    "    +!inner : edge(_, c) <- .print(K).\n"
    "    +poke : edge(_, c) <- .wait(1); +edge(c, d). }\n"
    "+!talk <- .send(b, askOne, price(_), P); .send([b, b], askAll, price(_), Ps);\n"
    "    .send(b, achieve, chatter); .send(b, tellHow, {+!unused}); .wait(said(3)); .print(P, "
    "Ps).\n"
    "+!things <- .set.create(S); .map.create(M); .queue.create(Q, priority); .set.add(S, b);\n"
    "    .set.add(S, a); .map.put(M, k, f(_)); .queue.add(Q, 2); .queue.add(Q, 1); +kept(S);\n"
    "    ?(.member(X, S) & X == b); .print(S, Q, .length(M)); !chance.\n"
    "+!chance <- .set_random_seed(20); .post(E); +at(E); ?(.random(R, 9) & R < 0.5); .print(R, "
    "E).\n";

static const char friend[] = "price(5). price(6).\n"
                             "+!chatter <- for (.range(I, 1, 3)) { .send(a, tell, said(I)) }.\n";

wits_agent add_sampler(test_agents *agents, uint32_t budget) {
    static const char *const weathers[] = {"dry", "wet"};
    add_walking(agents);
    for (size_t i = 0; i < WT_COUNT(weathers); i++) {
        uint64_t cells[8];
        wits_scratch scratch = {cells, WT_COUNT(cells), 0};
        wits_value weather = wits_atom(weathers[i]);
        assert_ok(wits_crowd_assert(agents->crowd, wits_term(&scratch, "weather", &weather, 1)));
    }
    agents->agent_def.budget = budget;
    wits_agent busier = agents_add(agents, "a", sampler_source);
    agents_add(agents, "b", friend);
    assert_ok(wits_agent_post(busier, wits_atom("knock"), 0));
    return busier;
}

bool image_holds(const test_image *image, const char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= image->size; at++) {
        if (image->bytes[at] == (unsigned char)text[0] &&
            !memcmp(image->bytes + at, text, length)) {
            return true;
        }
    }
    return false;
}
