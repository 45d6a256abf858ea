// What organisers really type: loose files, namesakes, broken edits and missing parts.
#include "cli/program.h"

#define BRIEFLY " --seeds 1 --minutes 0.1 "

static void make_entries(void) {
    expect_status(0, "mkdir in a b && for team in easy default hard; do wits list --show "
                     "deathmatch/teams/$team.lap > in/by-$team.lap; done && "
                     "cp in/by-easy.lap a/bot.lap && cp in/by-hard.lap b/bot.lap");
}

static void expect_played(int count) {
    expect_status(0, "wits tournament deathmatch in --db a.db --json" BRIEFLY);
    assert_int_equal(json_integer_value(json_object_get(out_json(), "played_now")), count);
}

static void only_a_changed_file_plays_again(void **state) {
    (void)state;
    make_entries();
    expect_played(6);
    expect_played(0);
    expect_status(0, "echo '; edited' >> in/by-easy.lap");
    expect_played(4);
}

// Seed 1 gives easy against hard from each side, and easy against itself.
static void copies_add_no_distinct_matches(void **state) {
    (void)state;
    expect_status(0, "wits tournament deathmatch easy hard easy easy --db a.db" BRIEFLY);
    assert_contains(out, "12 matches, 12 fought and 3 distinct; 3 played");
}

static void namesakes_can_be_told_apart(void **state) {
    (void)state;
    make_entries();
    write_file("rubric.csv", "staff,marks\nbot,1\nb/bot.lap,2\n");
    expect_status(0, "wits tournament deathmatch easy easy --staff a/bot.lap --staff b/bot.lap "
                     "--db a.db --rubric rubric.csv --bundles private" BRIEFLY);
    expect_status(0, "cat private/easy/README.txt 'private/easy (2)/README.txt'");
    assert_contains(out, "of 3 marks");
}

static void a_name_with_two_students_is_pointed_out(void **state) {
    (void)state;
    make_entries();
    write_file("roster.csv", "id\ns7\ns102\nann\nann-lee\n");
    expect_status(0, "mkdir sent && cp a/bot.lap sent/s7_s102.lap && cp b/bot.lap sent/ann-lee.lap "
                     "&& wits tournament deathmatch sent --db a.db --roster roster.csv" BRIEFLY);
    assert_contains(err, "this counts for 's102' and not for 's7'");
    assert_null(strstr(err, "'ann'"));
}

static void a_name_cannot_steer_a_terminal(void **state) {
    (void)state;
    expect_status(0, "mkdir in && wits list --show deathmatch/teams/easy.lap > in/plain.lap && "
                     "cp in/plain.lap 'in/é\xC2\x9B"
                     "2J.lap' && wits tournament deathmatch in --db a.db --json" BRIEFLY);
    assert_contains(json_string_value(json_object_get(
                        json_array_get(json_object_get(out_json(), "standings"), 1), "name")),
                    "é?2J");
}

static void pseudonyms_need_no_secret(void **state) {
    (void)state;
    make_entries();
    expect_played(6);
    expect_status(0, "wits tournament --db a.db --site site --pseudonyms --csv key.csv");
    expect_status(1, "grep -rE 'by-(easy|default|hard)' site");
    expect_status(0, "grep -F \">$(grep by-hard key.csv | cut -d'\"' -f6)</a>\" site/index.html");
}

static void a_forfeit_names_its_agent(void **state) {
    (void)state;
    make_entries();
    write_file("in/quitter.asl", "!go.\n+!go <- .my_name(Me); .kill_agent(Me).\n");
    expect_status(0, "wits tournament deathmatch in --db a.db" BRIEFLY);
    assert_contains(out, "was taken out: its agent was killed");
}

static void compare_shows_the_error_in_an_edit(void **state) {
    (void)state;
    make_entries();
    expect_status(1, "echo '(' > b/bot.lap && wits compare a/bot.lap b/bot.lap");
    assert_contains(err, "bot.lap:1:");
    expect_status(1, "wits compare a/bot.lap absent.lap");
    assert_contains(err, "absent.lap");
}

// No machine plays a day-long match within the limit.
static void compare_fails_if_matches_run_out_of_time(void **state) {
    (void)state;
    expect_status(1, "wits compare easy hard --game deathmatch --seeds 1 --minutes 1440 --frags 0 "
                     "--agents 4 --time-limit 0.02");
    assert_contains(err, "is void: it ran past --time-limit");
    assert_contains(err, "4 matches are void");
}

static void ranks_without_the_mpi_module_play_nothing(void **state) {
    (void)state;
    expect_status(0, "mkdir bin && cp '" WITS_PROGRAM "' bin/wits");
    expect_status(1, "PMI_SIZE=3 bin/wits tournament deathmatch easy hard --db a.db");
    assert_contains(err, "3 ranks were started, but this Wits cannot use MPI");
    expect_status(1, "test -e a.db");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(only_a_changed_file_plays_again),
                                       TEST(copies_add_no_distinct_matches),
                                       TEST(namesakes_can_be_told_apart),
                                       TEST(a_name_with_two_students_is_pointed_out),
                                       TEST(a_name_cannot_steer_a_terminal),
                                       TEST(pseudonyms_need_no_secret),
                                       TEST(a_forfeit_names_its_agent),
                                       TEST(compare_shows_the_error_in_an_edit),
                                       TEST(compare_fails_if_matches_run_out_of_time),
                                       TEST(ranks_without_the_mpi_module_play_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
