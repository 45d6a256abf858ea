// Writes a clip as a script.
#ifndef WT_CLIP_SCRIPT_H
#define WT_CLIP_SCRIPT_H

#include "script/clip.h"

typedef struct wt_clip_style {
    const char *brain_path; // From the script's folder.
    const char *origin;     // The recording's path.
    bool resumes;           // It starts from the save, and not afresh from the facts.
    uint32_t ticks;
    // The action to expect, in place of what the agent did; or NULL.
    const char *wanted;
    const char *wanted_arguments; // In their brackets, as an answer shows them; or "".
} wt_clip_style;

void wt_clip_write(const wt_clip *clip, const wt_clip_style *style, wt_buffer *script);

#endif
