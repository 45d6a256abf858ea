// Capture the flag from the command line: the lab, launchers, statistics and replays.
#include "program.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

#define TROOP(name, file) name ":es.upv.dsic.gti_ia.JasonJGomas.BasicTroopJasonArch(" file ")"
#define MANAGER(arguments) "Manager:es.upv.dsic.gti_ia.jgomas.CManager(" arguments ")"
#define BRIEFLY " --minutes 0.01 --json"

// Runs each block of commands, and puts each block of plans where the lab says.
static void follow_the_lab(void) {
    static char lab[16384];
    expect_status(0, "cat '" WITS_SOURCE_DIR "/docs/ctf-lab.md'");
    snprintf(lab, sizeof lab, "%.16000s", out);
    for (char *block = strstr(lab, "\n```"), *end; block; block = strstr(end + 4, "\n```")) {
        end = strstr(block + 1, "\n```");
        assert_non_null(end);
        *end = '\0';
        write_file("block", strchr(block + 1, '\n'));
        if (strncmp(block, "\n```sh\n", 7) == 0) {
            expect_status(0, "sh -e block");
            assert_true(!strstr(err, "warning") && !strstr(err, "failed"));
        } else if (strncmp(block, "\n```agentspeak ", 15) == 0) {
            expect_status(0, "echo >> block && cat myteam/hooks.asl >> block && "
                             "mv block myteam/hooks.asl");
        } else {
            assert_contains(err, strchr(block + 1, '\n') + 1);
        }
    }
}

static long axis_hits(const char *path) {
    char command[128];
    snprintf(command, sizeof command, "grep EnemyHit %s | tail -n 1 | cut -f 4", path);
    expect_status(0, command);
    return strtol(out, NULL, 10);
}

static void the_lab_leads_from_the_starter_to_regrouping(void **state) {
    (void)state;
    follow_the_lab();
    assert_true(axis_hits("after.txt") > 2 * axis_hits("before.txt"));
    expect_status(0, "sed 's/debug(3)/debug(2)/' myteam/medic.asl > loud && "
                     "mv loud myteam/medic.asl && wits match ctf easy myteam --minutes 2");
    assert_contains(err, "[axis_fieldops1] on my way to axis_soldier1");
    const char *since = strstr(err, "[axis_medic1] on my way");
    assert_non_null(since);
    since = strstr(since, "for TASK_GOTO_POSITION");
    assert_non_null(since);
    assert_contains(since, "for TASK_PATROLLING");
}

static void the_starter_has_every_hook_and_plays_either_side(void **state) {
    (void)state;
    expect_status(0,
                  "wits new ctf mine && for hook in setup_priorities init update_targets "
                  "perform_look_action get_agent_to_aim perform_aim_action "
                  "perform_no_ammo_action perform_injury_action performThresholdAction "
                  "checkMedicAction checkAmmoAction; do grep -q \"^+!$hook\" mine/* || exit; done");
    expect_status(0, "wits match ctf mine mine --minutes 4");
    assert_string_equal(err, "");
    assert_contains(out, "allied_medic1");
    assert_contains(out, "axis_fieldops1");
}

static void write_course(void) {
    expect_status(0, "mkdir -p mas/src data/maps/yard");
    write_file("mas/src/one.asl", "team(\"ALLIED\"). { include(\"jgomas.asl\") }");
    write_file("mas/src/side.asl", "team(\"AXIS\").");
    write_file("mas/src/two.asl", "{ include(\"side.asl\") } { include(\"jgomas.asl\") }");
    write_file("data/maps/yard/yard.txt", "[JADE]\nO: 3 1\nA: 0 0 1 1\nX: 2 1 3 2\nC: 4 2 g.txt\n");
    write_file("data/maps/yard/g.txt", "    \n    \n");
}

