// The internal actions that JGOMAS adds to Jason: messages, the directory, codes and the clock.
#include <wits/agentspeak.h>
#include <wits/mail.h>

#include "arena/games/ctf/words.h"
#include "base/diagnostic.h"

enum {
    CONTENT_CELLS = 4096,
    MOST_SERVICES = 64,
    CALL_CELLS = 16
};

// Teams compare the clock with 0 for "long ago", so it starts as far from that as a real one.
#define EPOCH_MILLISECONDS 1e12

static const char *const call_names[] = {
    [WT_MEDIC] = "cfm", [WT_FIELD_OPS] = "cfa", [WT_SOLDIER] = "cfb"};

static bool is_text(wits_value value) {
    return value.kind == WITS_STRING || value.kind == WITS_ATOM;
}

// The content names the sender and says nothing that the arena does not know better.
static void ask_manager(wt_troop *troop, wits_value conversation) {
    if (wits_value_is(conversation, "INIT")) {
        troop->errands.join = !troop->has_joined;
    } else if (wits_value_is(conversation, "SIGHT")) {
        troop->errands.look = true;
    } else if (wits_value_is(conversation, "SHOT")) {
        wt_troop_fire_ahead(troop);
    }
}

static bool read_content(const wits_call *call, wits_scratch *scratch, wits_value *content) {
    *content = call->args[2];
    if (content->kind != WITS_STRING) {
        return true;
    }
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer why = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&why,
                     "the message \"%.100s\" is not sent, as it is not a term: ", content->as.text);
    wits_status status = content->length > CONTENT_CELLS * sizeof(uint64_t)
                             ? WITS_ERROR_LIMIT
                             : wits_agentspeak_read(content->as.text, "jason1", scratch, content,
                                                    wt_buffer_sink(&why));
    if (status != WITS_OK) {
        wt_buffer_add_string(&why, status == WITS_ERROR_LIMIT ? "it is too long" : "");
        wits_call_warn(call, "bad-message", wt_buffer_text(&why));
    }
    return status == WITS_OK;
}

// As in JGOMAS, a receiver that is not there is no failure.
static void send_to(const wits_call *call, wits_value receiver, wits_value content) {
    if (is_text(receiver)) {
        wits_agent_send(call->agent, receiver.as.text, call->args[1].as.text, content);
    }
}

static wits_result send_message(const wits_call *call) {
    wt_troop *troop = call->user;
    wits_value to = call->args[0];
    uint64_t cells[CONTENT_CELLS];
    wits_value content;
    if (wits_value_is(to, WT_CTF_MANAGER)) {
        ask_manager(troop, call->args[3]);
    } else if (read_content(call, &(wits_scratch){cells, CONTENT_CELLS, 0}, &content)) {
        for (uint32_t wanted = 0; wanted < WT_CTF_CLASS_COUNT; wanted++) {
            troop->new_calls |=
                (uint32_t)wits_value_is(wits_value_name(content), call_names[wanted]) << wanted;
        }
        send_to(call, to, content);
        for (uint32_t left = to.kind == WITS_LIST ? wits_value_count(to) : 0; left > 0; left--) {
            send_to(call, wits_value_at(to, 0), content);
            to = wits_value_rest(to);
        }
    }
    return WITS_FINISHED;
}

void wt_ctf_call_for(const wits_call *call, wt_ctf_class wanted) {
    wt_troop *troop = call->user;
    const wt_world *world = troop->game->world;
    uint64_t cells[CALL_CELLS];
    wits_value args[] = {wits_number(troop->place.x), wits_number(0), wits_number(troop->place.y),
                         wits_number(wanted == WT_FIELD_OPS ? troop->ammo : troop->health)};
    wits_value content =
        wits_term(&(wits_scratch){cells, CALL_CELLS, 0}, call_names[wanted], args, WT_COUNT(args));
    troop->new_calls |= 1U << wanted;
    for (uint64_t friends = world->alive & ~troop->body->enemies; friends;) {
        const wt_body *other = &world->bodies[wt_pop_bit(&friends)];
        if (other != troop->body && other->uses_library && other->rank == wanted) {
            wits_agent_send(call->agent, other->tally.name, "tell", content);
        }
    }
}

