// Looking things up in an XML tree, and escaping text for XML.
#include "diagram/xml.h"

static bool is_in(const char *space, const char *wanted) {
    return !wanted || strcmp(space, wanted) == 0;
}

bool wt_xml_is(const wt_xml_element *element, const char *space, const char *name) {
    return element && strcmp(element->name, name) == 0 && is_in(element->space, space);
}

const wt_xml_attribute *wt_xml_attribute_of(const wt_xml_element *element, const char *space,
                                            const char *name) {
    const wt_xml_attribute *at = element ? element->attributes : NULL;
    while (at && !(strcmp(at->name, name) == 0 && is_in(at->space, space))) {
        at = at->next;
    }
    return at;
}

wt_excerpt wt_xml_value(const wt_xml_element *element, const char *name) {
    const wt_xml_attribute *attribute = wt_xml_attribute_of(element, "", name);
    return attribute ? attribute->value : (wt_excerpt){0};
}

const wt_xml_element *wt_xml_following(const wt_xml_element *at, const wt_xml_element *top) {
    if (at->first) {
        return at->first;
    }
    while (at != top && !at->next) {
        at = at->parent;
    }
    return at == top ? NULL : at->next;
}

static const char *escape_for(char c) {
    switch (c) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\t':
        return "&#9;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    default:
        // XML has no way to hold the other control characters.
        return (unsigned char)c < ' ' ? "&#xFFFD;" : NULL;
    }
}

bool wt_xml_write_text(wits_sink sink, const char *text, size_t length) {
    size_t written = 0;
    for (size_t at = 0; at < length; at++) {
        const char *escape = escape_for(text[at]);
        if (escape) {
            if (!wt_write(sink, text + written, at - written) || !wt_write_string(sink, escape)) {
                return false;
            }
            written = at + 1;
        }
    }
    return written == length || wt_write(sink, text + written, length - written);
}
