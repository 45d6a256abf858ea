#include "bdi/agents.h"

#include <stdio.h>

#include "base/buffer.h"

static void print(void *context, wits_agent agent, wits_level level, const char *text) {
    test_agents *agents = context;
    size_t used = strlen(agents->printed);
    wt_buffer line = wt_buffer_in(agents->printed + used, sizeof agents->printed - used);
    if (agents->show_names) {
        wt_buffer_printf(&line, "[%s] ", wits_agent_name(agent));
    }
    if (level != WITS_LEVEL_INFO) {
        wt_buffer_printf(&line, "%s: ", wits_level_text(level));
    }
    wt_buffer_add_string(&line, text);
    wt_buffer_add_string(&line, "\n");
    wt_buffer_text(&line);
}

static void stop(void *context, wits_agent agent, int32_t status, wits_time delay) {
    (void)agent;
    test_agents *agents = context;
    if (delay < agents->stop_at - agents->now) {
        agents->stop_at = agents->now + delay;
        agents->stop_status = status;
    }
}

static wits_status supply_agent(void *context, const wits_agent_request *request,
                                wits_agent_def *def) {
    test_agents *agents = context;
    wits_brain_def brain_def = agents->brain_def;
    brain_def.path = request->path;
    return wits_brain_load(agents->host.runtime, &brain_def, &def->brain);
}

void agents_open(test_agents *agents) {
    memset(agents, 0, sizeof *agents);
    test_host_open(&agents->host);
    assert_ok(wits_vocabulary_create(agents->host.runtime, &agents->vocabulary));
    wits_crowd_def def = wits_crowd_defaults();
    def.services = (wits_services){.print = print,
                                   .stop = stop,
                                   .supply_agent = supply_agent,
                                   .allow_files = true,
                                   .context = agents};
    assert_ok(wits_crowd_create(agents->host.runtime, &def, &agents->crowd));
    agents->brain_def = wits_brain_defaults();
    agents->brain_def.vocabulary = agents->vocabulary;
    agents->agent_def = wits_agent_defaults();
    agents->tick_limit = 100000;
    agents->stop_at = WITS_NEVER;
}

void agents_close(test_agents *agents) {
    wits_crowd_destroy(agents->crowd);
    wits_vocabulary_release(agents->vocabulary);
    test_host_close(&agents->host);
}

int agents_setup(void **state) {
    *state = test_malloc(sizeof(test_agents));
    agents_open(*state);
    return 0;
}

int agents_teardown(void **state) {
    agents_close(*state);
    test_free(*state);
    return 0;
}

wits_status agents_try_add(test_agents *agents, const char *name, const char *program,
                           wits_agent *agent) {
    char path[100];
    (void)snprintf(path, sizeof path, "%s.asl", name);
    wits_brain_def brain_def = agents->brain_def;
    brain_def.path = path;
    brain_def.text = program;
    brain_def.text_size = strlen(program);
    wits_agent_def def = agents->agent_def;
    def.name = name;
    def.brain = NULL;
    wits_status status = wits_brain_load(agents->host.runtime, &brain_def, &def.brain);
    if (status == WITS_OK) {
        status = wits_agent_create(agents->crowd, &def, agent);
        wits_brain_release(def.brain);
    }
    return status;
}

wits_agent agents_add(test_agents *agents, const char *name, const char *program) {
    wits_agent agent = {0};
    if (agents_try_add(agents, name, program, &agent) != WITS_OK) {
        fail_msg("%s could not be added:\n%s", name, agents->host.log);
    }
    return agent;
}

bool agents_tick(test_agents *agents) {
    const wits_tick_report *report = NULL;
    assert_ok(wits_crowd_tick(agents->crowd, agents->now, &report));
    agents->work += report->work;
    if (report->next_deadline >= agents->stop_at) {
        return false;
    }
    agents->now = WT_MAX(agents->now + (wits_time)report->work + 1, report->next_deadline);
    return agents->now < agents->stop_at;
}

const char *agents_run(test_agents *agents) {
    for (uint32_t ticks = 1; agents_tick(agents); ticks++) {
        if (ticks == agents->tick_limit) {
            fail_msg("the agents never came to rest:\n%s%s", agents->printed, agents->host.log);
        }
    }
    return agents->printed;
}

void agents_check(const char *program, agents_expectation expected, const char *file, int line) {
    test_agents agents;
    agents_open(&agents);
    agents.brain_def.dialect = expected.dialect;
    if (agents_try_add(&agents, "a", program, NULL) == WITS_OK) {
        agents_run(&agents);
    }
    agents_close(&agents);
    const char *log = agents.host.log;
    bool logged = expected.logged ? strstr(log, expected.logged) != NULL : log[0] == '\0';
    if (!logged || strcmp(agents.printed, expected.printed) != 0) {
        print_error("expected:\n%s%s\nprinted:\n%s%s\n", expected.printed,
                    expected.logged ? expected.logged : "", agents.printed, log);
        _fail(file, line);
    }
}
