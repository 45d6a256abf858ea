#include "jgomas/launcher.h"

#include "base/number.h"
#include "base/text.h"
#include "jgomas/shell_text.h"
#include "toolkit/system.h"

#define TROOP_CLASS "BasicTroopJasonArch("
#define MANAGER_CLASS "CManager("

// One launcher being read. Spans are in `commands`.
typedef struct reader {
    wt_launch *launch;
    wits_runtime *runtime;
    wits_match_def *def;
    wt_reporter reporter;
    wt_shell_text commands;
    const char *text;
} reader;

static wits_span in_source(const reader *self, wits_span span) {
    const uint32_t *origins = self->commands.origins.items;
    uint32_t begin = origins[span.begin];
    uint32_t length = 1;
    while (span.begin + length < span.end && origins[span.begin + length] == begin + length) {
        length++;
    }
    return (wits_span){begin, WT_MIN(begin + length, self->reporter.source->length)};
}

// It is "" if memory ran out.
static const char *keep(reader *self, wt_buffer *text) {
    const char *kept = wt_region_string(&self->launch->region, wt_buffer_text(text));
    self->launch->region.failed |= text->failed;
    wt_buffer_free(text);
    return kept ? kept : "";
}

// Cuts the next argument, less its blanks, from the front of `rest`.
static wits_span next_argument(const reader *self, wits_span *rest) {
    wits_span argument = {rest->begin, rest->begin};
    while (argument.end < rest->end && self->text[argument.end] != ',') {
        argument.end++;
    }
    rest->begin = WT_MIN(argument.end + 1, rest->end);
    while (argument.begin < argument.end && wt_is_blank(self->text[argument.begin])) {
        argument.begin++;
    }
    while (argument.begin < argument.end && wt_is_blank(self->text[argument.end - 1])) {
        argument.end--;
    }
    return argument;
}

static const char *path_text(reader *self, wits_span span) {
    wt_buffer path = wt_buffer_make(&self->runtime->allocator);
    for (uint32_t i = span.begin; i < span.end; i++) {
        wt_buffer_add(&path, self->text[i] == '\\' ? "/" : self->text + i, 1);
    }
    return keep(self, &path);
}

// JGOMAS goes by the working directory, which is nearly always the launcher's folder.
static const char *find_path(reader *self, const char *folder, const char *name) {
    const char *launcher = self->reporter.source->path;
    size_t prefixes[] = {wt_path_folder_length(launcher), 0};
    for (uint32_t i = (folder[0] ? folder : name)[0] == '/'; name[0] && i < WT_COUNT(prefixes);
         i++) {
        wt_buffer joined = wt_buffer_make(&self->runtime->allocator);
        wt_buffer_add(&joined, launcher, prefixes[i]);
        wt_buffer_printf(&joined, "%s%s%s", folder, folder[0] ? "/" : "", name);
        wt_buffer unused = wt_buffer_make(joined.allocator);
        bool exists = wt_system_path_kind(wt_buffer_text(&joined)) != WT_PATH_ABSENT ||
                      wt_read_named_file(&self->runtime->files, &joined, &unused) == WITS_OK;
        wt_buffer_free(&unused);
        const char *path = keep(self, &joined);
        if (exists) {
            return path;
        }
    }
    return NULL;
}

// Only loading it can tell, as its belief team(...) may lie in a file that it includes.
static bool can_play(reader *self, const char *path, wt_ctf_side side) {
    wits_team_def teams[] = {{"default:1", 0}, {"default:1", 0}};
    teams[side].spec = path;
    wits_match_def def = wits_match_defaults();
    def.game = self->def->game;
    def.library = self->def->library;
    def.dialect = self->def->dialect;
    def.teams = teams;
    def.team_count = WT_COUNT(teams);
    def.log = wt_silent_log();
    wits_match *match = NULL;
    wits_status status = wits_match_create(self->runtime, &def, &match);
    self->launch->region.failed |= status == WITS_ERROR_MEMORY;
    wits_match_destroy(match);
    return status == WITS_OK;
}

// A file that suits both sides, or has mistakes, goes by its name or else by its troop's.
static uint32_t side_of(reader *self, const char *path, const char *name) {
    bool allied = can_play(self, path, WT_ALLIED);
    bool axis = can_play(self, path, WT_AXIS);
    const char *clues[] = {wt_path_name(path), name};
    for (uint32_t i = 0; allied == axis && i < WT_COUNT(clues); i++) {
        allied = wt_contains_any_case(clues[i], wt_ctf_side_names[WT_ALLIED]);
        axis = wt_contains_any_case(clues[i], wt_ctf_side_names[WT_AXIS]);
    }
    return allied == axis ? WITS_NONE : allied ? WT_ALLIED : WT_AXIS;
}

