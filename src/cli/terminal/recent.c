#include "cli/terminal/recent.h"

#include "base/buffer.h"
#include "base/text.h"

static void add_to_legend(wt_recent *recent, const wits_thing *thing) {
    wt_legend_entry *entry = &recent->legend[wt_thing_glyph(thing)];
    if (!entry->name[0] && thing->kind != WITS_THING_PROJECTILE) {
        entry->kind = thing->kind;
        // All ammunition looks alike.
        wt_copy_text(entry->name, sizeof entry->name,
                     thing->kind == WITS_THING_AMMO ? "ammunition" : thing->name);
    }
}

void wt_recent_add(wt_recent *recent, const wits_frame *frame) {
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        add_to_legend(recent, &frame->things[i]);
    }
    for (uint32_t i = 0; i < frame->body_count; i++) {
        recent->has_plans = recent->has_plans || frame->bodies[i].purpose[0];
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        const wits_event *event = &frame->events[i];
        // Each kill is followed by a spawn, and in a crowded match pickups would bury the kills.
        // What an input does is an event of its own.
        if (event->kind == WITS_EVENT_SPAWN || event->kind == WITS_EVENT_INPUT ||
            (event->kind == WITS_EVENT_PICKUP && frame->body_count > 4)) {
            continue;
        }
        wt_feed_line *line = &recent->lines[recent->line_count++ % WT_FEED_LINES];
        *line = (wt_feed_line){.seconds = frame->seconds, .kind = event->kind, .body = event->body};
        wt_copy_text(line->text, sizeof line->text, event->text);
    }
    for (uint32_t i = 0; i < frame->beam_count; i++) {
        wt_fading_beam *fading = &recent->beams[recent->beam_count++ % WT_FADING_BEAMS];
        *fading = (wt_fading_beam){frame->beams[i], frame->step};
        fading->beam.name = "";
    }
}
