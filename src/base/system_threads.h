// The least that the pool needs from each system's threads.
#ifndef WT_SYSTEM_THREADS_H
#define WT_SYSTEM_THREADS_H

#include <stdbool.h>
#include <stddef.h>

#if defined(WITS_NO_THREADS)

typedef int wt_thread;
typedef int wt_monitor;
#define WT_THREAD_MAIN(name, argument) static inline int name(void *argument)
#define WT_THREAD_START(thread, main, argument) ((void)(thread), (void)(main), false)
#define WT_THREAD_JOIN(thread) ((void)(thread))
#define WT_MONITOR_INIT(monitor) ((void)(monitor), true)
#define WT_MONITOR_FREE(monitor) ((void)(monitor))
#define WT_LOCK(monitor) ((void)(monitor))
#define WT_UNLOCK(monitor) ((void)(monitor))
#define WT_WAIT(monitor) ((void)(monitor))
#define WT_WAKE_ALL(monitor) ((void)(monitor))

#elif defined(_WIN32)

#include "base/windows_api.h"

typedef HANDLE wt_thread;
typedef struct wt_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} wt_monitor;
#define WT_THREAD_MAIN(name, argument) static DWORD WINAPI name(void *argument)
#define WT_THREAD_START(thread, main, argument)                                                    \
    ((*(thread) = CreateThread(NULL, 0, main, argument, 0, NULL)) != NULL)
#define WT_THREAD_JOIN(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define WT_MONITOR_INIT(monitor)                                                                   \
    (InitializeSRWLock(&(monitor)->lock), InitializeConditionVariable(&(monitor)->changed), true)
#define WT_MONITOR_FREE(monitor) ((void)(monitor))
#define WT_LOCK(monitor) AcquireSRWLockExclusive(&(monitor)->lock)
#define WT_UNLOCK(monitor) ReleaseSRWLockExclusive(&(monitor)->lock)
#define WT_WAIT(monitor)                                                                           \
    SleepConditionVariableSRW(&(monitor)->changed, &(monitor)->lock, INFINITE, 0)
#define WT_WAKE_ALL(monitor) WakeAllConditionVariable(&(monitor)->changed)

#else

#include <pthread.h>

typedef pthread_t wt_thread;
typedef struct wt_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} wt_monitor;
#define WT_THREAD_MAIN(name, argument) static void *name(void *(argument))
#define WT_THREAD_START(thread, main, argument) (pthread_create(thread, NULL, main, argument) == 0)
#define WT_THREAD_JOIN(thread) pthread_join(thread, NULL)
#define WT_MONITOR_INIT(monitor)                                                                   \
    (pthread_mutex_init(&(monitor)->lock, NULL) == 0 &&                                            \
     pthread_cond_init(&(monitor)->changed, NULL) == 0)
#define WT_MONITOR_FREE(monitor)                                                                   \
    (pthread_cond_destroy(&(monitor)->changed), pthread_mutex_destroy(&(monitor)->lock))
#define WT_LOCK(monitor) pthread_mutex_lock(&(monitor)->lock)
#define WT_UNLOCK(monitor) pthread_mutex_unlock(&(monitor)->lock)
#define WT_WAIT(monitor) pthread_cond_wait(&(monitor)->changed, &(monitor)->lock)
#define WT_WAKE_ALL(monitor) pthread_cond_broadcast(&(monitor)->changed)

#endif
#endif
