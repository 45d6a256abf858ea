// guard.scxml as Qt SCXML's compiler turns it into C++.
#ifndef BENCH_CHART_QT_H
#define BENCH_CHART_QT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qt_guard qt_guard;

qt_guard *qt_guard_create(const char *const *events, size_t count);
// Submits the events, and lets the machine take them after each `batch`.
void qt_guard_play(qt_guard *guard, size_t batch);
double qt_guard_number(const qt_guard *guard, const char *name);
void qt_guard_destroy(qt_guard *guard);

#ifdef __cplusplus
}
#endif

#endif
