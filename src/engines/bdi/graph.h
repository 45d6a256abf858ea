// What the graph holds for editors and renderers besides its nodes.
#ifndef WT_BDI_GRAPH_H
#define WT_BDI_GRAPH_H

#include "engines/bdi/program.h"

// Lists the parts of `term`, which lies in `item` and is what `node` stands for.
void wt_bdi_add_editables(wt_loader *loader, uint32_t node, const bdi_item *item, wt_term term);

// Links each goal to the plans that answer to its name. The program must have its index.
// Makes it a handler of the event that its label names, whatever the arguments.
void wt_bdi_mark_plan(wt_loader *loader, uint32_t node);

void wt_bdi_add_edges(wt_loader *loader, const bdi_program *program);

#endif
