#include "desk.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

wt_studio *studio;
static json_t *answer;
static char *spelling;

int open_desk(void **state) {
    return enter_folder(state) || mkdir("inside", 0777) || mkdir("outside", 0777) ||
           chdir("inside") ||
           wt_studio_create(WT_STUDIO_ARENA, ".", wits_log_to_stream(stderr), &studio) != WITS_OK;
}

int close_desk(void **state) {
    json_decref(answer);
    wt_json_free_text(spelling);
    answer = NULL;
    spelling = NULL;
    wt_studio_destroy(studio);
    studio = NULL;
    return chdir("..") || leave_folder(state);
}

WT_PRINTF(2, 0) static void request(const char *method, const char *format, va_list args) {
    char params[4096];
    char text[4200];
    vsnprintf(params, sizeof params, format, args);
    snprintf(text, sizeof text, "{'id': 7, 'method': '%s', 'params': %s}", method, params);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    json_decref(answer);
    answer = wt_studio_answer(studio, text, strlen(text));
    assert_int_equal(number_at(answer, "id"), 7);
}

json_t *ask(const char *method, const char *params, ...) {
    va_list args;
    va_start(args, params);
    request(method, params, args);
    va_end(args);
    if (!at(answer, "result")) {
        fail_msg("%s %s gave %s", method, params, spelt(answer));
    }
    return at(answer, "result");
}

json_t *expect_refusal(const char *code, const char *method, const char *params, ...) {
    va_list args;
    va_start(args, params);
    request(method, params, args);
    va_end(args);
    if (!at(answer, "error") || strcmp(text_at(answer, "error.code"), code) != 0) {
        fail_msg("%s %s gave %s, not %s", method, params, spelt(answer), code);
    }
    return answer;
}

json_t *at(json_t *json, const char *path) {
    while (json && *path) {
        size_t length = strcspn(path, ".");
        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, length);
        path += length + (path[length] == '.');
    }
    return json;
}

json_int_t number_at(json_t *json, const char *path) {
    if (!json_is_integer(at(json, path))) {
        fail_msg("there is no whole number at %s in %s", path, spelt(json));
    }
    return json_integer_value(at(json, path));
}

const char *text_at(json_t *json, const char *path) {
    if (!json_is_string(at(json, path))) {
        fail_msg("there is no string at %s in %s", path, spelt(json));
    }
    return json_string_value(at(json, path));
}

const char *spelt(const json_t *json) {
    wt_json_free_text(spelling);
    spelling = json_dumps(json, WT_JSON_FOR_PAGES);
    return spelling ? spelling : "nothing";
}