// It comes before the colon in NAME:package.Class.
static const char *troop_name(reader *self, uint32_t class_at) {
    const char *text = self->text;
    uint32_t end = class_at;
    while (end > 0 && !strchr(":; \t\n", text[end - 1])) {
        end--;
    }
    wits_span span = {0};
    span.begin = span.end = end > 0 && text[end - 1] == ':' ? end - 1 : end;
    while (span.begin > 0 && !strchr("; \t\n", text[span.begin - 1])) {
        span.begin--;
    }
    wt_buffer name = wt_buffer_make(&self->runtime->allocator);
    bool changed = false;
    for (uint32_t i = span.begin; i < span.end; i++) {
        bool fits = wt_is_letter(text[i]) || wt_is_digit(text[i]) || text[i] == '_';
        changed |= !fits;
        wt_buffer_add(&name, fits ? text + i : "_", !wt_utf8_continues(text[i]));
    }
    if (changed) {
        wt_warning(&self->reporter, in_source(self, span), "troop-renamed",
                   "a name has only English letters, digits and '_', so this troop plays as '%s'",
                   wt_buffer_text(&name));
    }
    return keep(self, &name);
}

static void read_troop(reader *self, uint32_t class_at, wits_span arguments) {
    wits_span file = next_argument(self, &arguments);
    wits_span place = in_source(self, file);
    const char *name = troop_name(self, class_at);
    const char *written = path_text(self, file);
    const char *path = find_path(self, "", written);
    if (!path || !wits_engine_for_path(path)) {
        wt_error(&self->reporter, place, "troop-not-found",
                 "there is no brain file '%s' beside this launcher or in the working directory",
                 written);
        return;
    }
    if (strchr(path, ',')) {
        wt_error(&self->reporter, place, "bad-launcher",
                 "a team cannot list '%s', which has a comma; run wits in the launcher's folder",
                 path);
        return;
    }
    uint32_t side = side_of(self, path, name);
    if (side == WITS_NONE) {
        wt_error(&self->reporter, place, "unknown-side",
                 "'%s' must load, and say team(\"ALLIED\") or team(\"AXIS\"); try 'wits check "
                 "--game ctf' on it",
                 written);
        return;
    }
    wt_buffer *team = &self->launch->sides[side];
    wt_buffer_printf(team, "%s%s%s%s:1", team->size ? "," : "", name, name[0] ? "=" : "", path);
}

// CManager(PLAYERS, MAP, FRAME_MS, MINUTES, MAP_FOLDER), of which the last is optional.
static void read_manager(reader *self, wits_span arguments) {
    wits_match_def *def = self->def;
    next_argument(self, &arguments);
    wits_span map = next_argument(self, &arguments);
    next_argument(self, &arguments);
    wits_span minutes = next_argument(self, &arguments);
    const char *folder = path_text(self, next_argument(self, &arguments));
    folder = folder[0] ? folder : "../data/maps";
    if (!def->map && !(def->map = find_path(self, folder, path_text(self, map)))) {
        wt_error(&self->reporter, in_source(self, map), "map-not-found",
                 "there is no map '%s' in '%s'; give its folder with --map", path_text(self, map),
                 folder);
    }
    size_t length = minutes.end - minutes.begin;
    if (def->minutes == 0 && length &&
        (wt_parse_number(self->text + minutes.begin, length, &def->minutes) != length ||
         !(def->minutes > 0 && def->minutes <= 1440))) {
        wt_error(&self->reporter, in_source(self, minutes), "bad-launcher",
                 "the manager's fourth argument is the time limit, of at most 1440 minutes");
    }
}

static bool are_arguments_whole(reader *self, wits_span arguments) {
    char stop = self->text[arguments.end];
    if (stop == WT_UNSET_VARIABLE) {
        wt_error(&self->reporter, in_source(self, (wits_span){arguments.end, arguments.end + 1}),
                 "unset-variable", "this variable is not set earlier in this launcher");
    } else if (stop != ')') {
        wt_error(&self->reporter, in_source(self, (wits_span){arguments.begin - 1, arguments.end}),
                 "bad-launcher", "this '(' has no ')'");
    }
    return stop == ')';
}

// Others, such as $JAVA_HOME in a class path, are expected to come from the environment.
static void warn_of_lost_troops(reader *self) {
    const char *text = self->text;
    bool is_in_list = false;
    for (uint32_t at = 0; text[at]; at++) {
        is_in_list = text[at] != '\n' && (is_in_list || wt_starts_with(text + at, "jade.Boot"));
        if (is_in_list && text[at] == WT_UNSET_VARIABLE &&
            (text[at - 1] == ';' || text[at + 1] == ';')) {
            wt_warning(&self->reporter, in_source(self, (wits_span){at, at + 1}), "unset-variable",
                       "this variable is not set earlier in this launcher, so it adds no troop");
        }
    }
}

