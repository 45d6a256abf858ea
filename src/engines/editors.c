// The table of languages that can be edited. It is apart from the engines', so that no game links
// it.
#include "edit/editor.h"
#include "engines/chart/edit/machines.h"
#include "engines/chart/edit/scxml_parts.h"
#include "engines/posh/edit/plans.h"
#include "engines/rules/edit/networks.h"
#include "nav/edit/maps.h"
#include "planner/edit/tasks.h"

static const wt_language *const languages[] = {&wt_posh_language,
                                               &wt_scxml_language,
                                               &wt_network_language,
                                               &wt_machine_language,
                                               &wt_pddl_language,
                                               &wt_map_language,
                                               NULL};

wits_status wits_outline_create(wits_runtime *runtime, const wits_brain_def *def,
                                wits_outline **outline) {
    return wt_create_outline(languages, runtime, def, outline);
}

wits_status wits_change_create(wits_runtime *runtime, const wits_brain_def *def,
                               const wits_edit *edit, wits_change **change) {
    return wt_create_change(languages, runtime, def, edit, change);
}
