// Methods that list the folder's files, and open and save recordings.
#include "base/file_draft.h"
#include "base/runtime.h"
#include "base/source.h"
#include "base/text.h"
#include "replay/chunks.h"
#include "server/topics.h"
#include "toolkit/system.h"

static const char *kind_of(const char *path) {
    static const char *const kinds[][2] = {
        {".map", "map"}, {".replay", "replay"}, {".trace", "trace"}};
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        if (wt_path_has_extension(path, kinds[i][0])) {
            return kinds[i][1];
        }
    }
    return wits_engine_for_path(path) ? "brain" : "other";
}

// The keys of `folders` are a set.
static void add_parent(json_t *folders, const char *path) {
    size_t length = wt_path_folder_length(path);
    json_t *parent = length ? wt_json_text_part(path, length - 1) : json_string(".");
    json_object_set_new(folders, json_string_value(parent), parent);
}

// Takes over `object`.
static json_t *values_of(json_t *object) {
    json_t *values = object ? json_array() : NULL;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        values = wt_json_append(values, json_incref(json_object_iter_value(each)));
    }
    json_decref(object);
    return values;
}

static json_t *list_files(wt_call *call) {
    wt_listing listing;
    wits_status status = wt_folder_list(call->folder, &call->runtime->allocator, &listing);
    json_t *files = status == WITS_OK ? json_array() : NULL;
    json_t *teams = json_object();
    json_t *maps = json_object();
    for (uint32_t i = 0; files && i < listing.paths.count; i++) {
        const char *path = listing.paths.items[i];
        const char *engine = wits_engine_for_path(path);
        files = wt_json_append(files, json_pack("{so ss ss?}", "path", wt_json_text(path), "kind",
                                                kind_of(path), "engine", engine));
        if (engine) {
            add_parent(teams, path);
        } else if (wt_contains_any_case(wt_path_name(path), "_cost.txt")) {
            add_parent(maps, path);
        }
    }
    json_t *result = json_pack("{so so so sb}", "files", files, "teams", values_of(teams), "maps",
                               values_of(maps), "more", listing.more);
    wt_listing_free(&listing);
    return result;
}

// Opening a pipe would stall the server.
static bool read_plain_path(wt_call *call, const char **path) {
    if (wt_param_path(call, "path", path) && wt_system_path_kind(*path) == WT_PATH_OTHER) {
        wt_call_fail(call, "not-a-file", "%s is not an ordinary file", *path);
    }
    return !call->error;
}

static json_t *open_recording(wt_call *call) {
    const char *path = NULL;
    if (!read_plain_path(call, &path)) {
        return NULL;
    }
    wt_subject *subject = NULL;
    wits_status status = wt_subject_open_file(call->runtime, call->folder, path, &subject);
    if (status != WITS_OK) {
        return wt_call_fail_status(call, status);
    }
    wt_studio_show(call->studio, subject);
    return wt_call_method(call, "state", json_object());
}

static bool may_save_to(wt_call *call, const char *path, bool replace) {
    if (!call->subject->save) {
        wt_call_fail(call, "saved-already", "this is in the file %s already", call->subject->path);
    } else if (!wt_may_replace(path, WT_REPLAY_SIGNATURE)) {
        wt_call_fail(call, "not-a-replay",
                     "%s is not a recording, so it is not replaced; choose another name", path);
    } else if (!replace && wt_system_path_kind(path) != WT_PATH_ABSENT) {
        wt_call_fail(call, "file-exists", "%s exists already", path);
    }
    return !call->error;
}

static json_t *save_recording(wt_call *call) {
    const char *path = NULL;
    bool replace = false;
    if (!read_plain_path(call, &path) || !wt_param_flag(call, "replace", WT_OPTIONAL, &replace) ||
        !may_save_to(call, path, replace)) {
        return NULL;
    }
    wt_buffer bytes = wt_buffer_make(&call->runtime->allocator);
    wits_file_hook files = call->runtime->files;
    wits_status status = call->subject->save(call->subject, wt_buffer_sink(&bytes));
    status = status == WITS_OK ? files.write(files.context, path, bytes.bytes, bytes.size) : status;
    json_t *result = status == WITS_OK
                         ? json_pack("{ss sI}", "path", path, "bytes", (json_int_t)bytes.size)
                         : wt_call_fail_status(call, status);
    wt_buffer_free(&bytes);
    return result;
}

static const wt_method methods[] = {
    {"files", list_files, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"open", open_recording, WT_NEEDS_ARENA, WT_KEPT_NEVER},
    {"save", save_recording, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
};

const wt_topic wt_files_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
