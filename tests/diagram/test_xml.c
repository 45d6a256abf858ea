#include "diagram/xml.h"
#include "text_file.h"

static const char sample[] = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n"
                             "<a xmlns='urn:a' xmlns:w=\"urn:w\" id = 'caf\xE9' w:p='1'>\r\n"
                             "  <b cond=\"x &lt; 3 &amp;&amp; y\"/>\r\n"
                             "  <w:c>one &gt; <![CDATA[<two>]]><!-- no --><d/>!</w:c>\r\n"
                             "</a>";

static void everything_has_its_place(void **state) {
    text_file file;
    assert_ok(open_text(&file, *state, "a.xml", sample));
    const wt_xml_element *root = wt_xml_read(&file.reporter, &file.region);
    assert_true(wt_xml_is(root, "urn:a", "a"));
    assert_string_equal(root->text.text, "");
    assert_string_equal(wt_xml_value(root, "id").text, "caf\xC3\xA9");
    assert_spans(&file, root->attributes->span, "id = 'caf\xC3\xA9'");
    assert_null(wt_xml_value(root, "p").text);
    assert_spans(&file, wt_xml_attribute_of(root, "urn:w", "p")->value.span, "1");

    const wt_xml_element *b = root->first;
    wt_excerpt cond = wt_xml_value(b, "cond");
    assert_spans(&file, b->span, "<b cond=\"x &lt; 3 &amp;&amp; y\"/>");
    assert_spans(&file, b->inner, "");
    assert_string_equal(cond.text, "x < 3 && y");
    assert_spans(&file, wt_excerpt_span(cond, 4, 8), "3 &amp;&amp;");

    const wt_xml_element *c = wt_xml_following(b, root);
    assert_true(wt_xml_is(c, "urn:w", "c"));
    assert_spans(&file, c->name_span, "w:c");
    assert_spans(&file, c->inner, "one &gt; <![CDATA[<two>]]><!-- no --><d/>!");
    assert_string_equal(c->text.text, "one > <two>!");
    assert_spans(&file, wt_excerpt_span(c->text, 7, 10), "two");
    assert_null(wt_xml_following(c->first, root));
    wt_region_free(&file.region);
}

static void errors_in_an_excerpt_land_in_the_file(void **state) {
    test_host *host = *state;
    text_file file;
    assert_ok(open_text(&file, host, "a.xml", sample));
    const wt_xml_element *root = wt_xml_read(&file.reporter, &file.region);
    assert_non_null(root);
    wt_excerpt_file inner;
    assert_true(
        wt_excerpt_open(&inner, wt_xml_value(root->first, "cond"), &file.reporter, &file.region));
    wt_error(&inner.reporter, (wits_span){9, 10}, "odd", "what is y?");
    assert_string_equal(host->codes, "odd@3:32 ");
    assert_int_equal(file.reporter.errors, 1);
    wt_region_free(&file.region);
}

static void expect_refusal(test_host *host, const char *text, const char *codes) {
    text_file file;
    assert_ok(open_text(&file, host, "a.xml", text));
    assert_null(wt_xml_read(&file.reporter, &file.region));
    assert_contains(host->codes, codes);
    wt_region_free(&file.region);
}

static void malformed_files_are_located(void **state) {
    test_host *host = *state;
    expect_refusal(host, "", "malformed-xml@1:1 ");
    expect_refusal(host, "<a>\n <b>\n</a>", "malformed-xml@3:3 ");
    assert_contains(host->log, "expected </b>, to close the one on line 2");
    expect_refusal(host, "<a>\n <b>", "malformed-xml@2:3 ");
    expect_refusal(host, "<a c='x < 1'/>", "malformed-xml@1:9 ");
    assert_contains(host->log, "&lt;");
    expect_refusal(host, "<w:a/>", "malformed-xml@1:1 ");
}

static void nothing_outside_is_loaded(void **state) {
    expect_refusal(*state, "<!DOCTYPE a [<!ENTITY e SYSTEM 'b.xml'>]>\n<a>&e;</a>",
                   "xml-external-entity@1:");
    expect_refusal(*state, "<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>&e;</a>", "xml-external-entity@2:4 ");
    expect_refusal(*state, "<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY d 'x'>]>\n<a b='&lt;&#9;&d;&e;'/>",
                   "xml-external-entity@2:18 ");
    text_file file;
    assert_ok(open_text(&file, *state, "a.xml",
                        "<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY e '<b c=\"d\"/>x'>]><a>&e;</a>"));
    const wt_xml_element *root = wt_xml_read(&file.reporter, &file.region);
    assert_non_null(root);
    assert_string_equal(root->text.text, "x");
    assert_string_equal(wt_xml_value(root->first, "c").text, "d");
    wt_region_free(&file.region);
}

static void expansion_and_depth_are_bounded(void **state) {
    char storage[8192];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "<!DOCTYPE a [<!ENTITY e0 '%0200d'>", 0);
    for (int i = 1; i < 40; i++) {
        wt_buffer_printf(&text, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    }
    wt_buffer_add_string(&text, "]>\n<a>&e39;</a>");
    expect_refusal(*state, wt_buffer_text(&text), "xml-entity-limit@2:4 ");

    wt_buffer_clear(&text);
    wt_buffer_add_string(&text, "<!DOCTYPE a [");
    for (int i = 0; i <= WT_XML_MOST_ENTITIES; i++) {
        wt_buffer_printf(&text, "<!ENTITY e%d 'x'>\n", i);
    }
    expect_refusal(*state, wt_buffer_text(&text), "xml-entity-limit@101:");
    expect_refusal(*state, "<!DOCTYPE a [<!ATTLIST a b CDATA 'c'>]><a/>", "xml-default-attribute");

    wt_buffer_clear(&text);
    wt_buffer_printf(&text, "<a>\n<b xmlns:c='%0*d' c:d=''/></a>", WT_XML_LONGEST_NAMESPACE + 1, 0);
    expect_refusal(*state, wt_buffer_text(&text), "xml-namespace-limit@2:1 ");

    wt_buffer_clear(&text);
    for (int i = 0; i <= WT_XML_DEEPEST; i++) {
        wt_buffer_add_string(&text, "<a>\n");
    }
    expect_refusal(*state, wt_buffer_text(&text), "xml-too-deep@201:1 ");
}

static void written_text_reads_back(void **state) {
    const char odd[] = "<\"a\" & 'b'>\n\tc";
    char storage[256];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, "<a b=\"");
    assert_true(wt_xml_write_text(wt_buffer_sink(&text), odd, strlen(odd)));
    wt_buffer_add_string(&text, "\"/>");
    text_file file;
    assert_ok(open_text(&file, *state, "a.xml", wt_buffer_text(&text)));
    assert_string_equal(wt_xml_value(wt_xml_read(&file.reporter, &file.region), "b").text, odd);
    wt_region_free(&file.region);
}

static wits_status read_sample(void *host) {
    text_file file;
    wits_status status = open_text(&file, host, "a.xml", sample);
    if (status == WITS_OK && !wt_xml_read(&file.reporter, &file.region)) {
        status = file.region.failed ? WITS_ERROR_MEMORY : WITS_ERROR_INPUT;
    }
    wt_region_free(&file.region);
    return status;
}

static void any_allocation_may_fail(void **state) {
    test_each_allocation_failing(*state, read_sample, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(everything_has_its_place),
        test_with_host(errors_in_an_excerpt_land_in_the_file),
        test_with_host(malformed_files_are_located),
        test_with_host(nothing_outside_is_loaded),
        test_with_host(expansion_and_depth_are_bounded),
        test_with_host(written_text_reads_back),
        test_with_host(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
