// Stands in for libFuzzer: gives a target each file that the command line names.
#include "fuzz.h"

static void run_file(const char *path) {
    FILE *file = fopen(path, "rb");
    fuzz_require(file && fseek(file, 0, SEEK_END) == 0);
    long length = ftell(file);
    fuzz_require(length >= 0 && fseek(file, 0, SEEK_SET) == 0);
    // No byte to spare, so that a sanitizer sees a read past the end.
    size_t size = (size_t)length;
    uint8_t *data = malloc(size ? size : 1);
    fuzz_require(data && fread(data, 1, size, file) == size);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int count, char **arguments) {
    if (count < 2) {
        fprintf(stderr, "There are no inputs to run. Usage: %s FILE...\n", arguments[0]);
        return 2;
    }
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "%s\n", arguments[i]);
        run_file(arguments[i]);
    }
    return 0;
}
