// The calls of wits/edit.h, over a table of languages that ends in NULL.
#ifndef WT_EDIT_EDITOR_H
#define WT_EDIT_EDITOR_H

#include "edit/language.h"

typedef const wt_language *const *wt_languages;

wits_status wt_create_outline(wt_languages languages, wits_runtime *runtime,
                              const wits_brain_def *def, wits_outline **outline);
wits_status wt_create_change(wt_languages languages, wits_runtime *runtime,
                             const wits_brain_def *def, const wits_edit *edit,
                             wits_change **change);

// Opens a file as a caller gave it. Its language stays NULL if none is for such files.
wits_status wt_open_as_given(wt_document *document, wt_languages languages, wits_runtime *runtime,
                             const wits_brain_def *def);

bool wt_language_takes(const wt_language *language, const char *path);
bool wt_document_is_blank(const wt_document *document);

// Gives each item its node. `brain` may be NULL, to load one with its names unchecked.
void wt_find_nodes(wt_document *document, const wits_brain *brain);

#endif
