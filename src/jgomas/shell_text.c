#include "jgomas/shell_text.h"

#include "base/text.h"

enum {
    LONGEST_TEXT = 1 << 22, // A variable may double itself on every line.
    MOST_VARIABLES = 1024
};

typedef struct variable {
    wits_span name;  // In the source.
    wits_span value; // In `values`.
} variable;

typedef struct reader {
    const char *text;
    uint32_t at;
    bool is_batch;
    bool too_large;
    wt_shell_text values;
    variable variables[MOST_VARIABLES];
    uint32_t variable_count;
} reader;

static bool has_stopped(const reader *self, const wt_shell_text *out) {
    return self->too_large || out->text.failed || self->values.text.failed;
}

static void put(reader *self, wt_shell_text *out, char byte, uint32_t origin) {
    self->too_large |= out->text.size >= LONGEST_TEXT;
    if (!has_stopped(self, out)) {
        out->text.failed = !WT_PUSH(out->text.allocator, &out->origins, origin);
        wt_buffer_add(&out->text, &byte, 1);
    }
}

static uint32_t name_length(const reader *self, uint32_t at) {
    const char *name = self->text + at;
    uint32_t length = 0;
    while (wt_is_letter(name[length]) || wt_is_digit(name[length]) || name[length] == '_' ||
           (self->is_batch && (name[length] == '-' || (unsigned char)name[length] > 127))) {
        length++;
    }
    return length;
}

// Only a batch file ignores case.
static bool is_same_name(const reader *self, wits_span one, wits_span other) {
    bool same = one.end - one.begin == other.end - other.begin;
    for (uint32_t i = 0; same && i < one.end - one.begin; i++) {
        char a = self->text[one.begin + i];
        char b = self->text[other.begin + i];
        same = a == b || (self->is_batch && wt_lower(a) == wt_lower(b));
    }
    return same;
}

// Takes %NAME%, $NAME or ${NAME}, if one comes next.
static bool take_variable(reader *self, wt_shell_text *out) {
    uint32_t start = self->at;
    if (self->text[start] != (self->is_batch ? '%' : '$')) {
        return false;
    }
    bool braced = !self->is_batch && self->text[start + 1] == '{';
    bool closed = braced || self->is_batch;
    wits_span name = {start + 1 + braced, 0};
    name.end = name.begin + name_length(self, name.begin);
    if (name.end == name.begin || (closed && self->text[name.end] != (braced ? '}' : '%'))) {
        return false;
    }
    self->at = name.end + closed;
    for (uint32_t i = self->variable_count; i-- > 0;) {
        wits_span value = self->variables[i].value;
        if (is_same_name(self, self->variables[i].name, name)) {
            for (uint32_t at = value.begin; at < value.end; at++) {
                put(self, out, self->values.text.bytes[at], self->values.origins.items[at]);
            }
            return true;
        }
    }
    put(self, out, WT_UNSET_VARIABLE, start);
    return true;
}

static void skip_line(reader *self) {
    self->at += (uint32_t)strcspn(self->text + self->at, "\n");
}

// Copies to the end of the command or, in a shell's assignment, of the word.
static void copy_words(reader *self, wt_shell_text *out, bool one_word) {
    char quote = '\0';
    for (char byte; (byte = self->text[self->at]) && !has_stopped(self, out);) {
        bool is_bare = !quote && !self->is_batch;
        if ((byte == '\n' && (!quote || self->is_batch)) || (byte == '&' && !quote) ||
            (is_bare && (byte == ';' || (one_word && wt_is_blank(byte))))) {
            return;
        }
        if (byte == (self->is_batch ? '^' : '\\') && self->text[self->at + 1] == '\n') {
            self->at += 2;
        } else if (byte == '\\' && !self->is_batch && self->text[self->at + 1] &&
                   strchr("\";()' ", self->text[self->at + 1])) {
            put(self, out, self->text[self->at + 1], self->at);
            self->at += 2;
        } else if (is_bare && byte == '#' && wt_is_blank(self->text[self->at - 1])) {
            skip_line(self);
        } else if (quote ? byte == quote : byte == '"' || (is_bare && byte == '\'')) {
            quote = (char)(quote ? '\0' : byte);
            self->at++;
        } else if (quote == '\'' || !take_variable(self, out)) {
            put(self, out, byte, self->at++);
        }
    }
}

static bool take_word(reader *self, const char *word) {
    uint32_t length = name_length(self, self->at);
    if (!wt_text_is_any_case(self->text + self->at, length, word) ||
        self->text[self->at + length] == '=') {
        return false;
    }
    self->at += length;
    self->at += (uint32_t)strspn(self->text + self->at, " \t");
    return true;
}

static bool take_assignment(reader *self) {
    bool has_keyword = take_word(self, self->is_batch ? "set" : "export");
    wits_span name = {self->at + (self->is_batch && self->text[self->at] == '"'), 0};
    name.end = name.begin + name_length(self, name.begin);
    if ((self->is_batch && !has_keyword) || name.end == name.begin || self->text[name.end] != '=') {
        return false;
    }
    self->at = name.end + 1;
    uint32_t begin = (uint32_t)self->values.text.size;
    copy_words(self, &self->values, true);
    // cmd would keep the blanks at the end of the line, but nobody can see them or means them.
    wt_shell_text *values = &self->values;
    while (self->is_batch && values->text.size > begin &&
           wt_is_blank(values->text.bytes[values->text.size - 1])) {
        values->origins.count = (uint32_t)--values->text.size;
    }
    self->too_large |= self->variable_count == MOST_VARIABLES;
    if (!self->too_large) {
        self->variables[self->variable_count++] =
            (variable){name, {begin, (uint32_t)self->values.text.size}};
    }
    return true;
}

static void read_command(reader *self, wt_shell_text *commands) {
    self->at += (uint32_t)strspn(self->text + self->at, " \t\n;&@");
    size_t size = commands->text.size;
    if (self->text[self->at] == (self->is_batch ? ':' : '#') || take_word(self, "rem")) {
        skip_line(self);
    } else if (take_word(self, "echo")) {
        copy_words(self, commands, false);
        commands->text.size = size;
        commands->origins.count = (uint32_t)size;
    } else if (!take_assignment(self)) {
        copy_words(self, commands, false);
        put(self, commands, '\n', self->at);
    }
}

wits_status wt_shell_text_read(wt_shell_text *commands, const wits_allocator *allocator,
                               wt_reporter *reporter) {
    const wt_source *source = reporter->source;
    *commands = (wt_shell_text){.text = wt_buffer_make(allocator)};
    reader self = {.text = source->text,
                   .is_batch = wt_path_has_extension(source->path, ".bat") ||
                               wt_path_has_extension(source->path, ".cmd"),
                   .values = *commands};
    while (self.text[self.at] && !has_stopped(&self, commands)) {
        read_command(&self, commands);
    }
    wits_status status = has_stopped(&self, commands) ? WITS_ERROR_MEMORY : WITS_OK;
    if (self.too_large) {
        wt_error(reporter, (wits_span){self.at, self.at}, "launcher-too-large",
                 "a launcher may set %d variables, and come to %d MB when they are filled in",
                 MOST_VARIABLES, LONGEST_TEXT >> 20);
        status = WITS_ERROR_INPUT;
    }
    wt_shell_text_free(&self.values);
    return status;
}

void wt_shell_text_free(wt_shell_text *commands) {
    WT_FREE_ARRAY(commands->text.allocator, &commands->origins);
    wt_buffer_free(&commands->text);
}
