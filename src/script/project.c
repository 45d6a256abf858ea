#include "script/project.h"

#include "base/number.h"
#include "base/text.h"
#include "script/project_words.h"

enum {
    MOST_COPIES = 1000000,
    MOST_OPTIONS = 64
};

typedef struct reader {
    wt_project *project;
    wt_project_words words;
} reader;

// A place where Jason takes a Java class.
typedef struct java_role {
    const char *keyword;
    const char *remedy;
} java_role;

static const java_role environment = {
    "environment",
    "its actions fail and it gives no percepts; describe it in a script for --script, or in C "
    "with wits_define_action and wits_agent_assert"};
static const java_role execution_control = {
    "executionControl", "the agents run freely; in C, pace them with wits_crowd_tick"};
static const java_role directive = {
    "directive", "a file that uses it will not load; in C, rewrite the source and pass it to "
                 "wits_brain_load as text"};
static const java_role agent_roles[] = {
    {"agentClass", "the agent chooses its events, plans and intentions in the standard way; in "
                   "C, add actions and functions with wits_define_action and wits_define_function"},
    {"agentArchClass", "the agent perceives and acts in the standard way; in C, give it percepts "
                       "with wits_agent_assert and actions with wits_define_action"},
    {"beliefBaseClass", "the agent keeps its beliefs in the standard way; in C, read and change "
                        "them with wits_agent_query and wits_agent_assert"},
};

// A name with any arguments, which nothing here uses.
static const char *read_class_name(reader *in, const char *wanted) {
    wits_value whole = wits_nil();
    if (in->words.token != WT_PROJECT_WORD) {
        wt_project_expected(&in->words, wanted);
        return NULL;
    }
    wt_project_words name = in->words;
    return wt_project_value(&in->words, &whole) ? wt_project_take(&name, WT_PROJECT_WORD, wanted)
                                                : NULL;
}

static bool read_class(reader *in, const java_role *role) {
    wits_span span = in->words.span;
    const char *name = read_class_name(in, "the name of a Java class");
    if (name) {
        wt_warning(in->words.reporter, span, "java-class",
                   "Wits cannot load the Java class '%.200s', so without this %s %s", name,
                   role->keyword, role->remedy);
    }
    return name != NULL;
}

// All agents share one process, so the host is of no account.
static bool read_host(reader *in) {
    return wt_project_take(&in->words, WT_PROJECT_STRING, "a host in double quotes") != NULL;
}

static bool read_infrastructure(reader *in) {
    wits_span span = in->words.span;
    const char *name = read_class_name(in, "an infrastructure, such as Local");
    if (name && strcmp(name, "Local") != 0 && strcmp(name, "Centralised") != 0) {
        wt_warning(in->words.reporter, span, "project-infrastructure",
                   "Wits has no infrastructure '%.200s', so all agents run in this process, as "
                   "with Local",
                   name);
    }
    return name != NULL;
}

static bool read_environment(reader *in) {
    return read_class(in, &environment) && (!wt_project_accept(&in->words, "at") || read_host(in));
}

static bool read_execution_control(reader *in) {
    return read_class(in, &execution_control) &&
           (!wt_project_accept(&in->words, "at") || read_host(in));
}

static bool read_option_text(reader *in, const char **text) {
    if (!wt_project_expect(&in->words, "=")) {
        return false;
    }
    *text =
        wt_project_take(&in->words, WT_PROJECT_STRING, "text in double quotes, as in \"a, b(1)\"");
    return *text != NULL;
}

static bool read_option(reader *in, wits_value *option) {
    uint32_t begin = in->words.span.begin;
    const char *key = wt_project_take(&in->words, WT_PROJECT_WORD, "an option, such as verbose=2");
    if (!key) {
        return false;
    }
    wits_value value = wits_nil();
    *option = wits_atom(key);
    return !wt_project_accept(&in->words, "=") ||
           (wt_project_value(&in->words, &value) &&
            wt_project_combine(&in->words, begin, key, &value, 1, option));
}

// After the opening bracket.
static bool read_options(reader *in, wt_project_agent *agent) {
    wt_project_words *words = &in->words;
    uint32_t begin = words->span.begin;
    wits_value options[MOST_OPTIONS];
    uint32_t count = 0;
    bool ok = true;
    for (bool more = !wt_project_at(words, "]"); more; more = ok && wt_project_accept(words, ",")) {
        if (wt_project_accept(words, "beliefs")) {
            ok = read_option_text(in, &agent->beliefs);
        } else if (wt_project_accept(words, "goals")) {
            ok = read_option_text(in, &agent->goals);
        } else {
            ok = count < MOST_OPTIONS ? read_option(in, &options[count++])
                                      : wt_project_expected(words, "no more than 64 options");
        }
    }
    return ok && (wt_project_accept(words, "]") || wt_project_expected(words, "',' or ']'")) &&
           wt_project_combine(words, begin, NULL, options, count, &agent->options);
}

