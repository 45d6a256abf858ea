// Here <jansson.h> is the spare one.
#include "test_json.c" // NOLINT(bugprone-suspicious-include)
