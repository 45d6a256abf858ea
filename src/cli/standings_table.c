#include "cli/standings_table.h"

#include <inttypes.h>

#include "cli/output.h"

enum {
    MOST_MATRIX_COLUMNS = 12,
    LEAST_COLUMN_WIDTH = 4
};

static size_t width_of(const char *text) {
    return wt_cli_text_width(text, strlen(text));
}

static size_t widest_name(const wt_standings *standings) {
    size_t width = strlen("entry");
    for (uint32_t i = 0; i < standings->count; i++) {
        width = WT_MAX(width, width_of(standings->placings[i].team->name));
    }
    return width;
}

static void print_placing(const wt_standings *standings, const wt_placing *placing, size_t width) {
    if (placing->rank) {
        printf("%5u  ", placing->rank);
    } else {
        printf("staff  ");
    }
    wt_cli_padded(placing->team->name, width);
    if (placing->is_rated) {
        printf("  %6.0f  %4.0f to %4.0f", placing->rating.value, placing->rating.low,
               placing->rating.high);
    } else {
        printf("  %6s  %12s", "-", "");
    }
    printf("  %5.1f%%  %5u  %5u  %5u", 100 * placing->share.value, placing->total.wins,
           placing->total.draws, placing->total.losses);
    if (standings->tournament->rubric.count && placing->rank) {
        printf("  %6.2f", placing->marks);
    }
    putchar('\n');
}

static bool is_column(const wt_standings *standings, const wt_placing *placing) {
    return placing->is_rated && (standings->tournament->is_round_robin || placing->team->is_staff);
}

// With NULL, the heading.
static void print_matrix_row(const wt_standings *standings, const wt_placing *own, size_t width) {
    wt_cli_padded(own ? own->team->name : "", width);
    for (uint32_t i = 0; i < standings->count; i++) {
        const wt_placing *other = &standings->placings[i];
        size_t name_width = width_of(other->team->name);
        int cell_width = (int)WT_MAX(name_width, LEAST_COLUMN_WIDTH);
        const wt_tally *tally =
            own ? wt_head_to_head(standings, own->competitor, other->competitor) : NULL;
        if (!is_column(standings, other)) {
            continue;
        }
        if (!tally) {
            wt_cli_print("  %*s%s", cell_width - (int)name_width, "", other->team->name);
        } else if (wt_tally_matches(tally)) {
            printf("  %*.0f%%", cell_width - 1, 100 * wt_tally_share(tally));
        } else {
            printf("  %*s", cell_width, "-");
        }
    }
    putchar('\n');
}

static void print_matrix(const wt_standings *standings, size_t width) {
    uint32_t columns = 0;
    for (uint32_t i = 0; i < standings->count; i++) {
        columns += is_column(standings, &standings->placings[i]);
    }
    if (!columns || columns > MOST_MATRIX_COLUMNS) {
        return;
    }
    putchar('\n');
    wt_cli_heading("Each row's points against each column");
    print_matrix_row(standings, NULL, width);
    for (uint32_t i = 0; i < standings->count; i++) {
        if (standings->placings[i].rank && standings->placings[i].is_rated) {
            print_matrix_row(standings, &standings->placings[i], width);
        }
    }
}

static void open_section(const char *heading, uint32_t *lines) {
    if (!(*lines)++) {
        putchar('\n');
        wt_cli_heading(heading);
    }
}

static void print_knockout(const wt_standings *standings) {
    const wt_competitor *all = standings->tournament->competitors.items;
    for (uint32_t i = 0, lines = 0; i < standings->tie_count; i++) {
        const wt_tie *tie = &standings->ties[i];
        const uint32_t *pair = tie->pairing.competitors;
        open_section("Knockout", &lines);
        printf("%-14s  ", wt_round_name(standings, tie->pairing.round));
        if (pair[1] == WITS_NONE) {
            wt_cli_print("%s has a bye\n", all[pair[0]].name);
            continue;
        }
        bool is_upset = tie->winner == pair[1];
        bool is_level = tie->decided_by && tie->tally.wins == tie->tally.losses;
        double points = wt_tally_points(&tie->tally);
        double scores[] = {points, wt_tally_matches(&tie->tally) - points};
        wt_cli_print("%s %s %s, %g to %g%s%s\n", all[pair[is_upset]].name,
                     tie->decided_by ? "beats" : "is still playing", all[pair[!is_upset]].name,
                     scores[is_upset], scores[!is_upset], is_level ? ", by the " : "",
                     is_level ? tie->decided_by : "");
    }
    if (standings->champion != WITS_NONE) {
        wt_cli_print("The champion is %s.\n", all[standings->champion].name);
    }
}

static void print_troubles(const wt_standings *standings) {
    const wt_tournament *tournament = standings->tournament;
    for (uint32_t i = 0, lines = 0; i < standings->count; i++) {
        const wt_placing *placing = &standings->placings[i];
        if (placing->forfeit) {
            open_section("Forfeits", &lines);
            wt_cli_print("%s, %u of %u: %s\n", placing->team->name, placing->forfeit_count,
                         wt_tally_matches(&placing->total), placing->forfeit);
        }
    }
    for (uint32_t i = 0, lines = 0; i < tournament->students.count; i++) {
        const wt_student *student = &tournament->students.items[i];
        if (student->competitor == WITS_NONE) {
            open_section("Nothing was sent by", &lines);
            wt_cli_print("%s  %s  %s\n", student->id, student->name, student->email);
        }
    }
}

void wt_print_standings(const wt_standings *standings, uint64_t played) {
    const wt_tournament *tournament = standings->tournament;
    size_t width = widest_name(standings);
    printf("%s: %" PRIu64 " matches, %" PRIu64 " fought and %" PRIu64 " distinct; %" PRIu64
           " played in this run\n\n",
           tournament->rules.game->name, standings->match_count, standings->fought_count,
           standings->distinct_count, played);
    printf("place  %-*s  rating  95%% interval  points    won  drawn   lost%s\n", (int)width,
           "entry", tournament->rubric.count ? "   marks" : "");
    for (uint32_t i = 0; i < standings->count; i++) {
        print_placing(standings, &standings->placings[i], width);
    }
    const wt_estimate *side = &standings->first_side;
    if (standings->fought_count) {
        printf("\nSide bias: %s took %.0f%% of the points (%.0f to %.0f%%).\n",
               wt_first_side_name(tournament), 100 * side->value, 100 * side->low,
               100 * side->high);
    }
    print_matrix(standings, width);
    print_knockout(standings);
    print_troubles(standings);
}

void wt_print_meeting(const wt_tournament *tournament, const wt_meeting *meeting) {
    const wt_match_outcome *outcome = &meeting->outcome;
    const char *names[] = {tournament->competitors.items[meeting->fixture.competitors[0]].name,
                           tournament->competitors.items[meeting->fixture.competitors[1]].name};
    wt_cli_print("%.12s  %s v %s on %s, seed %" PRIu64 ": ", meeting->id.hex, names[0], names[1],
                 tournament->maps.items[meeting->fixture.map].name, meeting->fixture.seed);
    if (outcome->failure[0]) {
        wt_cli_print("no result, as %s\n", outcome->failure);
    } else {
        bool has_winner = outcome->winner != WITS_NONE;
        wt_cli_print("%s wins, %d to %d (%s)\n", has_winner ? names[outcome->winner] : "neither",
                     outcome->scores[outcome->winner == 1], outcome->scores[outcome->winner != 1],
                     outcome->ending);
    }
}