static bool read_count(reader *in, uint32_t *count) {
    wits_span span = in->words.span;
    int64_t number = 0;
    if (!wt_parse_integer(in->project->source.text + span.begin, span.end - span.begin, &number) ||
        number < 0 || number > MOST_COPIES) {
        return wt_project_expected(&in->words, "a number of agents from 0 to 1000000");
    }
    *count = (uint32_t)number;
    wt_project_next(&in->words);
    return true;
}

// Offers the words that may follow an agent's name and file.
static wt_speller spell_role(const reader *in) {
    wits_span span = in->words.span;
    wt_speller speller =
        wt_speller_make(in->project->source.text + span.begin, span.end - span.begin);
    for (size_t i = 0; i < WT_COUNT(agent_roles); i++) {
        wt_speller_offer(&speller, agent_roles[i].keyword);
    }
    return speller;
}

static bool read_agent_part(reader *in, wt_project_agent *agent) {
    wt_project_words *words = &in->words;
    if (wt_project_accept(words, "[")) {
        return read_options(in, agent);
    }
    if (wt_project_accept(words, "#")) {
        return read_count(in, &agent->count);
    }
    if (wt_project_accept(words, "at")) {
        return read_host(in);
    }
    for (size_t i = 0; i < WT_COUNT(agent_roles); i++) {
        if (wt_project_accept(words, agent_roles[i].keyword)) {
            return read_class(in, &agent_roles[i]);
        }
    }
    wt_speller speller = spell_role(in);
    if (!speller.best) {
        return wt_project_expected(words, "';' at the end of the agent");
    }
    wt_error(words->reporter, words->span, "project-syntax", "an agent has no '%.*s'%s",
             WT_SPAN_ARGS(&in->project->source, words->span), wt_speller_hint(&speller));
    return false;
}

// Agents address each other by atoms.
static bool is_agent_name(const char *name) {
    size_t length = 0;
    while (wt_is_letter(name[length]) || wt_is_digit(name[length]) || name[length] == '_') {
        length++;
    }
    return name[0] >= 'a' && name[0] <= 'z' && !name[length];
}

// A word that is like a keyword is taken for one, unless it has an extension.
static bool at_file(const reader *in) {
    const wt_project_words *words = &in->words;
    const char *text = in->project->source.text + words->span.begin;
    if (words->token != WT_PROJECT_WORD) {
        return words->token == WT_PROJECT_STRING;
    }
    return memchr(text, '.', words->span.end - words->span.begin) ||
           (!wt_project_at(words, "at") && !spell_role(in).best);
}

static bool read_agent_file(reader *in, wt_project_agent *agent) {
    wt_project_words *words = &in->words;
    agent->file = agent->name;
    if (at_file(in)) {
        agent->span = words->span;
        agent->file = wt_project_take(words, words->token, "a file");
    }
    if (!agent->file || wt_path_extension(agent->file)[0]) {
        return agent->file != NULL;
    }
    size_t size = strlen(agent->file) + sizeof ".asl";
    char *storage = WT_NEW(words->region, char, size);
    if (storage) {
        wt_buffer file = wt_buffer_in(storage, size);
        wt_buffer_printf(&file, "%s.asl", agent->file);
        agent->file = wt_buffer_text(&file);
    }
    return storage != NULL;
}

static bool read_agent(reader *in) {
    wt_project_words *words = &in->words;
    wt_project_agent agent = {.span = words->span, .count = 1, .beliefs = "", .goals = ""};
    agent.name = wt_project_take(words, WT_PROJECT_WORD, "the name of an agent");
    if (agent.name && !is_agent_name(agent.name)) {
        wt_error(words->reporter, agent.span, "project-agent-name",
                 "an agent's name starts with a small letter and has only letters, digits and _; "
                 "a file may follow it, as in 'bob Robot.asl;'");
        return false;
    }
    bool ok = agent.name && read_agent_file(in, &agent) &&
              wt_project_combine(words, words->span.begin, NULL, NULL, 0, &agent.options);
    while (ok && !wt_project_accept(words, ";")) {
        ok = read_agent_part(in, &agent);
    }
    words->region->failed |= ok && !WT_PUSH(words->region->allocator, &in->project->agents, agent);
    return ok;
}

static bool read_directive(reader *in) {
    return wt_project_take(&in->words, WT_PROJECT_WORD, "the name of a directive") &&
           wt_project_expect(&in->words, "=") && read_class(in, &directive) &&
           wt_project_expect(&in->words, ";");
}

