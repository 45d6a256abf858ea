// Console commands that choose an agent and show what it is doing.
#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "server/console.h"

static const char *name_of(const wt_console *console, uint32_t agent) {
    return wt_subject_agent_name(console->call->subject, agent);
}

static uint32_t count_agents(wt_console *console) {
    if (!console->call->subject) {
        wt_call_fail(console->call, "nothing-open", "there are no agents yet; start a match");
        return 0;
    }
    return wt_subject_agent_count(console->call->subject);
}

// Takes the agent that the words name or number, or else the selected one, and selects it.
static bool choose(wt_console *console) {
    uint32_t count = count_agents(console);
    size_t length = strlen(console->words);
    wt_speller speller = wt_speller_make(console->words, length);
    int64_t number = length ? 0 : (int64_t)console->agent + 1;
    for (uint32_t i = 0; length && !number && i < count; i++) {
        number = strcmp(name_of(console, i), console->words) == 0 ? i + 1 : 0;
        wt_speller_offer(&speller, name_of(console, i));
    }
    if ((number || wt_parse_integer(console->words, length, &number)) && number >= 1 &&
        number <= count) {
        console->agent = (uint32_t)number - 1;
        json_object_set_new(console->answer, "select", json_integer(console->agent));
        return true;
    }
    if (length) {
        wt_call_fail(console->call, "no-such-agent", "there is no agent '%s'%s", console->words,
                     wt_speller_hint(&speller));
    }
    wt_call_fail(console->call, "no-agent", "select an agent first; 'agents' lists them");
    return false;
}

// Takes over `how`.
static void show(wt_console *console, const char *overlay, json_t *how) {
    json_object_set_new(console->answer, "show", json_pack("{so}", overlay, how));
}

// NULL if the subject has no world.
static const wits_body *chosen_body(const wt_console *console) {
    wt_subject *subject = console->call->subject;
    const wits_frame *frame = NULL;
    bool drawn = wt_subject_frame(subject, subject->step, &frame) == WITS_OK &&
                 console->agent < frame->body_count;
    return drawn ? &frame->bodies[console->agent] : NULL;
}

static void list_agents(wt_console *console) {
    uint32_t count = count_agents(console);
    for (uint32_t i = 0; i < count; i++) {
        wt_console_say(console, "%c %2u %s", i == console->agent ? '*' : ' ', i + 1,
                       name_of(console, i));
    }
}

static void select_agent(wt_console *console) {
    if (choose(console)) {
        wt_console_say(console, "selected %s", name_of(console, console->agent));
    }
}

static void toggle_task_text(wt_console *console) {
    if (choose(console)) {
        show(console, "task", json_string("toggle"));
    }
}

static void say_field(wt_console *console, const char *label, const char *text) {
    if (text[0]) {
        wt_console_say(console, "  %s: %s", label, text);
    }
}

// Empty before the agent's first turn.
static wt_moment chosen_moment(const wt_console *console) {
    const wt_subject *subject = console->call->subject;
    wt_moment moment;
    wits_status status =
        wt_recording_moment(subject->recording, wt_subject_agent_number(subject, console->agent),
                            wt_at_step(subject->step), &moment);
    return status == WITS_OK ? moment : (wt_moment){0};
}

static void say_thought(wt_console *console, const char *label, const wt_thought *thought) {
    char storage[256];
    wt_buffer value = wt_buffer_in(storage, sizeof storage);
    if (thought->kind == WITS_TRACE_TEST && thought->value.kind != WITS_NIL &&
        thought->value.kind != WITS_BOOLEAN) {
        wt_buffer_add_string(&value, ", with ");
        wits_value_print(thought->value, wt_buffer_sink(&value));
    }
    const wits_node *node = thought->node;
    if (node) {
        wt_console_say(console, "  %s: %s%s (%s:%u)", label, node->label, wt_buffer_text(&value),
                       wt_path_name(thought->graph->files[node->file].path), node->line);
    }
}

static void show_tasks(wt_console *console) {
    if (!choose(console)) {
        return;
    }
    show(console, "task", json_true());
    wt_console_say(console, "%s", name_of(console, console->agent));
    const wits_body *body = chosen_body(console);
    if (body) {
        say_field(console, "goal", body->purpose);
        say_field(console, "plan", body->plan);
        say_field(console, "last action", body->action);
    }
    wt_thoughts state = chosen_moment(console).state;
    for (uint32_t i = 0; i < state.count; i++) {
        const wt_thought *each = &state.items[i];
        if (each->detail == WITS_STATE_ACTIVE || each->detail == WITS_STATE_ACTION) {
            say_thought(console, each->detail == WITS_STATE_ACTIVE ? "in" : "doing", each);
        }
    }
}

static void show_route(wt_console *console) {
    if (!choose(console)) {
        return;
    }
    const wits_body *body = chosen_body(console);
    if (!body) {
        wt_call_fail(console->call, "no-world", "only the arena's games have routes");
        return;
    }
    show(console, "route", json_true());
    wt_console_say(console, "%s is at (%.1f, %.1f)%s", body->name, body->place.x, body->place.y,
                   body->travelling ? "" : ", with no route");
    for (uint32_t i = 0; i < body->corner_count; i++) {
        wt_console_say(console, "  by (%.1f, %.1f)", body->corners[i].x, body->corners[i].y);
    }
    if (body->travelling) {
        wt_console_say(console, "  to (%.1f, %.1f)", body->goal.x, body->goal.y);
    }
}

static void say_bodies(wt_console *console, const char *label, uint64_t bodies) {
    char storage[512];
    wt_buffer names = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < wt_subject_agent_count(console->call->subject); i++) {
        if (bodies >> i & 1) {
            wt_buffer_printf(&names, "%s%s", names.size ? ", " : "", name_of(console, i));
        }
    }
    say_field(console, label, names.size ? wt_buffer_text(&names) : "nobody");
}

static void show_conditions(wt_console *console) {
    if (!choose(console)) {
        return;
    }
    show(console, "perception", json_true());
    wt_console_say(console, "%s", name_of(console, console->agent));
    const wits_body *body = chosen_body(console);
    if (body) {
        say_bodies(console, "sees", body->sees);
        say_bodies(console, "remembers", body->remembers);
    }
    wt_thoughts turn = chosen_moment(console).turn;
    for (uint32_t i = 0; i < turn.count; i++) {
        if (turn.items[i].kind == WITS_TRACE_TEST) {
            say_thought(console, turn.items[i].detail ? "true" : "false", &turn.items[i]);
        }
    }
}

const wt_console_command wt_agent_commands[] = {
    {"agents", "", "lists the agents", list_agents},
    {"select", "AGENT", "selects one, by name or by number", select_agent},
    {"tasks", "[AGENT]", "shows what it is doing, and its plan", show_tasks},
    {"task_text", "[AGENT]", "switches the task over its head on or off", toggle_task_text},
    {"route", "[AGENT]", "shows the way that it is going", show_route},
    {"conditions", "[AGENT]", "shows what it perceives, and what it last tested", show_conditions},
    {0},
};
