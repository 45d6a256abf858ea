#include "script/clip_script.h"

#include "base/diagnostic.h"
#include "base/loose_names.h"
#include "base/number.h"
#include "base/text.h"
#include "script/values.h"
#include "toolkit/base64.h"

enum {
    MOST_FACTS_IN_COMMENTS = 40
};

typedef struct writer {
    const wt_clip *clip;
    const wt_clip_style *style;
    wt_buffer *out;
    size_t line_start;
} writer;

static void add(const writer *self, const char *text) {
    wt_buffer_add_string(self->out, text);
}

static void add_time(const writer *self, wits_time time, double unit) {
    char digits[WT_NUMBER_TEXT];
    wt_format_number((double)time / unit, digits);
    add(self, digits);
}

static void add_name(const writer *self, const char *before, wits_value name) {
    add(self, before);
    wt_spell_name(self->out, name.kind == WITS_ATOM ? name.as.text : "?");
}

// An answer shows the atom that a script spells 'AMMO as AMMO.
static void add_shown_arguments(const writer *self, const char *text) {
    bool is_quoted = false;
    bool starts_value = false;
    for (; (unsigned char)*text >= ' '; text++) {
        if (starts_value && !is_quoted && wt_lower(*text) != *text) {
            add(self, "'");
        }
        is_quoted ^= *text == '"';
        starts_value = *text == '(' || *text == ',' || (starts_value && *text == ' ');
        wt_buffer_add(self->out, text, 1);
    }
}

static void begin_line(writer *self, const char *words) {
    self->line_start = self->out->size;
    add(self, words);
}

// A line with a value that scripts cannot spell is left out.
static void end_line(const writer *self, bool is_spelt) {
    if (is_spelt) {
        add(self, "\n");
    } else {
        self->out->size = self->line_start;
    }
}

static void write_heading(const writer *self) {
    const wt_clip *clip = self->clip;
    add(self, "# ");
    wt_buffer_add_visible(self->out, clip->agent);
    add(self, " at ");
    add_time(self, clip->time, 1e6);
    add(self, " s of ");
    wt_buffer_add_visible(self->out, wt_path_name(self->style->origin));
    add(self, ", kept by 'wits why --save-test'.\n");
    if (clip->game) {
        add_name(self, "game ", wits_atom(clip->game));
        add(self, "\n");
    }
    const char *path = self->style->brain_path;
    bool is_plain = path[0] != '#';
    for (const char *at = path; *at; at++) {
        is_plain = is_plain && *at > ' ' && *at <= '~' && *at != '"';
    }
    add(self, "brain ");
    if (is_plain) {
        add(self, path);
    } else {
        wt_write_quoted(wt_buffer_sink(self->out), path, strlen(path));
    }
    add_name(self, " as ", wits_atom(clip->agent));
    add(self, "\n");
    // Any other dialect goes by the text.
    const char *dialect = clip->graphs.items[0]->dialect;
    if (dialect && (strcmp(dialect, "pogamut") == 0 || strcmp(dialect, "classic") == 0 ||
                    (strcmp(dialect, "jason1") == 0 && !clip->game))) {
        wt_buffer_printf(self->out, "dialect %s\n", dialect);
    }
}

// As the setting has it: `name(Choices)` or `name(Choices, Fallback)`.
static void write_parameter(const writer *self, const char *before, wits_value parameter) {
    add_name(self, before, wits_value_name(parameter));
    const char *separator = ": ";
    wits_value choice;
    for (wits_value rest = wits_value_at(parameter, 0); wt_next_item(&rest, &choice);) {
        add_name(self, separator, choice);
        separator = "|";
    }
    if (wits_value_count(parameter) > 1) {
        add(self, " = ");
        wt_spell_value(self->out, wits_value_at(parameter, 1));
    }
}

static bool is_used(const writer *self, const char *word) {
    const wt_clip *clip = self->clip;
    bool used = self->style->wanted && wt_same_word(word, self->style->wanted);
    for (uint32_t i = 0; !used && i < clip->graphs.count; i++) {
        const wits_graph *graph = clip->graphs.items[i];
        for (uint32_t file = 0; !used && file < graph->file_count; file++) {
            used = wt_text_mentions_word(graph->files[file].text, word);
        }
    }
    return used;
}

