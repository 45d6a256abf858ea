// Builds the tree of xml.h from what expat finds.
#include "diagram/xml.h"

#define XML_DTD // Declares the limits on entities.
#include <expat.h>

#include "base/text.h"

enum {
    SEPARATOR = '\n', // Between a namespace and a name. No URI holds one.
    FREE_EXPANSION = 1 << 20,
    MOST_AMPLIFICATION = 4
};

typedef struct open_element {
    wt_xml_element *element;
    wt_xml_element **tail;
    uint32_t text_from; // Where its text starts in the builder.
} open_element;

typedef struct xml_reader {
    XML_Parser parser;
    wt_reporter *reporter;
    wt_region *region;
    wt_excerpt_builder builder;
    wt_xml_element *root;
    const char *last_space;                     // Most elements share it.
    const char *entities[WT_XML_MOST_ENTITIES]; // Their names.
    uint32_t entity_count;
    uint32_t depth;
    bool stopped;
    open_element open[WT_XML_DEEPEST];
} xml_reader;

static wits_span current_span(const xml_reader *reader) {
    uint32_t length = reader->reporter->source->length;
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    uint32_t begin = index < 0 ? 0 : WT_MIN((uint32_t)index, length);
    return (wits_span){begin,
                       WT_MIN(begin + (uint32_t)XML_GetCurrentByteCount(reader->parser), length)};
}