static void read_agents(reader *self) {
    const char stops[] = {')', ';', '\n', WT_UNSET_VARIABLE, '\0'};
    uint32_t found = 0;
    for (uint32_t at = 0; self->text[at] && self->reporter.errors < WT_MOST_REPORTED; at++) {
        bool is_troop = wt_starts_with(self->text + at, TROOP_CLASS);
        if (!is_troop && !wt_starts_with(self->text + at, MANAGER_CLASS)) {
            continue;
        }
        found++;
        wits_span arguments = {at + (uint32_t)strlen(is_troop ? TROOP_CLASS : MANAGER_CLASS), 0};
        arguments.end = arguments.begin + (uint32_t)strcspn(self->text + arguments.begin, stops);
        if (is_troop && ++self->launch->troop_count > WITS_ARENA_MAX_AGENTS) {
            wt_error(&self->reporter, in_source(self, arguments), "too-many-agents",
                     "a match has room for %d troops, and this is one more", WITS_ARENA_MAX_AGENTS);
            return;
        }
        if (!are_arguments_whole(self, arguments)) {
            continue;
        }
        if (is_troop) {
            read_troop(self, at, arguments);
        } else {
            read_manager(self, arguments);
        }
    }
    if (!found) {
        wt_report_file(self->def->log, WITS_ERROR, self->reporter.source->path, "bad-launcher",
                       "this starts no troop; one is written like "
                       "A1:es.upv.dsic.gti_ia.JasonJGomas." TROOP_CLASS "jasonAgent_ALLIED.asl)");
        self->reporter.errors++;
    }
}

static wits_status read_launcher(wt_launch *launch, wits_runtime *runtime, const char *path,
                                 wits_match_def *def) {
    wt_source source;
    wits_status status = wt_source_read(&source, &launch->region, &runtime->files, path, def->log);
    if (status != WITS_OK) {
        return status;
    }
    reader self = {launch, runtime, def, .reporter = {.log = def->log, .source = &source}};
    status = wt_shell_text_read(&self.commands, &runtime->allocator, &self.reporter);
    if (status == WITS_OK) {
        self.text = wt_buffer_text(&self.commands.text);
        read_agents(&self);
        warn_of_lost_troops(&self);
        status = self.reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
    }
    wt_shell_text_free(&self.commands);
    bool failed = launch->region.failed || launch->sides[0].failed || launch->sides[1].failed;
    return failed ? WITS_ERROR_MEMORY : status;
}

static wits_status fill_sides(wt_launch *launch, wits_match_def *def) {
    uint32_t used = 0;
    for (uint32_t side = 0; side < WT_CTF_SIDE_COUNT; side++) {
        if (launch->sides[side].size) {
            launch->teams[side].spec = wt_buffer_text(&launch->sides[side]);
        } else if (used < def->team_count) {
            launch->teams[side] = def->teams[used++];
        } else {
            wt_report_file(def->log, WITS_ERROR, NULL, "too-few-teams",
                           "no launcher has an %s troop; add another --launcher, or a TEAM such as "
                           "'default'",
                           wt_ctf_side_names[side]);
            return WITS_ERROR_ARGUMENT;
        }
    }
    if (used < def->team_count) {
        wt_report_file(def->log, WITS_ERROR, NULL, "too-many-teams",
                       "with the launcher's troops, no side is left for '%s'",
                       def->teams[used].spec);
        return WITS_ERROR_ARGUMENT;
    }
    def->teams = launch->teams;
    def->team_count = WT_CTF_SIDE_COUNT;
    return WITS_OK;
}

wits_status wt_launch_read(wt_launch *launch, wits_runtime *runtime, const char *const *paths,
                           wits_match_def *def) {
    const wits_allocator *allocator = &runtime->allocator;
    *launch = (wt_launch){.region = wt_region_make(allocator),
                          .sides = {wt_buffer_make(allocator), wt_buffer_make(allocator)}};
    wits_status status = WITS_OK;
    for (; status == WITS_OK && *paths; paths++) {
        status = read_launcher(launch, runtime, *paths, def);
    }
    return status == WITS_OK ? fill_sides(launch, def) : status;
}

void wt_launch_free(wt_launch *launch) {
    wt_buffer_free(&launch->sides[WT_ALLIED]);
    wt_buffer_free(&launch->sides[WT_AXIS]);
    wt_region_free(&launch->region);
}