// It only says where classes lie, and each of those has its own warning.
static bool read_class_path(reader *in) {
    return wt_project_take(&in->words, WT_PROJECT_STRING, "a path in double quotes") &&
           wt_project_expect(&in->words, ";");
}

static bool read_source_path(reader *in) {
    wt_region *region = in->words.region;
    const char *path = wt_project_take(&in->words, WT_PROJECT_STRING, "a folder in double quotes");
    region->failed |= path && !WT_PUSH(region->allocator, &in->project->source_paths, path);
    return path && wt_project_expect(&in->words, ";");
}

static const struct {
    const char *name;
    bool (*read_entry)(reader *in);
    bool repeats; // Its entries end in ';'.
} sections[] = {
    {"infrastructure", read_infrastructure, false},
    {"environment", read_environment, false},
    {"executionControl", read_execution_control, false},
    {"agents", read_agent, true},
    {"directives", read_directive, true},
    {"classpath", read_class_path, true},
    {"aslSourcePath", read_source_path, true},
};

static bool section_ends(const reader *in) {
    wt_project_words ahead = in->words;
    wt_project_next(&ahead);
    return in->words.token == WT_PROJECT_END || in->words.region->failed ||
           wt_project_at(&in->words, "}") ||
           (in->words.token == WT_PROJECT_WORD && wt_project_at(&ahead, ":"));
}

// After a mistake, so that one run reports on the other entries too.
static void skip_past(reader *in, const char *symbol) {
    while (!section_ends(in) && !(symbol && wt_project_accept(&in->words, symbol))) {
        wt_project_next(&in->words);
    }
}

static void refuse_section(reader *in) {
    wits_span span = in->words.span;
    wt_speller speller =
        wt_speller_make(in->project->source.text + span.begin, span.end - span.begin);
    for (size_t i = 0; i < WT_COUNT(sections); i++) {
        wt_speller_offer(&speller, sections[i].name);
    }
    if (speller.best) {
        wt_error(in->words.reporter, span, "project-section", "there is no section '%.*s'%s",
                 WT_SPAN_ARGS(&in->project->source, span), wt_speller_hint(&speller));
    } else {
        wt_project_expected(&in->words, "a section, such as 'agents:'");
    }
    wt_project_next(&in->words);
}

static bool read_section(reader *in) {
    size_t i = 0;
    while (i < WT_COUNT(sections) && !wt_project_accept(&in->words, sections[i].name)) {
        i++;
    }
    if (i == WT_COUNT(sections)) {
        refuse_section(in);
        return false;
    }
    if (!wt_project_expect(&in->words, ":")) {
        return false;
    }
    if (!sections[i].repeats) {
        return sections[i].read_entry(in);
    }
    while (!section_ends(in)) {
        if (!sections[i].read_entry(in)) {
            skip_past(in, ";");
        }
    }
    return true;
}

static void read_project(reader *in) {
    wt_project_words *words = &in->words;
    wt_project_next(words);
    wits_span start = words->span;
    if (!wt_project_expect(words, "MAS") ||
        !wt_project_take(words, WT_PROJECT_WORD, "the project's name") ||
        !wt_project_expect(words, "{")) {
        return;
    }
    while (words->token != WT_PROJECT_END && !words->region->failed && !wt_project_at(words, "}")) {
        if (!read_section(in)) {
            skip_past(in, NULL);
        }
    }
    if (words->reporter->errors || words->region->failed || !wt_project_expect(words, "}")) {
        return;
    }
    if (words->token != WT_PROJECT_END) {
        wt_project_expected(words, "nothing after the project's '}'");
    } else if (!in->project->agents.count) {
        wt_warning(words->reporter, start, "project-empty",
                   "this project has no agents; list them as in 'agents: bob; alice;'");
    }
}

bool wt_is_project_path(const char *path) {
    return wt_path_has_extension(path, ".mas2j");
}

wits_status wt_project_load(wt_project *project, wits_runtime *runtime, const char *path,
                            wits_log log) {
    *project = (wt_project){.region = wt_region_make(&runtime->allocator)};
    wits_status status =
        wt_source_read(&project->source, &project->region, &runtime->files, path, log);
    if (status != WITS_OK) {
        return status;
    }
    wt_reporter reporter = {.log = log, .source = &project->source};
    reader in = {project, {.reporter = &reporter, .region = &project->region}};
    read_project(&in);
    return project->region.failed ? WITS_ERROR_MEMORY
           : reporter.errors      ? WITS_ERROR_INPUT
                                  : WITS_OK;
}

void wt_project_free(wt_project *project) {
    WT_FREE_ARRAY(project->region.allocator, &project->agents);
    WT_FREE_ARRAY(project->region.allocator, &project->source_paths);
    wt_region_free(&project->region);
}