// As "allies / axis".
static const char *line_up(void) {
    static char storage[512];
    wt_buffer names = wt_buffer_in(storage, sizeof storage);
    json_t *teams = json_object_get(out_json(), "teams");
    for (size_t side = 0; side < json_array_size(teams); side++) {
        json_t *agents = json_object_get(json_array_get(teams, side), "agents");
        wt_buffer_add_string(&names, side ? "/" : "");
        for (size_t i = 0; i < json_array_size(agents); i++) {
            wt_buffer_printf(&names, "%s ",
                             json_string_value(json_object_get(json_array_get(agents, i), "name")));
        }
    }
    return wt_buffer_text(&names);
}

static void a_shell_launcher_is_read_and_never_run(void **state) {
    (void)state;
    write_course();
    // clang-format off
    write_file("mas/go.sh", "#!/bin/sh\n"
        "touch ran `touch ran` $(touch ran)\n"
        "# java " TROOP("Old", "src/one.asl") "\n"
        "echo \"" TROOP("Echo", "src/one.asl") "\"\n"
        "export DIR=src; AXIS=\"" TROOP("T1", "${DIR}/two.asl") "\"\n"
        "java -classpath \"a:b\" jade.Boot \\\n"
        " \"$AXIS;\n"
        TROOP("A1", "$DIR/one.asl") ";\n"
        TROOP("A2", " src/one.asl ") "\" # " TROOP("Gone", "src/one.asl"));
    // clang-format on
    expect_status(0, "wits match ctf --launcher mas/go.sh" BRIEFLY
                     " && test -z \"$(find . -name ran)\"");
    assert_string_equal(line_up(), "A1 A2 /T1 ");
    assert_string_equal(err, "");
}

static void a_batch_launcher_has_variables_and_a_manager(void **state) {
    (void)state;
    write_course();
    // clang-format off
    write_file("mas/go.BAT", "@echo off\r\n"
        "REM " TROOP("Old", "src/one.asl") "\r\n"
        ":: " TROOP("Older", "src/one.asl") "\r\n"
        "set dir=\"src\"\r\n"
        " set \"Ally=%DIR%\\one.asl\"\r\n"
        "set axis=\"" TROOP("Pi-3", "%dir%\"/two.asl\"") "\"\r\n"
        "java -cp \"a;b\" jade.Boot ^\r\n"
        "%axis%;" TROOP("A1", "%ally%") " > log");
    // clang-format on
    write_file("mas/manager.bat", "java jade.Boot -gui \"" MANAGER("2,yard,125,0.05") "\"");
    expect_status(0, "wits match ctf --launcher mas/go.BAT --launcher mas/manager.bat --json");
    assert_string_equal(line_up(), "A1 /Pi_3 ");
    assert_contains(err, "go.BAT:6:11: warning");
    assert_string_equal(json_string_value(json_object_get(out_json(), "map")),
                        "mas/../data/maps/yard");
    assert_int_equal(json_integer_value(json_object_get(out_json(), "steps")), 90);
    expect_status(
        0, "cd mas && wits match ctf --launcher manager.bat easy hard --map village" BRIEFLY);
    assert_string_equal(json_string_value(json_object_get(out_json(), "map")), "village");
    assert_int_equal(json_integer_value(json_object_get(out_json(), "steps")), 18);
}

static void a_team_plays_the_side_that_the_launcher_lacks(void **state) {
    (void)state;
    write_course();
    write_file("mas/bad_AXIS.asl", "team(\"AXIS\"). +!oops <- .");
    write_file("mas/axis.sh",
               "java '" TROOP("T1", "src/two.asl") ";" TROOP("T2", "bad_AXIS.asl") "'");
    expect_status(0, "wits match ctf --launcher mas/axis.sh hard:1" BRIEFLY);
    assert_string_equal(line_up(), "allied_soldier1 /T1 T2 ");
    assert_contains(err, "bad_AXIS.asl:1:");
    write_file("mas/typo.sh", "java jade.Boot \"$MORE;" TROOP("T1", "src/two.asl") "\" > $LOG");
    expect_status(0, "wits match ctf --launcher mas/typo.sh hard" BRIEFLY " 2>&1 | grep warning");
    assert_string_equal(out, "mas/typo.sh:1:17: warning: this variable is not set earlier in this "
                             "launcher, so it adds no troop [unset-variable]\n");
    expect_status(2, "wits match ctf --launcher mas/axis.sh");
    assert_contains(err, "no launcher has an allied troop");
    expect_status(2, "wits match ctf --launcher mas/axis.sh hard easy");
    assert_contains(err, "no side is left for 'easy'");
    expect_status(2, "wits match deathmatch --launcher mas/axis.sh");
    assert_contains(err, "--launcher is only for the game ctf");
}

