// The topics. Each is defined in the file of its name, and listed in topics.c.
#ifndef WT_TOPICS_H
#define WT_TOPICS_H

#include "server/method.h"

extern const wt_topic wt_breakpoints_topic;
extern const wt_topic wt_catalogue_topic;
extern const wt_topic wt_console_topic;
extern const wt_topic wt_edits_topic;
extern const wt_topic wt_files_topic;
extern const wt_topic wt_lookups_topic;
extern const wt_topic wt_maps_topic;
extern const wt_topic wt_matches_topic;
extern const wt_topic wt_minds_topic;
extern const wt_topic wt_plan_files_topic;
extern const wt_topic wt_plans_topic;
extern const wt_topic wt_playing_topic;
extern const wt_topic wt_primitives_topic;
extern const wt_topic wt_reasons_topic;
extern const wt_topic wt_reloading_topic;
extern const wt_topic wt_retakes_topic;
extern const wt_topic wt_texts_topic;
extern const wt_topic wt_thoughts_topic;
extern const wt_topic wt_vocabularies_topic;
extern const wt_topic wt_watching_topic;

#endif
