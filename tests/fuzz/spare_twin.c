#include "spare_twin.h"

#include "fuzz.h"
#include "toolkit/spare_json/jansson.h"

char *fuzz_spare_rewrite(const char *text, size_t size) {
    json_error_t error;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &error);
    fuzz_require(json || (json_error_code(&error) == json_error_invalid_syntax && error.text[0] &&
                          error.position >= 0 && (size_t)error.position <= size));
    char *written = json ? json_dumps(json, JSON_COMPACT) : NULL;
    json_decref(json);
    return written;
}
