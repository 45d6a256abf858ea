// Console commands that change the match, or how it plays.
#include "base/buffer.h"
#include "base/number.h"
#include "server/console.h"

// Answers another method for its effect alone. It takes over `params`.
static bool run_method(wt_console *console, const char *method, json_t *params) {
    json_t *result = wt_call_method(console->call, method, params);
    json_decref(result);
    return result != NULL;
}

// The params that would start this match again, or NULL.
static json_t *current_start(wt_console *console) {
    json_t *subject = wt_call_method(console->call, "subject", json_object());
    json_t *start = json_object_get(subject, "start");
    start = json_is_object(start)
                ? json_incref(start)
                : wt_call_fail(console->call, "no-match", "this needs a match; start one first");
    json_decref(subject);
    return start;
}

// Takes over `start`, which may be NULL after a failure.
static bool start_again(wt_console *console, json_t *start) {
    if (!start || !run_method(console, "start", start)) {
        return false;
    }
    const wits_match_def *setup = wt_subject_setup(console->call->subject);
    wt_console_say(console, "started %s on %s with %u agents", setup->game, setup->map,
                   wt_subject_agent_count(console->call->subject));
    return true;
}

static void start_with(wt_console *console, const char *name) {
    json_t *start = current_start(console);
    json_object_set_new(start, name, json_string(console->words));
    start_again(console, start);
}

static void change_map(wt_console *console) {
    const wt_subject *subject = console->call->subject;
    const wits_match_def *setup = subject ? wt_subject_setup(subject) : NULL;
    const wits_game *game = setup ? wits_game_find(setup->game) : NULL;
    if (console->words[0] || !game) {
        start_with(console, "map");
        return;
    }
    for (const wits_builtin *map = game->maps; map < game->maps + game->map_count; map++) {
        wt_console_say(console, "%c %-12s %s",
                       setup->map && strcmp(map->name, setup->map) == 0 ? '*' : ' ', map->name,
                       map->description);
    }
}

static void restart(wt_console *console) {
    if (console->words[0]) {
        start_with(console, "seed");
    } else {
        start_again(console, current_start(console));
    }
}

// Takes a team's number off the end of the words, or else gives the selected agent's team.
static int64_t take_team(const wt_console *console, size_t *length) {
    const char *space = strrchr(console->words, ' ');
    int64_t number = 0;
    *length = strlen(console->words);
    if (space && wt_parse_integer(space + 1, strlen(space + 1), &number)) {
        *length = (size_t)(space - console->words);
        return number > 0 ? number - 1 : -1;
    }
    const wits_match_result *standing = wt_subject_standing(console->call->subject);
    bool by_agent = console->agent < standing->agent_count &&
                    !wt_subject_setup(console->call->subject)->free_for_all;
    return by_agent ? standing->agents[console->agent].team : 0;
}

// A match's bodies are fixed when it starts, so it starts again with one more.
static void create(wt_console *console) {
    json_t *start = current_start(console);
    if (!start) {
        return;
    }
    json_t *teams = json_object_get(start, "teams");
    size_t count = json_array_size(teams);
    size_t length = 0;
    int64_t team = take_team(console, &length);
    if (team < 0 || team > (int64_t)count) {
        wt_call_fail(console->call, "no-such-team",
                     "the team must be from 1 to %zu, or %zu for a new one", count, count + 1);
        json_decref(start);
        return;
    }
    if ((size_t)team == count) {
        json_array_append_new(teams, json_string(""));
    }
    const char *old = json_string_value(json_array_get(teams, (size_t)team));
    const char *brain = length ? console->words : "default";
    json_array_set_new(teams, (size_t)team,
                       json_sprintf("%s%s%.*s%s", old ? old : "", old && old[0] ? "," : "",
                                    (int)(length ? length : strlen(brain)), brain,
                                    strchr(brain, ':') ? "" : ":1"));
    start_again(console, start);
}

static void give_input(wt_console *console) {
    if (run_method(console, "input", json_pack("{ss}", "text", console->words))) {
        wt_console_say(console, "it takes effect with the next step");
    }
}

static void play(wt_console *console) {
    run_method(console, "play", json_object());
}

static void pause_playing(wt_console *console) {
    run_method(console, "pause", json_object());
}

static bool read_number(wt_console *console, double *number) {
    size_t length = strlen(console->words);
    bool read = length > 0 && wt_parse_number(console->words, length, number) == length;
    if (!read) {
        wt_call_fail(console->call, "bad-number", "this needs a number, and '%s' is none",
                     console->words);
    }
    return read;
}

static void step(wt_console *console) {
    double count = 1;
    if (!console->words[0] || read_number(console, &count)) {
        run_method(console, "step", json_pack("{so}", "count", wt_json_number(count)));
    }
}

static void speed(wt_console *console) {
    double times = 1;
    if (read_number(console, &times)) {
        run_method(console, "speed", json_pack("{so}", "speed", wt_json_number(times)));
    }
}

const wt_console_command wt_match_commands[] = {
    {"map", "[MAP]", "starts again on another map, or lists them", change_map},
    {"create", "[BRAIN [TEAM]]", "starts again with one more agent, on the team of that number",
     create},
    {"restart", "[SEED]", "starts again", restart},
    {"input", "TEXT", "gives the game one of its inputs, such as 'close shop'", give_input},
    {"play", "", "plays on", play},
    {"pause", "", "holds the world", pause_playing},
    {"step", "[COUNT]", "moves by that many steps, either way", step},
    {"speed", "X", "plays at X times real time", speed},
    {0},
};
