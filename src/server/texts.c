// Methods that read and write the text of files. A version is a hash of a file's bytes, by which a
// save can tell that someone else has saved first.
#include <wits/edit.h>

#include "base/hash.h"
#include "base/source.h"
#include "server/topics.h"

static json_t *version_of(const void *bytes, size_t size) {
    return wt_json_hash(wt_hash_bytes(0, bytes, size));
}

static json_t *read_text(wt_call *call) {
    const char *path = NULL;
    if (!wt_param_path(call, "path", &path)) {
        return NULL;
    }
    wt_region region = wt_region_make(&call->runtime->allocator);
    wt_source source;
    wits_status status = wt_source_read(&source, &region, &call->runtime->files, path, call->log);
    json_t *result = status == WITS_OK
                         ? json_pack("{ss so so}", "path", path, "text",
                                     wt_json_text_part(source.text, source.length), "version",
                                     version_of(source.original, source.original_size))
                         : wt_call_fail_status(call, status);
    wt_region_free(&region);
    return result;
}

static json_t *list_versions(wt_call *call) {
    const json_t *paths = json_object_get(call->params, "paths");
    if (!json_is_array(paths)) {
        return wt_call_fail(call, "bad-param", "the parameter 'paths' must be a list of paths");
    }
    json_t *versions = json_array();
    wt_buffer bytes = wt_buffer_make(&call->runtime->allocator);
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        wt_buffer_clear(&bytes);
        bool found = path && wt_read_file(&call->runtime->files, path, &bytes) == WITS_OK;
        versions =
            wt_json_append(versions, found ? version_of(bytes.bytes, bytes.size) : json_null());
    }
    wt_buffer_free(&bytes);
    return versions;
}

static json_t *create_file(wt_call *call, const char *path, const char *text) {
    wits_status status = wt_folder_create_file(call->folder, path, text, strlen(text));
    return status == WITS_OK ? json_pack("{so}", "version", version_of(text, strlen(text)))
                             : wt_call_fail_status(call, status);
}

// What is left passes for UTF-8 and has its line ends, and retyping puts the characters back.
// Zero bytes are the mark of UTF-16, which holds any text as it is.
static bool forget_encoding(wt_buffer *old) {
    if (old->size == 0 || memchr(old->bytes, 0, old->size)) {
        return false;
    }
    for (size_t i = 0; i < old->size; i++) {
        if ((unsigned char)old->bytes[i] > 0x7F) {
            old->bytes[i] = '?';
        }
    }
    return true;
}

// Retyping keeps the old bytes' encoding, and the end of each line.
static json_t *retype_file(wt_call *call, const char *path, wt_buffer *old, const char *text,
                           bool as_utf8) {
    bool is_recoded = as_utf8 && forget_encoding(old);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.text = wt_buffer_text(old);
    def.text_size = old->size;
    def.log = call->log;
    wits_edit edit = wits_edit_defaults();
    edit.operation = "retype";
    edit.text = text;
    wits_change *change = NULL;
    wits_file_hook files = call->runtime->files;
    wits_status status = wits_change_create(call->runtime, &def, &edit, &change);
    if (status == WITS_OK && (change->count || is_recoded)) {
        status = files.write(files.context, path, change->bytes, change->size);
    }
    json_t *result = status == WITS_OK
                         ? json_pack("{so}", "version", version_of(change->bytes, change->size))
                         : wt_call_fail_status(call, status);
    wits_change_destroy(change);
    return result;
}

static bool has_version(const wt_buffer *bytes, const char *expected) {
    json_t *version = version_of(bytes->bytes, bytes->size);
    bool same = version && strcmp(json_string_value(version), expected) == 0;
    json_decref(version);
    return same;
}

static json_t *write_text(wt_call *call) {
    const char *path = NULL;
    const char *text = NULL;
    const char *version = NULL;
    bool as_utf8 = false;
    if (!wt_param_path(call, "path", &path) || !wt_param_text(call, "text", WT_REQUIRED, &text) ||
        !wt_param_text(call, "version", WT_OPTIONAL, &version) ||
        !wt_param_flag(call, "utf8", WT_OPTIONAL, &as_utf8)) {
        return NULL;
    }
    if (!version) {
        return create_file(call, path, text);
    }
    wt_buffer old = wt_buffer_make(&call->runtime->allocator);
    wits_status status = wt_read_file(&call->runtime->files, path, &old);
    json_t *result =
        status == WITS_OK && has_version(&old, version)
            ? retype_file(call, path, &old, text, as_utf8)
            : wt_call_fail(call, "changed-on-disk",
                           "%s has changed on the disk since it was read, so it was not saved",
                           path);
    wt_buffer_free(&old);
    return result;
}

static json_t *read_asset(wt_call *call) {
    const char *path = NULL;
    if (!wt_param_text(call, "path", WT_REQUIRED, &path)) {
        return NULL;
    }
    const wits_file *asset = wits_asset_find(path);
    return asset ? json_pack("{so}", "text", wt_json_text_part(asset->bytes, asset->size))
                 : wt_call_fail(call, "no-such-asset", "no built-in file is called %s", path);
}

static const wt_method methods[] = {
    {"read", read_text, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"versions", list_versions, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"write", write_text, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"asset", read_asset, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_texts_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
