// Jason projects and JGOMAS launchers. An input is one file, named by a first line such as
// "==> team.bat"; by default it is a project. It lies beside the brains and the map below.
//
// A refusal has a reason. A project is also run, and a launcher's match is set up. One with "side"
// in its name is given a team to play against.
#include "jgomas/launcher.h"
#include "kept_inputs.h"
#include "playing.h"
#include "projects.h"
#include "scratch.h"
#include "script/project.h"
#include "server/folder.h"

const char fuzz_kept_inputs[] = FUZZ_KEPT_INPUTS("launcher");

static void fill_folder(void) {
    fuzz_scratch_write_text("bob.asl", "+!greet(Who) : mood(M) <- .print(Who, M).\n");
    fuzz_scratch_write_text("src/asl/ann.asl", "!go.\n+!go <- .broadcast(tell, hello).\n");
    fuzz_scratch_write_text("allied.asl", "team(\"ALLIED\").\ntype(\"CLASS_SOLDIER\").\n");
    fuzz_scratch_write_text("axis.asl", "team(\"AXIS\").\ntype(\"CLASS_MEDIC\").\n");
    fuzz_scratch_write_text("either.lap", "((DC life (drives ((rest DoNothing)))))\n");
    // The real library takes far longer to load than any launcher.
    fuzz_scratch_write_text("jgomas.asl", "ready.\n");
    fuzz_scratch_write_text("maps/yard/yard.txt",
                            "[JADE]\nJADE_OBJECTIVE: 2 1\nJADE_SPAWN_ALLIED: 0 0 1 1\n"
                            "JADE_SPAWN_AXIS: 2 0 3 1\nJADE_COST_MAP: 3 2 cost.txt\n");
    fuzz_scratch_write_text("maps/yard/cost.txt", "   \n   \n");
}

static void launch_match(fuzz_parts *parts, const char *path) {
    wits_team_def other = {"either.lap", 0};
    wits_match_def def = wits_match_defaults();
    def.game = "ctf";
    def.library = "jgomas.asl";
    def.teams = &other;
    def.team_count = strstr(parts->files[0].path, "side") != NULL;
    def.log = parts->log;
    wt_launch launch;
    const char *paths[] = {path, NULL};
    if (fuzz_accepted(parts, wt_launch_read(&launch, parts->runtime, paths, &def))) {
        fuzz_require(def.team_count == 2 && def.minutes >= 0 && def.minutes <= 1440);
        fuzz_play(parts, &def, 1);
    }
    wt_launch_free(&launch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_scratch_enter(fill_folder);
    fuzz_parts parts;
    fuzz_parts_open(&parts, "fuzzed.mas2j", data, size);
    wt_folder folder;
    fuzz_require(wt_folder_open(&folder, ".", parts.log) == WITS_OK);
    parts.others = wt_folder_files(&folder);
    parts.count = 1; // Other targets fuzz the brains and the maps.
    const char *path = parts.files[0].path;
    if (wt_is_project_path(path)) {
        fuzz_run_project(&parts, path);
    } else {
        launch_match(&parts, path);
    }
    wt_folder_close(&folder);
    fuzz_parts_close(&parts);
    fuzz_scratch_leave();
    return 0;
}
