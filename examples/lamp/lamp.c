// A text adventure. The whole story is in lamp.scxml; this only turns typed lines into events.
#include <ctype.h>
#include <stdio.h>

#include "host.h"

static wits_result say(const wits_call *call) {
    printf("%s\n\n", call->args[0].as.text);
    return WITS_FINISHED;
}

static const wits_parameter text = {.name = "text", .type = WITS_TYPE_TEXT};
static const host_word words[] = {{"say", "Tells the player.", .run = say, .parameter = &text},
                                  {0}};

// "Light the lamp!" becomes "player.light.lamp". The prefix keeps a player from raising the
// story's own events. Returns false at the end of the input.
static bool read_command(char *event, size_t capacity) {
    char line[200];
    if (!fgets(line, sizeof line, stdin)) {
        return false;
    }
    for (int rest = strchr(line, '\n') ? '\n' : 0; rest != '\n' && rest != EOF;) {
        rest = getchar();
    }
    for (char *at = line; *at; at++) {
        *at = isalpha((unsigned char)*at) ? (char)tolower((unsigned char)*at) : ' ';
    }
    snprintf(event, capacity, "player");
    for (const char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        if (strcmp(word, "the") != 0 && strcmp(word, "a") != 0) {
            size_t used = strlen(event);
            snprintf(event + used, capacity - used, ".%s", word);
        }
    }
    return true;
}

int main(void) {
    host game;
    wits_agent story = {0};
    if (host_open(&game, words, 0) && host_add(&game, EXAMPLES "/lamp/lamp.scxml", NULL, &story)) {
        // Each command takes a minute of the story's time.
        for (int minute = 0; wits_agent_tick(story, WITS_SECONDS(60) * minute) < WITS_TICK_FINISHED;
             minute++) {
            char event[256];
            fputs("> ", stdout);
            fflush(stdout);
            if (!read_command(event, sizeof event)) {
                break;
            }
            putchar('\n');
            wits_agent_post(story, wits_atom(event), 0);
        }
    }
    bool failed = !wits_agent_exists(story) || wits_agent_fault(story);
    host_close(&game);
    return failed;
}
