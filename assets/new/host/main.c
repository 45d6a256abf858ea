// Plays the game for eight seconds.
//
//   game                             with guard.lap
//   game BRAIN                       with another brain, in any of the five languages
//   game --vocabulary > game.json    for `wits check` and `wits test --vocabulary game.json`
#include <stdio.h>

#include "game.h"

static bool write_out(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

static bool play(wits_runtime *runtime, wits_vocabulary *vocabulary, const char *path) {
    guard hero = {.thief_place = -1};
    wits_brain_def source = wits_brain_defaults();
    source.path = path;
    source.vocabulary = vocabulary;
    source.resolver.resolve = wits_resolve_beside; // Lets a brain call the others in its folder.
    wits_agent_def def = wits_agent_defaults();
    def.name = "guard";
    def.user = &hero;
    wits_crowd *crowd = NULL;
    wits_agent agent;
    bool failed = wits_brain_load(runtime, &source, &def.brain) ||
                  wits_crowd_create(runtime, NULL, &crowd) ||
                  wits_agent_create(crowd, &def, &agent);

    // The game's loop: move the world, and then let the brains decide.
    for (int second = 0; second < 8 && !failed; second++) {
        if (second == 3) {
            hero.thief_place = 6;
        }
        failed = wits_crowd_tick(crowd, WITS_SECONDS(second), NULL) || wits_agent_fault(agent);
    }

    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    return !failed;
}

int main(int argc, char **argv) {
    const char *argument = argc > 1 ? argv[1] : GAME_FOLDER "/guard.lap";
    wits_runtime_def hooks = wits_runtime_defaults();
    hooks.log = wits_log_to_stream(stderr); // A mistake in a brain is shown with its line.
    wits_runtime *runtime = NULL;
    wits_vocabulary *vocabulary = NULL;
    bool failed = wits_runtime_create(&hooks, &runtime) ||
                  wits_vocabulary_create(runtime, &vocabulary) || define_vocabulary(vocabulary);

    if (!failed && strcmp(argument, "--vocabulary") == 0) {
        failed = !wits_vocabulary_export(vocabulary, (wits_sink){write_out, stdout});
    } else if (!failed) {
        failed = !play(runtime, vocabulary, argument);
    }

    wits_vocabulary_release(vocabulary);
    wits_runtime_destroy(runtime);
    return failed;
}
