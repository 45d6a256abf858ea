#include "tournament/description.h"

#include "base/hash.h"
#include "tournament/words.h"

static const char *digest_or_null(const wt_kit *kit) {
    return kit ? kit->digest.hex : NULL;
}

void wt_rules_seal(wt_match_rules *rules) {
    const char *texts[] = {rules->game->name, rules->troops, digest_or_null(rules->library),
                           digest_or_null(rules->target)};
    uint64_t numbers[] = {rules->version, wt_double_bits(rules->minutes), rules->score_limit,
                          rules->skill, rules->agents};
    wt_digester digester = wt_digester_make();
    for (size_t i = 0; i < WT_COUNT(texts); i++) {
        wt_digester_add_text(&digester, texts[i] ? texts[i] : "");
    }
    for (size_t i = 0; i < WT_COUNT(numbers); i++) {
        wt_digester_add_number(&digester, numbers[i]);
    }
    rules->digest = wt_digester_finish(&digester);
}

static json_t *rules_json(const wt_match_rules *rules) {
    return json_pack("{ss sI sf sI sI sI so ss? ss?}", "game", rules->game->name, "rules_version",
                     (json_int_t)rules->version, "minutes", rules->minutes, "score_limit",
                     (json_int_t)rules->score_limit, "skill", (json_int_t)rules->skill, "agents",
                     (json_int_t)rules->agents, "troops", wt_json_text(rules->troops), "library",
                     digest_or_null(rules->library), "target", digest_or_null(rules->target));
}

json_t *wt_description_json(const wt_tournament *tournament) {
    json_t *maps = json_array();
    json_t *competitors = json_array();
    json_t *students = json_array();
    json_t *rubric = json_array();
    for (uint32_t i = 0; i < tournament->maps.count; i++) {
        const wt_venue *map = &tournament->maps.items[i];
        maps = wt_json_append(maps,
                              json_pack("{ss ss}", "name", map->name, "kit", map->kit->digest.hex));
    }
    for (uint32_t i = 0; i < tournament->competitors.count; i++) {
        const wt_competitor *team = &tournament->competitors.items[i];
        competitors = wt_json_append(
            competitors, json_pack("{ss ss ss sb}", "name", team->name, "source", team->source,
                                   "kit", team->kit->digest.hex, "staff", team->is_staff));
    }
    for (uint32_t i = 0; i < tournament->students.count; i++) {
        const wt_student *student = &tournament->students.items[i];
        students = wt_json_append(students, json_pack("{ss ss ss ss so}", "id", student->id, "name",
                                                      student->name, "email", student->email,
                                                      "entry", student->entry, "competitor",
                                                      wt_json_index(student->competitor)));
    }
    for (uint32_t i = 0; i < tournament->rubric.count; i++) {
        const wt_criterion *line = &tournament->rubric.items[i];
        rubric =
            wt_json_append(rubric, json_pack("{si sf sf sf}", "staff", (int)line->staff, "marks",
                                             line->marks, "from", line->from, "to", line->to));
    }
    return json_pack("{so so so so so si ss sb si}", "rules", rules_json(&tournament->rules),
                     "maps", maps, "competitors", competitors, "students", students, "rubric",
                     rubric, "seeds", (int)tournament->seed_count, "secret", tournament->secret.hex,
                     "round_robin", tournament->is_round_robin, "finalists",
                     (int)tournament->finalists);
}

typedef struct reader {
    wt_tournament *tournament;
    wt_store *store;
    wits_status status; // The first failure stays.
} reader;

static void insist(reader *self, bool holds) {
    self->status = self->status == WITS_OK && !holds ? WITS_ERROR_INPUT : self->status;
}

static void note(reader *self, wits_status status) {
    self->status = self->status == WITS_OK ? status : self->status;
}

