#include "arena/purpose.h"

#include "base/buffer.h"
#include "base/text.h"

// Picks the planner's lines out of an agent's description.
typedef struct listener {
    wt_purpose *purpose;
    wt_buffer line;
} listener;

// The first line of each kind counts.
static void keep(const char *line, const char *label, char *text, size_t size) {
    if (!text[0] && wt_starts_with(line, label)) {
        wt_copy_text(text, size, line + strlen(label));
    }
}

static bool take_lines(void *context, const void *bytes, size_t size) {
    listener *self = context;
    wt_purpose *purpose = self->purpose;
    const char *rest = bytes;
    for (const char *end; size > 0 && (end = memchr(rest, '\n', size)) != NULL; rest = end + 1) {
        wt_buffer_add(&self->line, rest, (size_t)(end - rest));
        size -= (size_t)(end - rest) + 1;
        const char *line = wt_buffer_text(&self->line);
        // The facts come last, and are many.
        if (purpose->goal[0] && strcmp(line, "facts:") == 0) {
            return false;
        }
        keep(line, "goal: ", purpose->goal, sizeof purpose->goal);
        keep(line, "plan: ", purpose->plan, sizeof purpose->plan);
        keep(line, "no plan: ", purpose->obstacle, sizeof purpose->obstacle);
        wt_buffer_clear(&self->line);
    }
    wt_buffer_add(&self->line, rest, size);
    return true;
}

bool wt_purpose_read(wt_purpose *purpose, wits_agent mind) {
    purpose->goal[0] = purpose->plan[0] = purpose->obstacle[0] = '\0';
    char storage[sizeof purpose->plan];
    listener self = {purpose, wt_buffer_in(storage, sizeof storage)};
    wits_status status = wits_agent_describe(mind, (wits_sink){take_lines, &self});
    if (!purpose->plan[0] && purpose->obstacle[0]) {
        wt_buffer plan = wt_buffer_in(purpose->plan, sizeof purpose->plan);
        wt_buffer_add_string(&plan, "no plan: ");
        wt_buffer_add_string(&plan, purpose->obstacle);
        wt_buffer_text(&plan);
    }
    return status != WITS_ERROR_MEMORY;
}