static void write_declarations(const writer *self) {
    const char *heading = "\n# The game's words, as it defines them.\n";
    wits_value word;
    for (wits_value rest = wits_value_at(self->clip->setting, WT_SETTING_WORDS);
         wt_next_item(&rest, &word);) {
        wits_value name = wits_value_at(word, 0);
        if (name.kind != WITS_ATOM || !is_used(self, name.as.text)) {
            continue;
        }
        add(self, heading);
        heading = "";
        add_name(self, "declare ", wits_value_name(word));
        add_name(self, " ", name);
        const char *separator = "(";
        wits_value parameter;
        for (wits_value left = wits_value_at(word, 1); wt_next_item(&left, &parameter);) {
            write_parameter(self, separator, parameter);
            separator = ", ";
        }
        bool is_variadic = wits_value_equal(wits_value_at(word, 2), wits_boolean(true));
        wt_buffer_printf(self->out, "%s%s%s\n", is_variadic ? separator : "",
                         is_variadic ? "..." : "", is_variadic || *separator == ',' ? ")" : "");
    }
}

// Only AgentSpeak fails for want of someone to write to.
static void write_other_agents(const writer *self) {
    const wt_clip *clip = self->clip;
    const char *heading = "\n";
    wits_value name;
    for (wits_value rest = wits_value_at(clip->setting, WT_SETTING_AGENTS);
         wt_graphs_use_engine(&clip->graphs, "bdi") && wt_next_item(&rest, &name);) {
        if (wits_value_is(name, clip->agent)) {
            continue;
        }
        add(self, heading);
        heading = "";
        add_name(self, "agent ", name);
        wits_value entry;
        for (wits_value left = wits_value_at(clip->setting, WT_SETTING_DIRECTORY);
             wt_next_item(&left, &entry);) {
            if (wits_value_is(wits_value_name(entry), "offer") &&
                wits_value_equal(wits_value_at(entry, 1), name)) {
                add_name(self, " ", wits_value_at(entry, 0));
            }
        }
        add(self, "\n");
    }
}

static bool write_input(const writer *self, const wt_clip_input *input) {
    if (input->verb != WT_SCRIPT_SENSE) {
        add(self, input->verb == WT_SCRIPT_FACT ? "fact " : "retract ");
        return wt_spell_term(self->out, input->value);
    }
    bool is_spelt = wt_spell_call(self->out, input->name, input->arguments);
    add(self, " ");
    return is_spelt && wt_spell_value(self->out, input->value);
}

static void write_senses(writer *self) {
    const wt_clip *clip = self->clip;
    const char *heading = "\n";
    for (uint32_t i = 0; i < clip->inputs.count; i++) {
        const wt_clip_input *input = &clip->inputs.items[i];
        if (input->runs_before > 0) {
            continue;
        }
        add(self, heading);
        heading = "";
        begin_line(self, "sense ");
        bool is_spelt = write_input(self, input);
        if (input->time < clip->time) {
            add(self, "  # last asked at ");
            add_time(self, input->time / 1000, 1000);
            add(self, " s");
        }
        end_line(self, is_spelt);
    }
}

// How many of the first `count` runs are of this action.
static uint32_t count_runs(const wt_clip *clip, const char *action, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += strcmp(clip->runs.items[i].node->action, action) == 0;
    }
    return found;
}

static void write_results(writer *self) {
    const wt_clip_calls *runs = &self->clip->runs;
    add(self, "\naction * RUNNING\n");
    for (uint32_t i = 0; i < runs->count; i++) {
        const char *action = runs->items[i].node->action;
        bool is_unusual = false;
        begin_line(self, "action ");
        wt_spell_name(self->out, action);
        for (uint32_t n = i; n < runs->count; n++) {
            if (strcmp(runs->items[n].node->action, action) == 0) {
                wt_buffer_printf(self->out, " %s", wits_result_text(runs->items[n].result));
                is_unusual |= runs->items[n].result != WITS_RUNNING;
            }
        }
        end_line(self, is_unusual && count_runs(self->clip, action, i) == 0);
    }
}