static void a_launchers_mistakes_are_located(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nA:BasicTroopJasonArch(lost.asl)",
         "bad.bat:2:23: error: there is no brain file 'lost.asl'"},
        {"A:BasicTroopJasonArch()", "bad.bat:1:23: error: there is no brain file ''"},
        {"A:BasicTroopJasonArch(%typo%)", "bad.bat:1:23: error: this variable is not set"},
        {"A:BasicTroopJasonArch(", "bad.bat:1:22: error: this '(' has no ')'"},
        {"A:BasicTroopJasonArch(any.asl)",
         "bad.bat:1:23: error: 'any.asl' must load, and say team"},
        {"CManager(2,moon,125,1)", "bad.bat:1:12: error: there is no map 'moon'"},
        {"CManager(2,yard,125,ten)", "bad.bat:1:21: error: the manager's fourth argument"},
        {"java -version", "bad.bat: error: this starts no troop"},
        {"", "bad.bat: error: this starts no troop"}};
    write_course();
    write_file("mas/any.asl", "");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        write_file("mas/bad.bat", cases[i][0]);
        expect_status(1, "wits match ctf --launcher mas/bad.bat");
        assert_contains(err, cases[i][1]);
    }
    expect_status(
        1, "(echo A=x; yes 'A=$A$A' | head -n 40) > big.sh; wits match ctf --launcher big.sh");
    assert_contains(err, "launcher-too-large");
    expect_status(1, "wits match ctf --launcher absent.sh");
    assert_contains(err, "absent.sh");
}

static void statistics_replace_only_statistics(void **state) {
    (void)state;
    write_file("stats.txt", "Winner Team: ALLIED\n");
    expect_status(0, "wits match ctf easy easy --minutes 0.1 --statistics stats.txt > /dev/null && "
                     "ls && cat stats.txt");
    assert_contains(out, "stats.txt\nWinner Team: AXIS!\nDuration: [0m:6s]\n");
    expect_status(1, "wits match ctf easy lost --statistics stats.txt");
    expect_status(0, "ls && head -n 1 stats.txt");
    assert_string_equal(out, "stats.txt\nWinner Team: AXIS!\n");
    write_file("mine.asl", "precious.");
    expect_status(1, "wits match ctf easy easy --statistics mine.asl");
    assert_contains(err, "not replaced");
    expect_status(0, "grep -q precious mine.asl");
    expect_status(1, "wits match ctf easy easy --statistics no/stats.txt");
    assert_contains(err, "its folder does not exist");
    assert_string_equal(out, "");
}

static void a_replay_shows_the_flag_above_its_carrier(void **state) {
    (void)state;
    write_file("idle.asl", "");
    expect_status(0, "wits match ctf default idle.asl --minutes 2.5 --record game.replay");
    expect_status(0, "wits view game.replay --at 140");
    assert_contains(out, "flag (");
    assert_contains(out, "F flag");
    assert_contains(out, "rifle (");
    expect_status(0, "wits view game.replay --at 140 | grep '^#' | cut -c 1-64 | grep -c F");
    assert_string_equal(out, "1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_lab_leads_from_the_starter_to_regrouping),
        TEST(the_starter_has_every_hook_and_plays_either_side),
        TEST(a_shell_launcher_is_read_and_never_run),
        TEST(a_batch_launcher_has_variables_and_a_manager),
        TEST(a_team_plays_the_side_that_the_launcher_lacks),
        TEST(a_launchers_mistakes_are_located),
        TEST(statistics_replace_only_statistics),
        TEST(a_replay_shows_the_flag_above_its_carrier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
