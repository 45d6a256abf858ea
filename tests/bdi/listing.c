#include "bdi/listing.h"

#include "agent/engine.h"
#include "engines/bdi/include.h"

typedef struct progress {
    test_listing *listing;
    wt_loader *loader;
    wt_buffer items;
} progress;

void test_assert_whole(wt_term term) {
    for (wt_term at = term; at < wt_after(term); at = wt_descend(at)) {
        assert_true(wt_size(at) > 0 && wt_after(at) <= wt_after(term));
        if (wt_tag_of(at) >= WT_COMPOUND) {
            uint32_t parts = wt_is(at, WT_COMPOUND) ? wt_arity(at) + 1 : 2U - wt_is(at, WT_NEGATED);
            wt_term end = at + 1;
            for (; parts > 0; parts--) {
                end = wt_after(end);
            }
            assert_ptr_equal(end, wt_after(at));
        }
    }
}

static bool take(void *context, const bdi_item *item) {
    progress *state = context;
    test_assert_whole(item->term);
    for (wt_term at = item->term; at < wt_after(item->term); at = wt_descend(at)) {
        wits_span span = item->spans[at - item->term];
        assert_true(span.begin <= span.end && span.end <= item->source->length);
        assert_true(span.end > 0 || wt_is(at, WT_NIL));
    }
    wt_buffer_add_string(&state->items, state->listing->item_count++ ? " " : "");
    if (state->listing->inspect) {
        state->listing->inspect(item, &state->items);
        return true;
    }
    wt_buffer_add_string(&state->items, item->kind == BDI_ITEM_GOAL ? "!" : "");
    wt_bdi_print_code(item->term, &state->items);
    wt_buffer_add_string(&state->items, ".");
    return true;
}

static const wt_source *include(void *context, const char *path, wits_span span) {
    return wt_bdi_include(((progress *)context)->loader, path, span);
}

static void compile(wt_loader *loader) {
    test_listing *listing = loader->def.resolver.context;
    progress state = {listing, loader, wt_buffer_in(listing->items, sizeof listing->items)};
    loader->out_of_memory |= !wt_bdi_read_file(&(bdi_reading){
        .jason1 = listing->jason1,
        .allocator = &listing->host->allocator,
        .reporter = &loader->reporter,
        .space = listing->space,
        .take = take,
        .include = include,
        .context = &state,
    });
    wt_buffer_text(&state.items);
    listing->file_count = loader->brain->files.count;
}

wits_status test_list(test_listing *listing) {
    static const wt_engine engine = {.name = "listing", .compile = compile};
    wits_brain_def def = wits_brain_defaults();
    def.path = listing->path ? listing->path : "main.asl";
    def.text = listing->text;
    def.text_size = listing->text ? strlen(listing->text) : 0;
    def.search_paths = listing->search_paths;
    def.roots = listing->roots;
    def.resolver.context = listing;
    def.log = listing->host->runtime->log;
    listing->item_count = 0;
    test_host_clear_log(listing->host);
    wits_brain *brain = NULL;
    wits_status status = wt_load(listing->host->runtime, &def, &engine, NULL, &brain);
    wits_brain_release(brain);
    return status;
}

void test_assert_lists(test_host *host, bool jason1, const char *text, const char *expected) {
    test_listing listing = {.host = host, .text = text, .jason1 = jason1};
    wits_status status = test_list(&listing);
    assert_string_equal(host->log, "");
    assert_ok(status);
    assert_string_equal(listing.items, expected);
}

wt_term test_read_term(wt_builder *out, const char *text, bool jason1) {
    char cause[WT_LONGEST_MESSAGE];
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    wt_builder_clear(out);
    if (!wt_bdi_read_text(text, BDI_TEXT_TERM, jason1, out, &why)) {
        fail_msg("%.200s: %s", text, wt_buffer_text(&why));
    }
    assert_int_equal(wt_size(out->cells), out->count);
    test_assert_whole(out->cells);
    return out->cells;
}
