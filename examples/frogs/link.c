#include "frogs/link.h"

#include <stdio.h>

static wits_brain *load(void *context, const char *path, wits_log log) {
    const road *self = context;
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.vocabulary = self->host.vocabulary;
    def.log = log;
    wits_brain *brain = NULL;
    wits_brain_load(self->host.runtime, &def, &brain);
    return brain;
}

// So that frogs which come later have the edit too.
static void reloaded(void *context, wits_brain *old, wits_brain *edited) {
    road *self = context;
    if (old == self->frog_brain) {
        self->frog_brain = wits_brain_retain(edited);
        wits_brain_release(old);
    }
}

wits_link *road_link(road *self, const char *folder, bool wait) {
    wits_link_def def = wits_link_defaults();
    def.crowd = self->host.crowd;
    def.title = "Frogs";
    def.folder = folder;
    def.wait = wait;
    def.load = load;
    def.reloaded = reloaded;
    def.context = self;
    wits_link *link = NULL;
    if (wits_link_create(self->host.runtime, &def, &link) == WITS_OK) {
        printf("The studio is at %s\n", wits_link_address(link));
        fflush(stdout);
    }
    return link;
}
