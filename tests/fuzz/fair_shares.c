#include "fair_shares.h"

#include <glob.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "fuzz.h"
#include "mutator.h"

#define SEPARATORS "|=\n,;:\" "

enum {
    MOST_KEPT = 64,
    LONGEST = 2048,
    LONGEST_FIELD = 64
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

static size_t mutate_field(wt_random *dice, uint8_t *data, size_t size, size_t capacity) {
    static const char *const edges[] = {"",   "0",  "1",     "-1",         "64",   "4294967294",
                                        "[]", "{}", "1e308", "2147483648", "null", "\xC2\xA0"};
    size_t begin = wt_random_below(dice, (uint32_t)size);
    size_t end = begin;
    while (begin > 0 && !strchr(SEPARATORS, data[begin - 1])) {
        begin--;
    }
    while (end < size && !strchr(SEPARATORS, data[end])) {
        end++;
    }
    uint8_t field[LONGEST_FIELD];
    size_t length = WT_MIN(end - begin, sizeof field);
    if (length == 0 || wt_random_below(dice, 3) == 0) {
        const char *edge = edges[wt_random_below(dice, WT_COUNT(edges))];
        length = strlen(edge);
        memcpy(field, edge, length + 1);
    } else {
        memcpy(field, data + begin, length);
        length = LLVMFuzzerMutate(field, length, sizeof field);
    }
    if (size - (end - begin) + length > capacity) {
        return size;
    }
    memmove(data + begin + length, data + end, size - end);
    memcpy(data + begin, field, length);
    return size - (end - begin) + length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    wt_random dice = wt_random_make(seed, 0);
    if (kept_count == 0) {
        read_kept();
    }
    // LibFuzzer mutates each result a few times more, so one in five comes to about half.
    if (wt_random_below(&dice, 5) == 0) {
        uint32_t choice = wt_random_below(&dice, kept_count);
        memcpy(data, kept[choice].bytes, size = WT_MIN(kept[choice].size, capacity));
    }
    return size > 0 && wt_random_below(&dice, 2) ? mutate_field(&dice, data, size, capacity)
                                                 : LLVMFuzzerMutate(data, size, capacity);
}
