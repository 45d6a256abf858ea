// What must hold of every answer in the studio's protocol.
#ifndef FUZZ_ANSWERS_H
#define FUZZ_ANSWERS_H

#include "fuzz.h"
#include "toolkit/json.h"

static inline bool fuzz_has_text(const json_t *object, const char *key) {
    return json_string_length(json_object_get(object, key)) > 0;
}

static inline void fuzz_check_answer(const json_t *answer) {
    if (getenv("WITS_FUZZ_LOG")) {
        json_dumpf(answer, stderr, 0);
        fputc('\n', stderr);
    }
    const json_t *error = json_object_get(answer, "error");
    fuzz_require(json_object_get(answer, "id"));
    fuzz_require((error == NULL) != (json_object_get(answer, "result") == NULL));
    if (error) {
        fuzz_require(fuzz_has_text(error, "code") && fuzz_has_text(error, "message"));
        // These two are what a method gives when it fails and does not say why.
        const char *code = json_string_value(json_object_get(error, "code"));
        fuzz_require(strcmp(code, "out-of-memory") != 0 && strcmp(code, "failed") != 0);
    }
    const json_t *findings = json_object_get(answer, "diagnostics");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        fuzz_require(fuzz_has_text(json_array_get(findings, i), "message"));
    }
}

#endif
