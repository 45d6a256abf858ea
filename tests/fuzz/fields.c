// A mutator for inputs that are made of fields. It changes one, often to a value at some edge.
#include "base/memory.h"
#include "kept_inputs.h"
#include "mutator.h"

#define SEPARATORS "|=\n,;:\" "

enum {
    LONGEST_FIELD = 64
};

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
    size = fuzz_maybe_start_again(&dice, data, size, capacity);
    return size > 0 && wt_random_below(&dice, 2) ? mutate_field(&dice, data, size, capacity)
                                                 : LLVMFuzzerMutate(data, size, capacity);
}