static wits_value list_providers(const wits_call *call) {
    wt_troop *troop = call->user;
    const char *names[WITS_ARENA_MAX_AGENTS];
    wits_value others[WITS_ARENA_MAX_AGENTS];
    uint32_t listed =
        wits_agent_providers(call->agent, call->args[0].as.text, names, WITS_ARENA_MAX_AGENTS);
    uint64_t wanted = troop->game->world->alive & ~wt_bit(troop->body->index);
    uint32_t count = 0;
    for (uint32_t i = 0; i < WT_MIN(listed, WITS_ARENA_MAX_AGENTS); i++) {
        uint32_t index = wits_crowd_find(call->agent.crowd, names[i]).index;
        if (index < WITS_ARENA_MAX_AGENTS && (wanted & wt_bit(index))) {
            others[count++] = wits_string(names[i]);
        }
    }
    troop->answer.used = 0;
    return wits_list(&troop->answer, others, count);
}

// The directory is common to both sides, so neither may fill it.
static wits_result register_service(const wits_call *call) {
    wt_troop *troop = call->user;
    const char *service = call->args[1].as.text;
    uint32_t before = wits_agent_providers(call->agent, service, NULL, 0);
    if (troop->services == MOST_SERVICES || call->args[1].length > WT_LONGEST_NOTE) {
        wits_call_fault(call, "a troop may register 64 services, with names of up to 127 bytes");
        return WITS_FAILED;
    }
    wits_agent_offer(call->agent, service);
    troop->services += wits_agent_providers(call->agent, service, NULL, 0) > before;
    return WITS_FINISHED;
}

static wits_value get_team(const wits_call *call) {
    wits_value name = call->args[0];
    return wits_string(wits_value_is(name, wt_ctf_side_beliefs[WT_ALLIED]) ? "100"
                       : wits_value_is(name, wt_ctf_side_beliefs[WT_AXIS]) ? "200"
                                                                           : "0");
}

static wits_value get_type(const wits_call *call) {
    static const char *const codes[] = {[WT_MEDIC] = "2", [WT_FIELD_OPS] = "4", [WT_SOLDIER] = "1"};
    for (uint32_t rank = 0; rank < WT_CTF_CLASS_COUNT; rank++) {
        if (wits_value_is(call->args[0], wt_ctf_class_beliefs[rank])) {
            return wits_string(codes[rank]);
        }
    }
    return wits_string(wits_value_is(call->args[0], "CLASS_ENGINEER") ? "3" : "0");
}

static wits_value time_in_millis(const wits_call *call) {
    wits_time milliseconds = call->now / WITS_MILLISECONDS(1);
    return wits_number(EPOCH_MILLISECONDS + (double)milliseconds);
}

static wits_result ignore_log_file(const wits_call *call) {
    (void)call;
    return WITS_FINISHED;
}

static const wits_parameter takes_message[] = {
    {"to", "A name, or a list of names", .type = WITS_TYPE_ANY},
    {"force", "Such as tell or achieve", .type = WITS_TYPE_TEXT},
    {"content", "A term, or its text", .type = WITS_TYPE_ANY},
    {"conversation", "Any text; to the manager INIT, SIGHT or SHOT", .type = WITS_TYPE_ANY}};
static const wits_parameter takes_service[] = {
    {"service", "Such as \"AXIS\" or \"medic_AXIS\"", .type = WITS_TYPE_TEXT}};
static const wits_parameter takes_offer[] = {
    {"type", "It is ignored", .type = WITS_TYPE_ANY},
    {"service", "The name that my_team finds it by", .type = WITS_TYPE_TEXT}};
static const wits_parameter takes_name[] = {{"name", "As in the belief", .type = WITS_TYPE_TEXT}};

const wt_word wt_ctf_messages[] = {
    {"send_msg_with_conversation_id", "JGOMAS: sends a message to friends, or asks the manager",
     WT_INSTANT(send_message, NULL), WT_TAKES(takes_message)},
    {"my_team", "JGOMAS: the names of the other living troops that offer a service",
     WT_SENSE(list_providers, ANY), WT_TAKES(takes_service)},
    {"register", "JGOMAS: offers a service", WT_INSTANT(register_service, NULL),
     WT_TAKES(takes_offer)},
    {"get_team", "JGOMAS: a side's code, as text", WT_SENSE(get_team, TEXT), WT_TAKES(takes_name)},
    {"get_type", "JGOMAS: a class's code, as text", WT_SENSE(get_type, TEXT), WT_TAKES(takes_name)},
    {"time_in_millis", "JGOMAS: the simulated clock, in milliseconds",
     WT_SENSE(time_in_millis, NUMBER)},
    {"setlogfile", "JGOMAS: does nothing, as prints go to the match's log",
     WT_INSTANT(ignore_log_file, NULL), .variadic = true},
    {0},
};
