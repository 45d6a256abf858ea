// The names that files define.
#include "server/symbols.h"

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "base/files.h"
#include "base/text.h"
#include "server/definitions.h"

enum {
    MOST_FILES = 32,
    MOST_SYMBOLS = 20000,
    LONGEST_DETAIL = 160,
    MOST_HELP_LINES = 6
};

// The files whose definitions count, which grow as they are read.
typedef struct reading {
    wt_symbols *symbols;
    wt_source files[MOST_FILES];
    uint32_t file_count;
    wt_tokens tokens; // Of the one that is being read.
} reading;

static bool read_asset(const char *name, wt_region *region, wt_source *source) {
    const wits_file *asset = name ? wits_asset_find(name) : NULL;
    char path[WT_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s%s", WITS_ASSET_PREFIX, asset ? name : "");
    return asset && wt_source_decode(source, region, path, asset->bytes, asset->size,
                                     wt_silent_log()) == WITS_OK;
}

static bool read_beside(const wt_workbench *bench, const char *neighbour, const char *name,
                        size_t length, wt_region *region, wt_source *source) {
    char storage[WT_PATH_CAPACITY];
    wt_buffer path = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add(&path, neighbour, wt_path_folder_length(neighbour));
    wt_buffer_add(&path, name, length);
    wt_buffer_tidy_path(&path);
    const char *kept = wt_region_string(region, wt_buffer_text(&path));
    return kept && wt_syntax_for(kept) &&
           wt_source_read(source, region, &bench->runtime->files, kept, wt_silent_log()) == WITS_OK;
}

bool wt_visit_neighbours(const wt_workbench *bench, bool (*visit)(void *, const char *),
                         void *context) {
    wt_listing listing;
    wt_folder_list(bench->call->folder, &bench->runtime->allocator, &listing);
    size_t length = wt_path_folder_length(bench->path);
    bool done = false;
    for (uint32_t i = 0; i < listing.paths.count && !done; i++) {
        const char *path = listing.paths.items[i];
        const char *name = wt_path_name(path);
        done = (size_t)(name - path) == length && strncmp(path, bench->path, length) == 0 &&
               strcmp(path, bench->path) != 0 && visit(context, name);
    }
    wt_listing_free(&listing);
    return done;
}

typedef struct domain_search {
    const wt_workbench *bench;
    const char *name;
    wt_region *region;
    wt_source *domain;
} domain_search;

static bool is_wanted_domain(const domain_search *search) {
    const wt_source *source = search->domain;
    wits_span name = wt_find_named_form((wt_tokens){wt_syntax_for(".pddl"), source, 0}, "domain");
    return wt_text_is_any_case(source->text + name.begin, name.end - name.begin, search->name);
}

static bool try_domain(void *context, const char *file) {
    const domain_search *search = context;
    return wt_syntax_for(file) == wt_syntax_for(".pddl") &&
           read_beside(search->bench, search->bench->path, file, strlen(file), search->region,
                       search->domain) &&
           is_wanted_domain(search);
}

bool wt_find_domain_of(const wt_workbench *bench, const wt_source *problem, wt_region *region,
                       wt_source *domain) {
    wits_span name = wt_find_named_form((wt_tokens){wt_syntax_for(".pddl"), problem, 0}, ":domain");
    domain_search search = {
        bench, wt_region_text(region, problem->text + name.begin, name.end - name.begin), region,
        domain};
    if (!search.name || !search.name[0]) {
        return false;
    }
    bool found = wt_visit_neighbours(bench, try_domain, &search);
    const wits_file *asset = NULL;
    for (uint32_t i = 0; !found && (asset = wits_asset_at(i)); i++) {
        found = wt_starts_with(asset->path, "planning/") &&
                read_asset(asset->path, region, domain) && is_wanted_domain(&search);
    }
    return found;
}

static wits_span trimmed_line(const wt_source *source, uint32_t index) {
    wits_span line = wt_source_line(source, index);
    while (line.begin < line.end && wt_is_blank(source->text[line.begin])) {
        line.begin++;
    }
    return line;
}

static bool is_comment(const wt_tokens *tokens, uint32_t index) {
    const char *mark = tokens->syntax->line_comment;
    const char *line = tokens->source->text + trimmed_line(tokens->source, index).begin;
    return mark && strncmp(line, mark, strlen(mark)) == 0;
}

// The comment that stands right above a line.
static json_t *help_above(const wt_tokens *tokens, uint32_t index) {
    uint32_t first = index;
    while (first > 0 && index - first < MOST_HELP_LINES && is_comment(tokens, first - 1)) {
        first--;
    }
    char storage[1024];
    wt_buffer help = wt_buffer_in(storage, sizeof storage);
    for (; first < index; first++) {
        const char *line = tokens->source->text + trimmed_line(tokens->source, first).begin;
        line += strspn(line, tokens->syntax->line_comment);
        line += strspn(line, " \t");
        wt_buffer_printf(&help, "%s%.*s", help.size ? " " : "", (int)strcspn(line, "\n"), line);
    }
    return wt_json_text(wt_buffer_text(&help));
}

// Takes over the texts.
static void add_placed(wt_symbols *symbols, json_t *name, const char *kind, json_t *detail,
                       json_t *help, const char *path, wt_position at) {
    symbols->list = wt_json_append(
        symbols->list,
        json_pack("{so ss so so so* sI sI}", "name", name, "kind", kind, "detail", detail, "help",
                  help, "path", wt_is_asset_path(path) ? NULL : wt_json_text(path), "line",
                  (json_int_t)at.line, "column", (json_int_t)at.column));
}

static void add_definition(void *context, wits_span name, const char *kind) {
    reading *self = context;
    if (json_array_size(self->symbols->list) >= MOST_SYMBOLS) {
        return;
    }
    const wt_source *source = self->tokens.source;
    wt_position at = wt_source_position(source, name.begin);
    wits_span line = trimmed_line(source, at.line - 1);
    const char *text = source->text + line.begin;
    size_t length = wt_utf8_whole_length(text, WT_MIN(line.end - line.begin, LONGEST_DETAIL));
    add_placed(self->symbols, wt_json_text_part(source->text + name.begin, name.end - name.begin),
               kind, wt_json_text_part(text, length), help_above(&self->tokens, at.line - 1),
               source->path, at);
}

static void add_file(reading *self, const wt_source *source) {
    for (uint32_t i = 0; i < self->file_count; i++) {
        if (strcmp(self->files[i].path, source->path) == 0) {
            return;
        }
    }
    if (self->file_count < MOST_FILES) {
        self->files[self->file_count++] = *source;
    }
}

static void follow_file_name(reading *self, const char *name, size_t length) {
    wt_symbols *symbols = self->symbols;
    const char *library = symbols->bench->game ? symbols->bench->game->library : NULL;
    wt_source source;
    if (read_beside(symbols->bench, self->tokens.source->path, name, length, &symbols->region,
                    &source) ||
        (library && wt_text_is(name, length, wt_path_name(library)) &&
         read_asset(library, &symbols->region, &source))) {
        add_file(self, &source);
        add_placed(symbols, wt_json_text_part(name, length), "file", wt_json_text(source.path),
                   json_string(""), source.path, (wt_position){1, 1});
    }
}

// Each language has its own way to name a file, but all of them spell out its extension.
static void follow_file_names(reading *self) {
    wt_tokens tokens = self->tokens;
    const char *text = tokens.source->text;
    uint32_t followed = 0;
    for (wt_token token; (token = wt_tokens_next(&tokens)).kind;) {
        if (token.span.begin < followed) {
            continue;
        }
        wits_span name = token.kind == WT_TOKEN_STRING
                             ? token.span
                             : wt_word_around(tokens.source, "-./", token.span.begin);
        followed = name.end;
        if (memchr(text + name.begin, '.', name.end - name.begin)) {
            follow_file_name(self, text + name.begin, name.end - name.begin);
        }
    }
}

// Any brain may be called by its name.
static bool add_neighbour(void *context, const char *file) {
    reading *self = context;
    const char *path = self->symbols->bench->path;
    const char *own = wt_path_name(path);
    size_t stem = (size_t)(wt_path_extension(file) - file);
    if (wits_engine_for_path(file)) {
        char beside[WT_PATH_CAPACITY];
        snprintf(beside, sizeof beside, "%.*s%s", (int)(own - path), path, file);
        add_placed(self->symbols, wt_json_text_part(file, stem), "brain", wt_json_text(file),
                   json_string("Another brain, which can be called as an action."), beside,
                   (wt_position){1, 1});
    }
    return false;
}

// bot.lisp holds the functions of bot.rules, and a problem has its domain.
static void add_companions(reading *self) {
    wt_symbols *symbols = self->symbols;
    const char *own = wt_path_name(symbols->bench->path);
    char functions[WT_PATH_CAPACITY];
    snprintf(functions, sizeof functions, "%.*s.lisp", (int)(wt_path_extension(own) - own), own);
    follow_file_name(self, functions, strlen(functions));
    wt_source domain;
    if (wt_find_domain_of(symbols->bench, &symbols->source, &symbols->region, &domain)) {
        add_file(self, &domain);
    }
}

wits_status wt_symbols_gather(wt_symbols *symbols, const wt_workbench *bench) {
    *symbols = (wt_symbols){.bench = bench,
                            .syntax = wt_syntax_for(bench->path),
                            .region = wt_region_make(&bench->runtime->allocator),
                            .list = json_array()};
    wits_status status = symbols->syntax
                             ? wt_source_read(&symbols->source, &symbols->region,
                                              &bench->runtime->files, bench->path, wt_silent_log())
                             : WITS_ERROR_NOT_FOUND;
    if (status != WITS_OK) {
        return status;
    }
    reading self = {.symbols = symbols, .files = {symbols->source}, .file_count = 1};
    self.tokens = (wt_tokens){symbols->syntax, &symbols->source, 0};
    add_companions(&self);
    for (uint32_t i = 0; i < self.file_count; i++) {
        self.tokens = (wt_tokens){wt_syntax_for(self.files[i].path), &self.files[i], 0};
        wt_find_definitions(self.tokens, (wt_definition_sink){add_definition, &self});
        follow_file_names(&self);
    }
    // A map names nothing but its marks.
    if (symbols->syntax != wt_syntax_for(".map")) {
        wt_symbols_add_vocabulary(symbols);
        wt_visit_neighbours(bench, add_neighbour, &self);
    }
    wt_symbols_add_glossaries(symbols);
    return symbols->list ? WITS_OK : WITS_ERROR_MEMORY;
}

void wt_symbols_free(wt_symbols *symbols) {
    json_decref(symbols->list);
    wt_region_free(&symbols->region);
}
