// Reads the frame of a .goap file, and its settings.
#include "engines/goap/reader.h"

enum {
    USUAL_MOST_STATES = 100000
};

// Gives the agent's title, and sets `domain` if the file has one of its own.
static const wt_sexpr *find_title(goap_reader *in, const wt_sexpr *file, const wt_sexpr **domain) {
    const wt_sexpr *agent = NULL;
    for (const wt_sexpr *item = file->first; item; item = item->next) {
        const wt_sexpr *title = wt_goap_starts(in, item, "define") ? item->first->next : NULL;
        if (!agent && title && wt_goap_starts(in, title, "agent") && title->count == 2) {
            agent = title;
        } else if (!*domain && wt_goap_starts(in, title, "domain")) {
            *domain = item;
        } else {
            wt_goap_expected(in, NULL, title ? title : item,
                             "one (define (agent NAME) ...), and perhaps its domain,");
            return NULL;
        }
    }
    if (!agent) {
        wt_goap_expected(in, file, NULL, "(define (agent NAME) ...)");
    }
    return agent;
}

static void check_section(goap_reader *in, const wt_sexpr *section) {
    // The first few may come only once.
    enum {
        SINGLE = 4
    };
    static const char *const known[] = {":domain",  ":parameters", ":search", ":retry",  ":goal",
                                        ":profile", ":changing",   ":facts",  ":define", ":step",
                                        ":objects", ":init",       ":track"};
    if (!section->first || section->first->kind == WT_SEXPR_LIST) {
        wt_goap_expected(in, NULL, section, "a section, such as (:goal ...),");
        return;
    }
    const char *name = wt_goap_text(in, section->first);
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < WT_COUNT(known); i++) {
        if (!wt_goap_starts(in, section, known[i])) {
            wt_speller_offer(&speller, known[i]);
            continue;
        }
        if (i < SINGLE && wt_goap_section(in, in->title, known[i]) != section) {
            wt_error(in->reporter, section->first->span, "repeated-name",
                     "the agent has %s already; remove one", known[i]);
        }
        return;
    }
    wt_error(in->reporter, section->first->span, "syntax", "an agent has no section '%.*s'%s",
             GOAP_QUOTE(in, section->first), wt_speller_hint(&speller));
}

static void read_search(goap_reader *in, const wt_sexpr *section) {
    const wt_sexpr *method = section->first->next;
    double most = USUAL_MOST_STATES;
    if (!wt_goap_is(in, method, "optimal") && !wt_goap_is(in, method, "fast")) {
        wt_goap_expected(in, section, method, "'optimal' or 'fast'");
    } else if (method->next && (section->count > 3 || !wt_goap_number(in, method->next, &most) ||
                                most < 1 || most > 1e9)) {
        wt_goap_expected(in, NULL, method->next, "one number from 1 to 1000000000");
    } else {
        in->program->method =
            wt_goap_is(in, method, "fast") ? WITS_SEARCH_FAST : WITS_SEARCH_OPTIMAL;
        in->program->most_states = (uint64_t)most;
    }
}

static void read_retry(goap_reader *in, const wt_sexpr *section) {
    double seconds;
    if (section->count != 2 || !wt_goap_number(in, section->first->next, &seconds) || seconds < 0 ||
        seconds > 1e9) {
        wt_goap_expected(in, section, section->first->next, "one number of seconds, 0 or more,");
    } else {
        in->program->retry = (wits_time)(seconds * (double)WITS_SECONDS(1) + 0.5);
    }
}

static void read_parameters(goap_reader *in, const wt_sexpr *section) {
    wits_graph *graph = &in->loader->brain->graph;
    wits_parameter *parameters = WT_NEW(in->loader->region, wits_parameter, section->count);
    graph->parameters = parameters;
    for (const wt_sexpr *item = section->first->next; parameters && item; item = item->next) {
        bool fits = item->kind == GOAP_VARIABLE && !wt_goap_is(in, item, "?") &&
                    in->variable_count < WITS_MAX_ARGS;
        for (uint32_t i = 0; fits && i < in->variable_count; i++) {
            fits = !wt_goap_same_name(in, item, in->variables[i]);
        }
        if (!fits) {
            wt_goap_expected(in, NULL, item, "a new variable, and no more than 32 of them,");
            return;
        }
        const char *name = wt_goap_text(in, item);
        parameters[in->variable_count] =
            (wits_parameter){.name = wt_region_string(in->loader->region, name + (name[0] == '?')),
                             .description = ""};
        wt_goap_declare(in, item);
        graph->parameter_count = in->program->parameter_count = in->variable_count;
    }
}

static void read_settings(goap_reader *in) {
    in->program->method = WITS_SEARCH_OPTIMAL;
    in->program->most_states = USUAL_MOST_STATES;
    in->program->retry = WITS_SECONDS(1);
    GOAP_EACH_SECTION(in, section, ":search") {
        read_search(in, section);
    }
    GOAP_EACH_SECTION(in, section, ":retry") {
        read_retry(in, section);
    }
    GOAP_EACH_SECTION(in, section, ":parameters") {
        read_parameters(in, section);
    }
}

static void read_agent(goap_reader *in, const wt_sexpr *domain) {
    for (const wt_sexpr *section = in->title->next; section; section = section->next) {
        check_section(in, section);
    }
    if (!wt_loader_is_sound(in->loader) || !wt_goap_read_domain(in, domain)) {
        return;
    }
    read_settings(in);
    wt_goap_read_world(in);
    if (wt_loader_is_sound(in->loader)) {
        wt_goap_read_definitions(in);
        wt_goap_read_steps(in);
        wt_goap_read_profiles(in);
        wt_goap_read_goals(in);
    }
}

void wt_goap_read(wt_loader *loader, goap_program *program) {
    goap_reader in = {.loader = loader,
                      .reporter = &loader->reporter,
                      .program = program,
                      .terms = wt_builder_make(loader->region->allocator)};
    const wt_sexpr *domain = NULL;
    const wt_sexpr *file = wt_goap_read_brackets(loader);
    in.title = file ? find_title(&in, file, &domain) : NULL;
    if (in.title) {
        read_agent(&in, domain);
    }
    wt_builder_free(&in.terms);
    program->signature = wt_hash_sources(loader->brain);
}