static void stop(xml_reader *reader) {
    reader->stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void split_name(xml_reader *reader, const char *full, const char **space,
                       const char **name) {
    const char *separator = strrchr(full, SEPARATOR);
    *name = wt_region_string(reader->region, separator ? separator + 1 : full);
    *space = "";
    if (separator) {
        size_t length = (size_t)(separator - full);
        if (!reader->last_space || !wt_text_is(full, length, reader->last_space)) {
            reader->last_space = wt_region_text(reader->region, full, length);
        }
        *space = reader->last_space;
    }
}

static wits_span next_name(const char *text, wits_span *rest) {
    while (rest->begin < rest->end && strchr("< \t\n", text[rest->begin])) {
        rest->begin++;
    }
    uint32_t begin = rest->begin;
    while (rest->begin < rest->end && !strchr("=/> \t\n", text[rest->begin])) {
        rest->begin++;
    }
    return (wits_span){begin, rest->begin};
}

static bool declares_namespace(const char *name, uint32_t length) {
    return length >= 5 && memcmp(name, "xmlns", 5) == 0 && (length == 5 || name[5] == ':');
}

// Expat does not say where attributes are, but it has checked the tag and keeps their order.
// Returns false for one that came from an entity or a default.
static bool find_attribute(const char *text, wits_span *rest, wits_span *whole, wits_span *value) {
    for (;;) {
        wits_span name = next_name(text, rest);
        uint32_t at = rest->begin;
        while (at < rest->end && text[at] != '"' && text[at] != '\'') {
            at++;
        }
        const char *close =
            at < rest->end ? memchr(text + at + 1, text[at], rest->end - at - 1) : NULL;
        if (!close) {
            return false;
        }
        *value = (wits_span){at + 1, (uint32_t)(close - text)};
        *whole = (wits_span){name.begin, value->end + 1};
        rest->begin = whole->end;
        if (!declares_namespace(text + name.begin, name.end - name.begin)) {
            return true;
        }
    }
}

// Takes each reference for one character, which only an entity of the file's own is not.
static wt_excerpt align_value(xml_reader *reader, const char *value, wits_span raw) {
    const char *text = reader->reporter->source->text;
    uint32_t from = (uint32_t)reader->builder.text.size;
    uint32_t at = raw.begin;
    while (*value) {
        const char *close =
            at < raw.end && text[at] == '&' ? memchr(text + at, ';', raw.end - at) : NULL;
        size_t length = 1;
        while (close && wt_utf8_continues(value[length])) {
            length++;
        }
        uint32_t end = close ? (uint32_t)(close - text) + 1 : WT_MIN(at + 1, raw.end);
        wt_excerpt_add_for(&reader->builder, value, length, (wits_span){at, end});
        value += length;
        at = end;
    }
    reader->builder.end = raw.end;
    return wt_excerpt_take(&reader->builder, from, reader->region);
}

static void refuse_undeclared(xml_reader *reader, wits_span span, const char *name, size_t length) {
    wt_error(reader->reporter, span, "xml-external-entity",
             "'&%.*s;' is not declared in this file, and Wits loads no other", (int)length, name);
    stop(reader);
}

static bool is_declared(const xml_reader *reader, const char *name, size_t length) {
    static const char *const predefined[] = {"lt", "gt", "amp", "quot", "apos"};
    bool found = false;
    for (size_t i = 0; i < WT_COUNT(predefined); i++) {
        found |= wt_text_is(name, length, predefined[i]);
    }
    for (uint32_t i = 0; !found && i < reader->entity_count; i++) {
        found = wt_text_is(name, length, reader->entities[i]);
    }
    return found;
}

// Where a DOCTYPE names another file, expat drops an unknown entity from a value without a word.
static void check_references(xml_reader *reader, wits_span raw) {
    const char *text = reader->reporter->source->text;
    for (uint32_t at = raw.begin; at < raw.end && !reader->stopped; at++) {
        const char *name = text + at + 1;
        if (text[at] != '&' || name[0] == '#') {
            continue;
        }
        size_t length = strcspn(name, ";");
        if (!is_declared(reader, name, length)) {
            refuse_undeclared(reader, (wits_span){at, at + (uint32_t)length + 2}, name, length);
        }
    }
}

static void read_attributes(xml_reader *reader, wt_xml_element *element, const char **pairs) {
    const char *text = reader->reporter->source->text;
    wits_span rest = {element->name_span.end, element->start_tag.end};
    uint32_t text_end = reader->builder.end;
    for (wt_xml_attribute **tail = &element->attributes; pairs[0]; pairs += 2) {
        wt_xml_attribute *attribute = WT_NEW(reader->region, wt_xml_attribute, 1);
        if (!attribute) {
            return;
        }
        wits_span raw = element->name_span;
        if (!find_attribute(text, &rest, &attribute->span, &raw)) {
            attribute->span = raw = element->name_span;
        } else {
            check_references(reader, raw);
        }
        split_name(reader, pairs[0], &attribute->space, &attribute->name);
        wt_excerpt written = wt_excerpt_of(reader->reporter->source, raw);
        attribute->value = wt_text_is(written.text, written.length, pairs[1])
                               ? wt_excerpt_keep(reader->region, written)
                               : align_value(reader, pairs[1], raw);
        *tail = attribute;
        tail = &attribute->next;
    }
    reader->builder.end = text_end;
}

static void XMLCALL start_element(void *context, const char *name, const char **attributes) {
    xml_reader *reader = context;
    wits_span tag = current_span(reader);
    // Expat finishes a token that it was stopped in.
    if (reader->stopped) {
        return;
    }
    if (reader->depth == WT_XML_DEEPEST) {
        wt_error(reader->reporter, tag, "xml-too-deep", "elements are nested more than %d deep",
                 WT_XML_DEEPEST);
        stop(reader);
        return;
    }
    wt_xml_element *element = WT_NEW(reader->region, wt_xml_element, 1);
    if (element) {
        element->span = element->start_tag = tag;
        element->name_span = next_name(reader->reporter->source->text, &tag);
        split_name(reader, name, &element->space, &element->name);
        read_attributes(reader, element, attributes);
    }
    if (!element || reader->region->failed) {
        stop(reader);
        return;
    }
    if (reader->depth) {
        open_element *parent = &reader->open[reader->depth - 1];
        element->parent = parent->element;
        *parent->tail = element;
        parent->tail = &element->next;
    } else {
        reader->root = element;
    }
    reader->open[reader->depth++] =
        (open_element){element, &element->first, (uint32_t)reader->builder.text.size};
}

static wt_excerpt take_text(xml_reader *reader, const open_element *closing) {
    wt_excerpt_builder *builder = &reader->builder;
    size_t at = closing->text_from;
    while (at < builder->text.size && wt_is_blank(builder->text.bytes[at])) {
        at++;
    }
    if (at == builder->text.size && !builder->origins.failed) {
        builder->text.size = closing->text_from;
        builder->origins.size = closing->text_from * sizeof(uint32_t);
        builder->end = closing->element->inner.begin;
    } else if (closing->element->first) {
        builder->end = closing->element->inner.end;
    }
    return wt_excerpt_take(builder, closing->text_from, reader->region);
}

static void XMLCALL end_element(void *context, const char *name) {
    (void)name;
    xml_reader *reader = context;
    if (reader->stopped) {
        return;
    }
    const open_element *closing = &reader->open[--reader->depth];
    wt_xml_element *element = closing->element;
    wits_span tag = current_span(reader);
    element->span.end = WT_MAX(element->span.end, tag.end);
    element->inner = (wits_span){element->start_tag.end, WT_MAX(element->start_tag.end, tag.begin)};
    element->text = take_text(reader, closing);
}

static void XMLCALL add_text(void *context, const char *text, int length) {
    xml_reader *reader = context;
    wits_span span = current_span(reader);
    wt_excerpt written = wt_excerpt_of(reader->reporter->source, span);
    if (written.length == (uint32_t)length && memcmp(written.text, text, written.length) == 0) {
        wt_excerpt_add(&reader->builder, written);
    } else {
        wt_excerpt_add_for(&reader->builder, text, (size_t)length, span);
    }
}

// Expat recurses into entities, so their number bounds its stack.
static void XMLCALL declare_entity(void *context, const char *name, int is_parameter,
                                   const char *value, int length, const char *base,
                                   const char *system_id, const char *public_id,
                                   const char *notation) {
    (void)is_parameter, (void)length, (void)base, (void)system_id, (void)public_id, (void)notation;
    xml_reader *reader = context;
    if (!value) {
        wt_error(reader->reporter, current_span(reader), "xml-external-entity",
                 "the entity '%s' stands for another file, which Wits never loads; put its text "
                 "here instead",
                 name);
        stop(reader);
    } else if (reader->entity_count == WT_XML_MOST_ENTITIES) {
        wt_error(reader->reporter, current_span(reader), "xml-entity-limit",
                 "a file may declare at most %d entities", WT_XML_MOST_ENTITIES);
        stop(reader);
    } else {
        reader->entities[reader->entity_count++] = wt_region_string(reader->region, name);
        if (reader->region->failed) {
            stop(reader);
        }
    }
}

// Expat copies it into every name that uses it, which its limit does not count.
static void XMLCALL declare_namespace(void *context, const char *prefix, const char *uri) {
    (void)prefix;
    xml_reader *reader = context;
    if (uri && strlen(uri) > WT_XML_LONGEST_NAMESPACE && !reader->stopped) {
        wt_error(reader->reporter, current_span(reader), "xml-namespace-limit",
                 "the name of a namespace may have at most %d bytes", WT_XML_LONGEST_NAMESPACE);
        stop(reader);
    }
}

static void XMLCALL skip_entity(void *context, const char *name, int is_parameter) {
    xml_reader *reader = context;
    if (!is_parameter) {
        refuse_undeclared(reader, current_span(reader), name, strlen(name));
    }
}

// A default is copied to every element that lacks it, which expat's limit does not count.
static void XMLCALL declare_attribute(void *context, const char *element, const char *name,
                                      const char *type, const char *fallback, int required) {
    (void)type, (void)required;
    xml_reader *reader = context;
    if (fallback) {
        wt_error(reader->reporter, current_span(reader), "xml-default-attribute",
                 "Wits takes no defaults from a DOCTYPE; write '%s' on each <%s>", name, element);
        stop(reader);
    }
}

static const char *advice_for(enum XML_Error error) {
    switch (error) {
    case XML_ERROR_INVALID_TOKEN:
        return "this cannot stand here in XML; write '<' as &lt; and '&' as &amp;, and put "
               "values in quotes";
    case XML_ERROR_NO_ELEMENTS:
        return "there is no XML element in this file";
    case XML_ERROR_SYNTAX:
        return "this is not XML, which starts with a tag such as <scxml>";
    case XML_ERROR_UNCLOSED_TOKEN:
        return "this tag, comment or quote is never closed";
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "this attribute is given twice";
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "this comes after the outermost element has closed; move it inside";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "this names an entity that is not declared; write a plain '&' as &amp;";
    case XML_ERROR_UNBOUND_PREFIX:
        return "this uses a prefix that is not declared; add xmlns:PREFIX=\"...\" to the "
               "outermost element";
    case XML_ERROR_MISPLACED_XML_PI:
        return "<?xml ...?> must be the very first thing in the file";
    default:
        return XML_ErrorString(error);
    }
}

static void report_failure(xml_reader *reader) {
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    wt_reporter *reporter = reader->reporter;
    wits_span span = current_span(reader);
    span.end = span.begin;
    const wt_xml_element *open = reader->depth ? reader->open[reader->depth - 1].element : NULL;
    if (error == XML_ERROR_NO_MEMORY) {
        reader->region->failed = true;
    } else if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        wt_error(reporter, span, "xml-entity-limit",
                 "entities expand to far more text than the file holds");
    } else if (open && error == XML_ERROR_TAG_MISMATCH) {
        wt_error(reporter, span, "malformed-xml", "expected </%.*s>, to close the one on line %u",
                 WT_SPAN_ARGS(reporter->source, open->name_span),
                 (unsigned)wt_source_position(reporter->source, open->span.begin).line);
    } else if (open && error == XML_ERROR_NO_ELEMENTS) {
        wt_error(reporter, open->name_span, "malformed-xml", "this is never closed; add </%.*s>",
                 WT_SPAN_ARGS(reporter->source, open->name_span));
    } else {
        wt_error(reporter, span, "malformed-xml", "%s", advice_for(error));
    }
}

const wt_xml_element *wt_xml_read(wt_reporter *reporter, wt_region *region) {
    // The source is already decoded, whatever encoding it declares.
    XML_Parser parser = XML_ParserCreateNS("UTF-8", SEPARATOR);
    if (!parser) {
        region->failed = true;
        return NULL;
    }
    xml_reader reader = {.parser = parser,
                         .reporter = reporter,
                         .region = region,
                         .builder = wt_excerpt_builder_make(region->allocator)};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetEntityDeclHandler(parser, declare_entity);
    XML_SetStartNamespaceDeclHandler(parser, declare_namespace);
    XML_SetSkippedEntityHandler(parser, skip_entity);
    XML_SetAttlistDeclHandler(parser, declare_attribute);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, FREE_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, MOST_AMPLIFICATION);
    const wt_source *source = reporter->source;
    bool read = XML_Parse(parser, source->text, (int)source->length, XML_TRUE) == XML_STATUS_OK;
    if (!read && !reader.stopped) {
        report_failure(&reader);
    }
    XML_ParserFree(parser);
    wt_excerpt_builder_free(&reader.builder);
    return read && !region->failed ? reader.root : NULL;
}
