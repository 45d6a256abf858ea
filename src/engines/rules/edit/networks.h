// Editing rule networks that are drawn in PlantUML.
#ifndef WT_RULES_EDIT_NETWORKS_H
#define WT_RULES_EDIT_NETWORKS_H

#include "diagram/edit/drawing.h"

extern const wt_language wt_network_language;

// network_fields.c
// Shows a state's lines: its description, and from the first bracket on its code.
void wt_show_state_text(wt_document *document, wt_item *item);
void wt_set_in_network(wt_step *step);

#endif