static bool has(json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

static const char *read_text(reader *self, json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    insist(self, text != NULL);
    return text ? wt_region_legible(&self->tournament->region, text, strlen(text)) : "";
}

static double read_number(reader *self, json_t *object, const char *key, double most) {
    json_t *value = json_object_get(object, key);
    double number = json_number_value(value);
    insist(self, json_is_number(value) && number >= 0 && number <= most);
    return self->status == WITS_OK ? number : 0;
}

static uint32_t read_count(reader *self, json_t *object, const char *key, double most) {
    return (uint32_t)read_number(self, object, key, most);
}

static wt_kit *read_kit(reader *self, json_t *object, const char *key) {
    const char *digest = read_text(self, object, key);
    wt_kit *kit = NULL;
    if (self->status == WITS_OK) {
        self->status = wt_store_load_kit(self->store, &self->tournament->region, digest, &kit);
    }
    return kit;
}

wits_status wt_rules_read(wt_tournament *tournament, wt_store *store, json_t *json) {
    reader self = {tournament, store, WITS_OK};
    wt_match_rules *rules = &tournament->rules;
    rules->game = wits_game_find(read_text(&self, json, "game"));
    rules->version = read_count(&self, json, "rules_version", UINT32_MAX);
    rules->minutes = read_number(&self, json, "minutes", 1e6);
    rules->score_limit = read_count(&self, json, "score_limit", UINT32_MAX);
    rules->skill = read_count(&self, json, "skill", WITS_BEST_SKILL);
    rules->agents = read_count(&self, json, "agents", WITS_ARENA_MAX_AGENTS);
    rules->troops = has(json, "troops") ? read_text(&self, json, "troops") : NULL;
    rules->library = has(json, "library") ? read_kit(&self, json, "library") : NULL;
    rules->target = has(json, "target") ? read_kit(&self, json, "target") : NULL;
    insist(&self, rules->game != NULL);
    if (self.status == WITS_OK) {
        wt_rules_seal(rules);
    }
    return self.status;
}

static void read_map(reader *self, json_t *json) {
    wt_venue map = {read_text(self, json, "name"), read_kit(self, json, "kit")};
    note(self, WT_TOURNAMENT_ADD(self->tournament, maps, map));
}

static void read_competitor(reader *self, json_t *json) {
    wt_competitor team = {read_text(self, json, "name"), read_text(self, json, "source"),
                          read_kit(self, json, "kit"),
                          json_is_true(json_object_get(json, "staff"))};
    note(self, WT_TOURNAMENT_ADD(self->tournament, competitors, team));
}

static void read_student(reader *self, json_t *json) {
    double last = self->tournament->competitors.count - 1.0;
    wt_student student = {read_text(self, json, "id"), read_text(self, json, "name"),
                          read_text(self, json, "email"), read_text(self, json, "entry"),
                          has(json, "competitor") ? read_count(self, json, "competitor", last)
                                                  : WITS_NONE};
    note(self, WT_TOURNAMENT_ADD(self->tournament, students, student));
}

static void read_criterion(reader *self, json_t *json) {
    wt_criterion line = {read_count(self, json, "staff", self->tournament->competitors.count - 1.0),
                         read_number(self, json, "marks", 1e6), read_number(self, json, "from", 1),
                         read_number(self, json, "to", 1)};
    note(self, WT_TOURNAMENT_ADD(self->tournament, rubric, line));
}

static void read_each(reader *self, json_t *object, const char *key,
                      void (*read_one)(reader *self, json_t *json)) {
    json_t *list = json_object_get(object, key);
    for (size_t i = 0; self->status == WITS_OK && i < json_array_size(list); i++) {
        read_one(self, json_array_get(list, i));
    }
}

wits_status wt_description_read(wt_tournament *tournament, wt_store *store, json_t *json) {
    reader self = {tournament, store,
                   wt_rules_read(tournament, store, json_object_get(json, "rules"))};
    read_each(&self, json, "maps", read_map);
    read_each(&self, json, "competitors", read_competitor);
    read_each(&self, json, "students", read_student);
    read_each(&self, json, "rubric", read_criterion);
    tournament->seed_count = read_count(&self, json, "seeds", WT_MOST_SEEDS);
    wt_copy_text(tournament->secret.hex, sizeof tournament->secret.hex,
                 read_text(&self, json, "secret"));
    tournament->is_round_robin = json_is_true(json_object_get(json, "round_robin"));
    tournament->finalists = read_count(&self, json, "finalists", WT_MOST_FINALISTS);
    insist(&self, tournament->seed_count && tournament->maps.count &&
                      tournament->maps.count < 1000 && tournament->competitors.count >= 2);
    note(&self, wt_region_status(&tournament->region));
    return self.status;
}
