/** @file
 * For editors: a file as an outline of parts, visual edits as small splices of its text, and a
 * brain in other languages.
 *
 * The text is the only source of truth, so the calls start from it and keep no state. An outline
 * says all that may be done to it, so its reader needs to know no language. docs/visual-edits.md
 * lists the kinds and fields of each. This is the library `wits_edit`, which a game need not link.
 *
 * Lists of words end in NULL, and no list or string is NULL unless its comment says so.
 */
#ifndef WITS_EDIT_H
#define WITS_EDIT_H

#include <wits/inspect.h>

/** Something about a part that can be typed or chosen. */
typedef struct wits_part_field {
    const char *name;
    /** One of name, text, code, lines, number, value, flag, choice, action and sense. */
    const char *type;
    const char *help;
    const char *value;          /**< Unescaped. "" if it is left out. A flag is "true" or "". */
    const char *const *choices; /**< Of a choice. */
    wits_span span;             /**< Empty if it is left out. */
} wits_part_field;

/** Something that is written in the file, such as a drive, a state or an arrow. */
typedef struct wits_part {
    const char *id; /**< The id of its node in the brain's graph, if that goes by names. */
    const char *kind;
    const char *label;
    const char *node;        /**< The id of its node. NULL if it has none, or there is no graph. */
    uint32_t parent;         /**< WITS_NONE at the top. An arrow's is the part that it leaves. */
    const uint32_t *targets; /**< The parts that an arrow leads to. */
    uint32_t target_count;
    uint32_t definition; /**< The element that it calls or the chart that it stands for, if any. */
    wits_span span;
    const wits_part_field *fields;
    uint32_t field_count;

    /** The kinds that may be added, or moved, to each place. */
    const char *const *into;
    const char *const *beside; /**< Before it, or after it. */
    const char *const *instead;
    const char *const *arrows; /**< The kinds of arrow that may start here. */
    bool is_target;            /**< An arrow may end here. */
    bool is_movable;
    bool is_removable;
    bool is_implied; /**< A start or an end that is only written once an arrow touches it. */
} wits_part;

typedef struct wits_part_kind {
    const char *name;
    const char *help;
    bool is_arrow;                 /**< It is made by "connect", and not by "add". */
    const wits_part_field *fields; /**< What a new one may be given. Their values are "". */
    uint32_t field_count;
} wits_part_kind;

/** A name that the file or its language defines. To use it, add a `kind` with that "name". */
typedef struct wits_palette_entry {
    const char *group; /**< Such as "competence" or "sense". */
    const char *kind;
    const char *name;
    uint32_t part; /**< That defines it, or WITS_NONE. */
} wits_palette_entry;

typedef struct wits_outline {
    const char *language; /**< "posh", "scxml", "machine" or "network". */
    const char *dialect;
    wits_brain_file file;
    /** Why the parts offer nothing, or are missing. NULL if they can be edited. */
    const char *read_only;
    bool loads; /**< False for a draft, whose errors went to the log. */
    /** A parent comes before its children, and those of a list are in its order. */
    const wits_part *parts;
    uint32_t part_count;
    const wits_part_kind *kinds;
    uint32_t kind_count;
    const wits_palette_entry *palette;
    uint32_t palette_count;
    const char *const *starts;  /**< For a blank file: the kinds that "start" takes. */
    const char *const *repairs; /**< The kinds that "repair" has something to do for. */
} wits_outline;

/**
 * Reads `def` as wits_brain_load does, and tells its log the same. A draft that is no valid brain
 * still has all its parts; a file whose syntax is broken has none. Fails with WITS_ERROR_NOT_FOUND
 * if there is no such file or its language has no editor, and with _INPUT if it is not text.
 */
WITS_API wits_status wits_outline_create(wits_runtime *runtime, const wits_brain_def *def,
                                         wits_outline **outline);
WITS_API void wits_outline_destroy(wits_outline *outline);

/** Writes it as one JSON object, with the names above, less the file. Indexes become ids. */
WITS_API bool wits_outline_export(const wits_outline *outline, wits_sink sink);

typedef struct wits_setting {
    const char *field;
    const char *value; /**< As the user typed it. "" leaves the field out. */
} wits_setting;

/**
 * Parts are named by their `id` or their `node`.
 *
 * | operation   | takes                                  |
 * |-------------|----------------------------------------|
 * | "start"     | kind                                   |
 * | "add"       | kind, place, anchor, settings          |
 * | "set"       | part, settings                         |
 * | "move"      | part, place, anchor                    |
 * | "delete"    | part                                   |
 * | "connect"   | kind, from, to, settings               |
 * | "reconnect" | part, and from or to or both           |
 * | "repair"    | kind                                   |
 * | "retype"    | text: the whole file, as it is to read |
 */
typedef struct wits_edit {
    uint32_t size;
    const char *operation;
    const char *part;
    const char *kind;
    const char *place; /**< "into", "before", "after" or "instead". NULL is "into". */
    const char *anchor;
    const char *from;
    const char *to;
    const wits_setting *settings;
    uint32_t setting_count;
    const char *text;
    bool must_load; /**< Refuse an edit that would leave a draft. */
} wits_edit;

static inline wits_edit wits_edit_defaults(void) {
    wits_edit edit;
    memset(&edit, 0, sizeof edit);
    edit.size = sizeof edit;
    return edit;
}

/** Puts `text` in place of a range. Those of one list are in order, and count in the same text. */
typedef struct wits_splice {
    wits_span span;
    const char *text;
    uint32_t length;
} wits_splice;

typedef struct wits_change {
    uint32_t count;             /**< Of each list. It is 0 if the edit changes nothing. */
    const wits_splice *splices; /**< In the decoded text, as a text editor shows it. */
    const wits_splice *patches; /**< The same in the file's bytes, encoding and line ends. */
    const wits_splice *undo;    /**< In `bytes`, to give the old file back. */
    const char *bytes;          /**< The whole new file. */
    size_t size;
    const char *part; /**< The id that the added, set or moved part now has, or NULL. */
} wits_change;

/**
 * Works out an edit of the file that `def` names, and writes nothing. An edit that cannot be made
 * gives WITS_ERROR_INPUT, and one located error in the log, which is told nothing else.
 */
WITS_API wits_status wits_change_create(wits_runtime *runtime, const wits_brain_def *def,
                                        const wits_edit *edit, wits_change **change);
WITS_API void wits_change_destroy(wits_change *change);

/** Writes `text` with splices made. False if they do not fit it, or the sink refuses. */
WITS_API bool wits_splices_apply(const wits_splice *splices, uint32_t count, const void *text,
                                 size_t size, wits_sink sink);

/** The languages that a brain can be written in, such as "scxml". */
WITS_API const char *const *wits_brain_formats(const wits_brain *brain);

/** Fails with WITS_ERROR_NOT_FOUND if `format` is none of those, and _FILE if `sink` refuses. */
WITS_API wits_status wits_brain_print(const wits_brain *brain, const char *format, wits_sink sink);

#endif
