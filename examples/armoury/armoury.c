// A guard who stands still, and the way from there to a fix: docs/testing.md tells the story.
//
// Intruders come one after another, and each fight costs the guard a weapon. When the rack is empty
// the game saves what the guard has been thinking, and waits for its brain to be edited.
//
//   example_armoury BRAIN TRACE
#include <stdio.h>
#include <wits/record.h>
#include <wits/wits.h>

#include "host.h"

enum {
    WEAPON_COUNT = 2,
    INTRUDER_COUNT = 3,
    // Seconds after which a guard who does nothing is worth a bug report.
    PATIENCE = 3
};

static const char *const weapons[WEAPON_COUNT] = {"sword", "spear"};
static const char *const intruders[INTRUDER_COUNT] = {"thief", "wolf", "bandit"};

typedef struct armoury {
    int second;
    bool is_gone[WEAPON_COUNT];
    bool is_armed;
    int driven_off; // The next intruder is at the door.
    int last_deed;  // The second in which the guard last did anything.
} armoury;

static wits_result take(const wits_call *call) {
    armoury *world = call->user;
    for (int i = 0; i < WEAPON_COUNT; i++) {
        world->is_gone[i] |= wits_value_is(call->args[0], weapons[i]);
    }
    world->is_armed = true;
    world->last_deed = world->second;
    printf("%d s: takes the %s\n", world->second, call->args[0].as.text);
    return WITS_RUNNING_ONCE;
}

static wits_result attack(const wits_call *call) {
    armoury *world = call->user;
    printf("%d s: drives off the %s, %s\n", world->second, call->args[0].as.text,
           world->is_armed ? "and the weapon breaks" : "with bare hands");
    world->is_armed = false;
    world->driven_off++;
    world->last_deed = world->second;
    return WITS_RUNNING_ONCE;
}

static const wits_parameter weapon = {.name = "weapon", .type = WITS_TYPE_TEXT};
static const wits_parameter target = {.name = "target", .type = WITS_TYPE_TEXT};
static const host_word words[] = {
    {"take", "Takes a weapon from the rack.", .run = take, .parameter = &weapon},
    {"attack", "Drives an intruder off.", .run = attack, .parameter = &target},
    {0},
};

// Says what is so now. Only the differences reach the guard.
static bool tell_guard(wits_agent guard, const armoury *world) {
    wits_value all[WEAPON_COUNT];
    wits_value left[WEAPON_COUNT];
    uint32_t left_count = 0;
    for (int i = 0; i < WEAPON_COUNT; i++) {
        all[i] = left[left_count] = wits_atom(weapons[i]);
        left_count += !world->is_gone[i];
    }
    wits_value intruder = wits_atom(intruders[world->driven_off]);
    return !(wits_agent_set_percepts(guard, "weapon", 1, all, WEAPON_COUNT) ||
             wits_agent_set_percepts(guard, "on_rack", 1, left, left_count) ||
             wits_agent_set_percepts(guard, "armed", 0, NULL, world->is_armed) ||
             wits_agent_set_percepts(guard, "intruder", 1, &intruder, 1) ||
             wits_agent_set_percepts(guard, "sees", 1, &intruder, 1));
}

// Returns false once there is no more input. A broken edit leaves the old brain running.
static bool wait_for_edit(const host *game, wits_agent guard, const char *path) {
    printf("Edit %s, and press Enter to reload it.\n", path);
    fflush(stdout);
    int key = 0;
    while (key != '\n' && key != EOF) {
        key = getchar();
    }
    wits_brain *edited = key == EOF ? NULL : host_load(game, path);
    if (edited && wits_agent_reload(guard, edited, NULL) == WITS_OK) {
        puts("Reloaded.");
    }
    wits_brain_release(edited);
    return key != EOF;
}

static bool play(const host *game, wits_recorder *recorder, const char *brain, const char *trace) {
    armoury world = {0};
    wits_agent_def def = wits_agent_defaults();
    def.name = "guard";
    def.user = &world;
    def.brain = host_load(game, brain);
    wits_agent guard;
    bool ok = def.brain && wits_agent_create(game->crowd, &def, &guard) == WITS_OK;
    wits_brain_release(def.brain);
    for (; ok && world.driven_off < INTRUDER_COUNT; world.second++) {
        ok = tell_guard(guard, &world) &&
             wits_crowd_tick(game->crowd, WITS_SECONDS(world.second), NULL) == WITS_OK;
        if (ok && world.second - world.last_deed >= PATIENCE) {
            printf("%d s: stands still before the %s. Its thoughts go to %s.\n", world.second,
                   intruders[world.driven_off], trace);
            world.last_deed = world.second;
            ok =
                wits_recorder_dump(recorder, trace) == WITS_OK && wait_for_edit(game, guard, brain);
        }
    }
    return ok;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: example_armoury BRAIN TRACE\n", stderr);
        return 2;
    }
    // A flight recorder: it keeps the last ticks in memory, with all that a test of them needs.
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = 600;
    def.inputs = WITS_INPUTS_ALL;
    wits_recorder *recorder = NULL;
    host game;
    bool won = host_open(&game, words, 0) &&
               wits_recorder_create(game.runtime, &def, &recorder) == WITS_OK &&
               wits_recorder_attach(recorder, game.crowd) == WITS_OK &&
               play(&game, recorder, argv[1], argv[2]);
    puts(won ? "The armoury is safe." : "The armoury is lost.");

    wits_crowd_set_tracer(game.crowd, (wits_tracer){0});
    wits_recorder_destroy(recorder);
    host_close(&game);
    return !won;
}
