// The studio's protocol, through its queues and with no socket. An input has a request on each
// line:
//
//     seek|step=3         a method and its parameters, each as JSON or else as text with \n in it
//     {"id": 1, ...       a line that starts so is sent as it is
//
// The value "last" of a `version` is the last one that was given. After a first line "link", a
// host's debug link answers. Each request gets one well-formed answer, and nothing outside the
// folder is opened.
#include "answers.h"
#include "kept_inputs.h"
#include "linked_host.h"
#include "playing.h"
#include "scratch.h"
#include "server/studio.h"

// Every match is cut to this, so that no request takes long merely by asking for many steps.
#define MINUTES 0.005
#define BETWEEN_REQUESTS 0.07

enum {
    MOST_REQUESTS = 24
};

const char fuzz_kept_inputs[] = FUZZ_KEPT_INPUTS("protocol");

typedef struct session {
    fuzz_parts parts;
    wt_studio *studio; // NULL with a link.
    fuzz_linked_host host;
    wt_tabs *tabs;
    uint64_t tab;
    uint32_t request_count;
    char version[32];
} session;

static void fill_folder(void) {
    static const char *const copies[][2] = {
        {"bot.lap", "deathmatch/teams/easy.lap"}, {"bot.puml", "new/bots/bot.puml"},
        {"bot.scxml", "new/bots/bot.scxml"},      {"bot.rules", "new/bots/bot.rules"},
        {"guard.goap", "new/goap/guard.goap"},    {"guard.pddl", "new/goap/guard.pddl"},
        {"guard.test", "new/goap/guard.test"},    {"team/a.asl", "ctf/teams/easy.asl"},
        {"yard.map", "stealth/maps/yard.map"},    {"blocks.pddl", "planning/blocks.pddl"}};
    for (size_t i = 0; i < WT_COUNT(copies); i++) {
        const wits_file *asset = wits_asset_find(copies[i][1]);
        fuzz_require(asset);
        fuzz_scratch_write(copies[i][0], asset->bytes, asset->size);
    }
    fuzz_scratch_write_text("tower.pddl",
                            "(define (problem tower) (:domain blocks) (:objects a b - block)\n"
                            "  (:init (on-table a) (on-table b) (clear a) (clear b) (hand-empty))\n"
                            "  (:goal (on a b)))\n");
    fuzz_scratch_write_text("duel.map", FUZZ_DUEL_MAP);
    fuzz_linked_host_write_brains();
}

static json_t *text_with_lines(session *self, const char *text) {
    wt_buffer made = wt_buffer_make(&self->parts.allocator);
    for (const char *found; (found = strstr(text, "\\n")); text = found + 2) {
        wt_buffer_printf(&made, "%.*s\n", (int)(found - text), text);
    }
    wt_buffer_add_string(&made, text);
    json_t *json = wt_json_text(wt_buffer_text(&made));
    wt_buffer_free(&made);
    return json;
}

static json_t *spell_out(session *self, const char *line) {
    json_t *method = wt_json_text(fuzz_cut(&self->parts, &line, '|'));
    json_t *params = json_object();
    for (const char *value; (value = fuzz_cut(&self->parts, &line, '|'));) {
        const char *name = fuzz_cut(&self->parts, &value, '=');
        json_t *json = strcmp(value, "last") == 0 ? json_string(self->version)
                                                  : json_loads(value, JSON_DECODE_ANY, NULL);
        json_object_set_new(params, name, json ? json : text_with_lines(self, value));
    }
    return json_pack("{si so so}", "id", (int)self->request_count, "method", method, "params",
                     params);
}

// Gives true if it changed the request.
static bool shorten_match(json_t *request) {
    const char *method = json_string_value(json_object_get(request, "method"));
    json_t *params = json_object_get(request, "params");
    double minutes = json_number_value(json_object_get(params, "minutes"));
    return method && strcmp(method, "start") == 0 && (minutes == 0 || minutes > MINUTES) &&
           minutes < 1e6 && json_object_set_new(params, "minutes", json_real(MINUTES)) == 0;
}

static void serve(session *self) {
    if (self->studio) {
        wt_studio_serve(self->studio, ++self->request_count * BETWEEN_REQUESTS);
    } else {
        self->request_count++;
        fuzz_linked_host_play_frame(&self->host);
    }
}

// The empty message is ours, and comes after all that the studio has sent.
static void hear_answer(session *self, const json_t *id) {
    wt_tabs_send(self->tabs, self->tab, "");
    uint32_t answer_count = 0;
    wt_message *message = NULL;
    while ((message = wt_tabs_next_to_send(self->tabs, self->tab)) && message->size > 0) {
        json_t *heard = json_loadb(message->text, message->size, JSON_ALLOW_NUL, NULL);
        if (json_object_get(heard, "method")) {
            fuzz_require(fuzz_has_text(heard, "method") && json_object_get(heard, "params"));
        } else {
            fuzz_check_answer(heard);
            fuzz_require(json_equal(json_object_get(heard, "id"), id));
            answer_count++;
        }
        const json_t *version = json_object_get(json_object_get(heard, "result"), "version");
        if (json_is_string(version)) {
            snprintf(self->version, sizeof self->version, "%s", json_string_value(version));
        }
        json_decref(heard);
        free(message);
    }
    fuzz_require(message && answer_count == 1);
    free(message);
}

static void ask(session *self, const char *line) {
    bool is_raw = line[0] == '{' || line[0] == '[';
    json_t *request =
        is_raw ? json_loads(line, JSON_REJECT_DUPLICATES, NULL) : spell_out(self, line);
    char *text = shorten_match(request) || !is_raw ? json_dumps(request, JSON_COMPACT) : NULL;
    line = text ? text : line;
    fuzz_require(wt_tabs_request(self->tabs, self->tab, line, strlen(line)));
    serve(self);
    const json_t *id = json_object_get(request, "id");
    hear_answer(self, json_is_integer(id) ? id : json_null());
    json_decref(request);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_scratch_enter(fill_folder);
    session self = {0};
    fuzz_parts_open(&self.parts, "requests", data, size);
    const char *lines = self.parts.files[0].bytes;
    if (strncmp(lines, "link\n", strlen("link\n")) == 0) {
        lines += strlen("link\n");
        self.tabs = fuzz_linked_host_open(&self.host, self.parts.log);
    } else {
        fuzz_require(wt_studio_create(WT_STUDIO_ARENA, ".", self.parts.log, &self.studio) ==
                     WITS_OK);
        self.tabs = self.studio->tabs;
    }
    self.tab = wt_tabs_open(self.tabs);
    for (const char *line;
         self.request_count < MOST_REQUESTS && (line = fuzz_cut(&self.parts, &lines, '\n'));) {
        ask(&self, line);
    }
    wt_studio_destroy(self.studio);
    fuzz_linked_host_close(&self.host);
    fuzz_parts_close(&self.parts);
    fuzz_scratch_leave();
    return 0;
}
