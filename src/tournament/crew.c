#include "tournament/crew.h"

#include "toolkit/system.h"

// Between looks at the clock, and at the other ranks.
#define LONG_WAIT 0.25
#define SHORT_WAIT 0.001

wits_status wt_crew_open(wt_crew *crew, const wt_tournament *tournament, wt_crew_def def) {
    const wt_match_rules *rules = &tournament->rules;
    *crew = (wt_crew){.def = def, .local_count = WT_MIN(WT_MAX(def.workers, 1), WT_MOST_PROCESSES)};
    crew->def.cluster = def.cluster && def.cluster->mpi ? def.cluster : NULL;
    if (rules->version != rules->game->rules_version) {
        return WT_REFUSE(tournament->log, NULL, "other-rules",
                         "these matches were played under version %u of the rules of %s, and this "
                         "Wits has version %u, so it cannot play them again",
                         rules->version, rules->game->name, rules->game->rules_version);
    }
    wits_status status = wt_referee_open(&crew->referee, tournament);
    crew->seat_count =
        crew->local_count + (crew->def.cluster ? (uint32_t)crew->def.cluster->rank_count - 1 : 0);
    crew->seats = wt_calloc(tournament->region.allocator, crew->seat_count, sizeof *crew->seats);
    return crew->seats ? status : WITS_ERROR_MEMORY;
}

static void perform(wt_crew *crew, const wt_task *task, wt_match_outcome *outcome) {
    wt_referee_play(&crew->referee, &task->fixture, task->film.path[0] ? &task->film : NULL,
                    outcome);
}

static void serve(void *context, int line) {
    wt_task task;
    wt_match_outcome outcome;
    bool is_wanted = true;
    while (is_wanted && wt_line_receive(line, &task, sizeof task)) {
        perform(context, &task, &outcome);
        is_wanted = wt_line_send(line, &outcome, sizeof outcome);
    }
}

static void start_here(wt_crew *crew, uint32_t index) {
    wt_seat *seat = &crew->seats[index];
    wt_process *process = &crew->processes[index];
    seat->deadline = wt_system_seconds() + crew->def.time_limit;
    if (crew->def.workers &&
        (process->id || wt_process_start(crew->processes, crew->local_count, index, serve, crew))) {
        // If it has died, waiting finds that out.
        wt_line_send(process->line, &seat->task, sizeof seat->task);
    } else {
        perform(crew, &seat->task, &seat->outcome);
        seat->has_outcome = true;
    }
}

void wt_crew_give(wt_crew *crew, const wt_task *task) {
    uint32_t index = 0;
    while (crew->seats[index].is_busy) {
        index++;
    }
    crew->seats[index] = (wt_seat){.is_busy = true, .task = *task};
    crew->busy_count++;
    if (index < crew->local_count) {
        start_here(crew, index);
    } else {
        crew->def.cluster->mpi->send((int)(index - crew->local_count) + 1, &task->fixture,
                                     sizeof task->fixture);
    }
}

bool wt_crew_is_playing(const wt_crew *crew, const wt_digest *id) {
    bool found = false;
    for (uint32_t i = 0; i < crew->seat_count; i++) {
        found |= crew->seats[i].is_busy && wt_digest_is(&crew->seats[i].task.id, id);
    }
    return found;
}

// A worker may have been killed from outside, so its match gets a second try.
static void hear_from_worker(wt_crew *crew, uint32_t index) {
    wt_seat *seat = &crew->seats[index];
    wt_process *process = &crew->processes[index];
    if (seat->is_busy && wt_line_receive(process->line, &seat->outcome, sizeof seat->outcome)) {
        seat->has_outcome = true;
        return;
    }
    char failure[64];
    snprintf(failure, sizeof failure, "its worker died twice, of signal %d",
             wt_process_end(process));
    if (seat->is_busy && seat->is_second_try) {
        wt_void_outcome(&seat->outcome, failure);
        seat->has_outcome = true;
    } else if (seat->is_busy) {
        seat->is_second_try = true;
        start_here(crew, index);
    }
}

static void stop_the_overdue(wt_crew *crew) {
    double now = wt_system_seconds();
    for (uint32_t i = 0; i < crew->local_count; i++) {
        wt_seat *seat = &crew->seats[i];
        // One whose answer waits only because this process was suspended is not late.
        if (seat->is_busy && !seat->has_outcome && now > seat->deadline &&
            wt_process_wait(&crew->processes[i], 1, 0) == WITS_NONE) {
            wt_process_end(&crew->processes[i]);
            wt_void_outcome(&seat->outcome, "it ran past --time-limit");
            seat->has_outcome = true;
        }
    }
}

static void listen_once(wt_crew *crew) {
    const wt_cluster *cluster = crew->def.cluster;
    int rank = 0;
    size_t size = 0;
    bool has_mail = cluster && cluster->mpi->peek(&rank, &size);
    if (has_mail) {
        wt_seat *seat = &crew->seats[crew->local_count + (uint32_t)rank - 1];
        cluster->mpi->receive(rank, &seat->outcome, sizeof seat->outcome);
        seat->has_outcome = true;
    }
    double wait = has_mail ? 0 : cluster ? SHORT_WAIT : WT_MIN(LONG_WAIT, crew->def.time_limit);
    uint32_t index = wt_process_wait(crew->processes, crew->local_count, wait);
    if (index != WITS_NONE) {
        hear_from_worker(crew, index);
    }
    stop_the_overdue(crew);
}

bool wt_crew_collect(wt_crew *crew, wt_task *task, wt_match_outcome *outcome) {
    while (crew->busy_count) {
        for (uint32_t i = 0; i < crew->seat_count; i++) {
            wt_seat *seat = &crew->seats[i];
            if (seat->has_outcome) {
                *task = seat->task;
                *outcome = seat->outcome;
                seat->is_busy = seat->has_outcome = false;
                crew->busy_count--;
                return true;
            }
        }
        listen_once(crew);
    }
    return false;
}

void wt_crew_close(wt_crew *crew) {
    // A rank cannot finish while its answer is unread.
    wt_task task;
    wt_match_outcome outcome;
    while (crew->def.cluster && wt_crew_collect(crew, &task, &outcome)) {
    }
    for (uint32_t i = 0; i < crew->local_count; i++) {
        wt_process_end(&crew->processes[i]);
    }
    if (crew->seats) {
        wt_free(crew->referee.tournament->region.allocator, crew->seats,
                crew->seat_count * sizeof *crew->seats);
    }
    wt_referee_close(&crew->referee);
    *crew = (wt_crew){0};
}
