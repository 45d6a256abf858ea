#include "server/topics.h"

#include "server/studio.h"

// clang-format off
const wt_topic *const wt_topics[] = {
    &wt_breakpoints_topic,
    &wt_catalogue_topic,
    &wt_console_topic,
    &wt_edits_topic,
    &wt_files_topic,
    &wt_lookups_topic,
    &wt_maps_topic,
    &wt_matches_topic,
    &wt_minds_topic,
    &wt_plan_files_topic,
    &wt_plans_topic,
    &wt_playing_topic,
    &wt_primitives_topic,
    &wt_reasons_topic,
    &wt_reloading_topic,
    &wt_retakes_topic,
    &wt_texts_topic,
    &wt_thoughts_topic,
    &wt_vocabularies_topic,
    &wt_watching_topic,
    NULL,
};
// clang-format on

_Static_assert(WT_COUNT(wt_topics) <= WT_MOST_TOPICS, "each topic needs a place for its state");
