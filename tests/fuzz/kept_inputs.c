#include "kept_inputs.h"

#include <glob.h>

#include "base/memory.h"
#include "fuzz.h"

enum {
    MOST_KEPT = 64,
    LONGEST = 8192
};

static struct {
    uint8_t bytes[LONGEST];
    size_t size;
} kept[MOST_KEPT];
static uint32_t kept_count;

static void read_kept(void) {
    glob_t found;
    fuzz_require(glob(fuzz_kept_inputs, 0, NULL, &found) == 0);
    for (; kept_count < WT_MIN(found.gl_pathc, MOST_KEPT); kept_count++) {
        FILE *file = fopen(found.gl_pathv[kept_count], "rb");
        fuzz_require(file);
        kept[kept_count].size = fread(kept[kept_count].bytes, 1, LONGEST, file);
        fclose(file);
    }
    globfree(&found);
}

size_t fuzz_maybe_start_again(wt_random *dice, uint8_t *data, size_t size, size_t capacity) {
    if (kept_count == 0) {
        read_kept();
    }
    // LibFuzzer mutates each result a few times more, so one in five comes to about half.
    if (wt_random_below(dice, 5) == 0) {
        uint32_t choice = wt_random_below(dice, kept_count);
        memcpy(data, kept[choice].bytes, size = WT_MIN(kept[choice].size, capacity));
    }
    return size;
}
