// Loads the PDDL domain, from within the .goap file or from beside it.
#include "engines/goap/reader.h"

static bool load_domain(goap_reader *in, const char *path, const char *text, size_t length) {
    wits_pddl_def def = wits_pddl_defaults();
    def.path = path;
    def.text = length ? text : "";
    def.length = length;
    def.log = in->loader->def.log;
    def.lint = in->loader->def.lint;
    wits_status status = wits_domain_load(in->loader->brain->runtime, &def, &in->program->domain);
    in->loader->out_of_memory |= status == WITS_ERROR_MEMORY;
    in->reporter->errors += status != WITS_OK;
    return status == WITS_OK;
}

// All else is blanked out, so that places in the domain are places in this file.
static bool load_inline(goap_reader *in, const wt_sexpr *domain) {
    const wt_source *source = in->reporter->source;
    char *text = wt_region_text(&in->loader->scratch, source->text, domain->span.end);
    for (uint32_t i = 0; text && i < domain->span.begin; i++) {
        text[i] = (char)(text[i] == '\n' ? '\n' : ' ');
    }
    return text && load_domain(in, source->path, text, domain->span.end);
}

static bool load_beside(goap_reader *in, const wt_sexpr *name) {
    const wits_runtime *runtime = in->loader->brain->runtime;
    wt_buffer path = wt_buffer_make(&runtime->allocator);
    wt_buffer bytes = wt_buffer_make(&runtime->allocator);
    wt_buffer_path_beside(&path, in->reporter->source->path, wt_goap_text(in, name));
    const char *whole = wt_buffer_text(&path);
    wits_status status = wt_read_named_file(&runtime->files, &path, &bytes);
    if (status == WITS_ERROR_MEMORY) {
        in->loader->out_of_memory = true;
    } else if (status != WITS_OK) {
        wt_error(in->reporter, name->span, "no-domain", "%s '%s'",
                 status == WITS_ERROR_NOT_FOUND ? "there is no file" : "cannot read", whole);
    }
    bool loaded = status == WITS_OK && load_domain(in, whole, bytes.bytes, bytes.size);
    wt_buffer_free(&path);
    wt_buffer_free(&bytes);
    in->domain_file = 1;
    return loaded && wt_add_source(in->loader, &in->program->domain->source);
}

bool wt_goap_read_domain(goap_reader *in, const wt_sexpr *domain) {
    const wt_sexpr *section = wt_goap_section(in, in->title, ":domain");
    if (!section == !domain) {
        wt_error(in->reporter, (section ? section : in->title)->span, "no-domain", "%s",
                 section ? "this file holds a domain already; remove one of the two"
                         : "the agent has no domain; add (:domain \"FILE.pddl\")");
        return false;
    }
    if (!section) {
        return load_inline(in, domain);
    }
    const wt_sexpr *name = section->first->next;
    if (section->count != 2 || (name->kind != GOAP_STRING && name->kind != GOAP_NAME)) {
        wt_goap_expected(in, NULL, section, "one file, as in (:domain \"workers.pddl\"),");
        return false;
    }
    return load_beside(in, name);
}
