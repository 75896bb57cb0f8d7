// A minimal job system: each call starts threads, which take jobs until none is left. A game would
// keep its threads.
#ifndef TESTS_WORKERS_H
#define TESTS_WORKERS_H

#include <actionctl/stage.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_WORKERS = 8 };

typedef struct workers {
    int count; ///< The calling thread is one of them.
    long calls;
    actl_job_fn *job;
    void *context;
    uint32_t job_count;
    atomic_uint next;
} workers;

static inline void *work(void *user) {
    workers *team = user;
    for (uint32_t index; (index = atomic_fetch_add_explicit(&team->next, 1, memory_order_relaxed)) <
                         team->job_count;) {
        team->job(team->context, index);
    }
    return NULL;
}

/// An actl_run_jobs_fn, whose `user` is a `workers`.
static inline void run_on_workers(actl_job_fn *job, void *context, uint32_t count, void *user) {
    workers *team = user;
    team->calls++;
    team->job = job;
    team->context = context;
    team->job_count = count;
    atomic_store(&team->next, 0);
    pthread_t threads[MAX_WORKERS];
    for (int i = 1; i < team->count; i++) {
        if (pthread_create(&threads[i], NULL, work, team) != 0) {
            abort();
        }
    }
    (void)work(team);
    for (int i = 1; i < team->count; i++) {
        (void)pthread_join(threads[i], NULL);
    }
}

#endif