// A fact that a callback changes comes before its run in the trace, and an answer after it.
static void write_effects(writer *self) {
    const wt_clip *clip = self->clip;
    for (uint32_t i = 0; i < clip->inputs.count; i++) {
        const wt_clip_input *input = &clip->inputs.items[i];
        if (input->runs_before == 0 || input->runs_before > clip->runs.count) {
            continue;
        }
        const char *action = clip->runs.items[input->runs_before - 1].node->action;
        begin_line(self, "effect ");
        wt_spell_name(self->out, action);
        wt_buffer_printf(self->out, "[%u] ",
                         (unsigned)count_runs(clip, action, input->runs_before));
        end_line(self, write_input(self, input));
    }
}

static void write_facts(writer *self) {
    const wt_clip *clip = self->clip;
    wits_value shared = wits_value_at(clip->setting, WT_SETTING_SHARED_FACTS);
    bool resumes = self->style->resumes;
    add(self, resumes || clip->facts.count || wits_value_count(shared) ? "\n" : "");
    for (wits_value fact; wt_next_item(&shared, &fact);) {
        begin_line(self, "shared ");
        end_line(self, wt_spell_term(self->out, fact));
    }
    if (resumes) {
        add(self,
            "# The agent as it stood, with its place in the brain, its timers, mail and facts.\n"
            "# To change a fact, add 'fact' or 'retract' below.\nresume ");
        add_time(self, clip->time, 1000);
        add(self, " ");
        wt_base64_encode(self->out, clip->save.as.text, clip->save.length);
        add(self, clip->facts.count ? "\n# By the end of the tick it held:\n" : "\n");
    }
    uint32_t count = WT_MIN(clip->facts.count, resumes ? MOST_FACTS_IN_COMMENTS : WITS_NONE);
    for (uint32_t i = 0; i < count; i++) {
        begin_line(self, resumes ? "#   " : "fact ");
        end_line(self, wt_spell_term(self->out, clip->facts.items[i]));
    }
    if (count < clip->facts.count) {
        wt_buffer_printf(self->out, "#   and %u more\n", (unsigned)(clip->facts.count - count));
    }
}

static void write_call(const writer *self, const char *before, const wt_clip_call *call) {
    add(self, before);
    size_t start = self->out->size;
    if (call->call.kind != WITS_TERM || !wt_spell_call(self->out, call->node->action, call->call)) {
        self->out->size = start;
        wt_spell_name(self->out, call->node->action);
    }
}

static bool has_just_ended(const wt_clip *clip, const wt_clip_call *open) {
    bool ended = false;
    for (uint32_t i = 0; i < clip->runs.count; i++) {
        const wt_clip_call *run = &clip->runs.items[i];
        ended = run->node == open->node ? run->result >= WITS_FINISHED : ended;
    }
    return ended;
}

// An action that was interrupted within the turn counts only if nothing else was done.
static void write_what_it_did(const writer *self, const char *expect) {
    const wt_clip *clip = self->clip;
    uint32_t written = 0;
    for (uint32_t i = 0; i < clip->runs.count; i++) {
        if (clip->runs.items[i].result != WITS_RUNNING || clip->open.count == 0) {
            add(self, written ? "" : expect);
            write_call(self, written++ ? ", " : "ran ", &clip->runs.items[i]);
        }
    }
    add(self, written ? "\n" : "");
    for (uint32_t i = 0; i < clip->open.count; i++) {
        if (!has_just_ended(clip, &clip->open.items[i])) {
            add(self, expect);
            write_call(self, "running ", &clip->open.items[i]);
            add(self, "\n");
            written++;
        }
    }
    if (!written) {
        wt_buffer_printf(self->out, "%sidle\n", expect);
    }
}

void wt_clip_write(const wt_clip *clip, const wt_clip_style *style, wt_buffer *script) {
    writer self = {.clip = clip, .style = style, .out = script};
    write_heading(&self);
    if (!clip->game) {
        write_declarations(&self);
    }
    write_other_agents(&self);
    write_senses(&self);
    write_results(&self);
    write_effects(&self);
    write_facts(&self);
    add(&self, "\ntick");
    if (style->ticks > 1) {
        wt_buffer_printf(script, " %u", (unsigned)style->ticks);
    }
    add(&self, "\n");
    write_what_it_did(&self, style->wanted ? "# As recorded: " : "expect ");
    if (style->wanted) {
        add_name(&self, "expect ran ", wits_atom(style->wanted));
        add_shown_arguments(&self, style->wanted_arguments);
        add(&self, "\n");
    }
}
