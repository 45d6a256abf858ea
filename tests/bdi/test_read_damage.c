// The reader survives damaged text and a lack of memory. Listing checks each item it gets.
#include "base/random.h"
#include "bdi/listing.h"

static const char program[] =
    "{namespace(own, local)} {include(\"part.asl\", own)}\n"
    "at(1, -2.5e1)[z, source(a)]. near(X, [H|T]) :- at(X, H) & not (X > 2 ** H | T = []).\n"
    "!start(\"a\\n\", 'b c'). /* note */\n"
    "{begin namespace(n)}\n"
    "@l[atomic] +!start(A, B) : own::~c <: done <- -+at(A + 1 - B, {+!g : c <- a; Z});\n"
    "  if (A) { ?b & c } elif (B) { (a; b) ||| !c |&| d } else { while (e) { +{p :- q} } };\n"
    "  for (.member(X, [1, 2])) { .print(X) }. { ^!g[state(S)] <- !!h(S). }\n"
    "{end}\n"
    "{begin mg(g(X), ebdg(g(X)))} +!g(Y) : c <- a. {end}\n"
    "{begin sga(\"+t\", \"c\", g)} {end}\n";

static void open_program(test_listing *listing, test_host *host) {
    test_host_file(host, "part.asl", "b(X). +b.");
    *listing = (test_listing){.host = host, .text = program};
    assert_ok(test_list(listing));
    assert_int_equal(listing->item_count, 18);
}

static void mutate(wt_random *random, char *text) {
    uint32_t length = (uint32_t)strlen(text);
    uint32_t at = wt_random_below(random, length);
    uint32_t from = wt_random_below(random, length);
    uint32_t run = 1 + wt_random_below(random, 6);
    run = WT_MIN(run, length - WT_MAX(at, from));
    if (wt_random_below(random, 2)) {
        memmove(text + at, text + from, run);
    } else {
        memmove(text + at, text + at + run, length - at - run + 1);
    }
}

static void survives_mutations(void **state) {
    test_host *host = *state;
    test_listing listing;
    open_program(&listing, host);
    wt_random random = wt_random_make(6, 0);
    char text[sizeof program];
    listing.text = text;
    for (int i = 0; i < 4000; i++) {
        memcpy(text, program, sizeof text);
        for (int edits = 1 + i % 5; edits > 0; edits--) {
            mutate(&random, text);
        }
        listing.jason1 = i % 4 == 0;
        wits_status status = test_list(&listing);
        assert_int_equal(status, strstr(host->log, "error: ") ? WITS_ERROR_INPUT : WITS_OK);
    }
}

static void survives_being_cut_short(void **state) {
    test_listing listing;
    open_program(&listing, *state);
    char text[sizeof program] = "";
    listing.text = text;
    for (size_t length = 0; length + 1 < sizeof program; length++) {
        text[length] = program[length];
        wits_status status = test_list(&listing);
        assert_int_equal(status, listing.host->codes[0] ? WITS_ERROR_INPUT : WITS_OK);
    }
}

static wits_status attempt_file(void *context) {
    test_listing *listing = context;
    wits_status status = test_list(listing);
    assert_string_equal(listing->host->log, "");
    assert_true(status != WITS_OK || listing->item_count == 18);
    return status;
}

static wits_status attempt_text(void *context) {
    test_host *host = context;
    wt_builder out = wt_builder_make(&host->allocator);
    char cause[64];
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    bool read = wt_bdi_read_text("@l +!g(X)[c, b, a] : X > 1 + Y <- .print(\"a\\n\"); b ||| c",
                                 BDI_TEXT_PLAN, false, &out, &why);
    wits_status status = out.status;
    assert_int_equal(read, status == WITS_OK);
    assert_int_equal(why.size, 0);
    wt_builder_free(&out);
    return status;
}

static void survives_each_allocation_failing(void **state) {
    test_listing listing;
    open_program(&listing, *state);
    test_each_allocation_failing(*state, attempt_file, &listing);
    test_each_allocation_failing(*state, attempt_text, *state);
}

// A builder may run out of room at any cell, where a growing one fails at only a few.
static void survives_a_full_builder(void **state) {
    (void)state;
    const char *text = "{+!g(X)[c, b] : n::~a & X > -1 <- if (b) {\"\\n\" = Y}; c ||| d; Z}";
    wt_cell whole[256];
    wt_cell cells[256];
    wt_builder out = wt_builder_in(whole, WT_COUNT(whole));
    test_read_term(&out, text, false);
    for (uint32_t room = 0; room <= WT_COUNT(cells); room++) {
        char cause[64];
        wt_buffer why = wt_buffer_in(cause, sizeof cause);
        out = wt_builder_in(cells + WT_COUNT(cells) - room, room);
        bool read = wt_bdi_read_text(text, BDI_TEXT_TERM, false, &out, &why);
        assert_true(read ? wt_equal(out.cells, whole) : out.status == WITS_ERROR_LIMIT);
    }
    assert_ok(out.status);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(survives_mutations),
        test_with_host(survives_being_cut_short),
        test_with_host(survives_each_allocation_failing),
        cmocka_unit_test(survives_a_full_builder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
