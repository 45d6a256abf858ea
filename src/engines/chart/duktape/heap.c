// A Duktape heap, with its caps on memory and work.
#include "engines/chart/duktape/inside.h"

enum {
    HEADER = 16, // Holds a block's size, which the host's allocator wants back.
    RESERVE = 512 * 1024,
    INSTRUCTIONS_BETWEEN_CHECKS = 256 * 1024
};

wt_chart_visit *wt_chart_visit_of(duk_context *context) {
    duk_memory_functions functions;
    duk_get_memory_functions(context, &functions);
    return ((wt_chart_sandbox *)functions.udata)->visit;
}

// A built-in function may walk all that the script holds, so a call costs more in a fuller heap.
static bool is_out_of_work(void *context, wt_duktape_toll toll) {
    wt_chart_sandbox *sandbox = context;
    wt_chart_visit *visit = sandbox->visit;
    if (!visit || !visit->run) {
        return false;
    }
    if (toll == WT_DUKTAPE_CALL) {
        visit->work += 1 + sandbox->allowance.used / 16384;
    } else {
        visit->work += visit->has_begun ? INSTRUCTIONS_BETWEEN_CHECKS : 0;
        visit->has_begun = true; // Duktape also asks before the first instruction.
    }
    return visit->work > WT_CHART_MOST_WORK || visit->run->turn->halt;
}

static double now(void *context) {
    const wt_chart_visit *visit = ((wt_chart_sandbox *)context)->visit;
    return visit && visit->run ? (double)wt_now(visit->run->activation) / 1000 : 0;
}

// Looking at a chart's data must not move its stream on.
static double draw(void *context) {
    const wt_chart_visit *visit = ((wt_chart_sandbox *)context)->visit;
    return visit && visit->run && visit->run->tick
               ? wt_random_unit(&wt_mind_of(visit->run->turn->member)->random)
               : 0;
}

static bool is_in_reserve(const wt_chart_sandbox *sandbox, const char *block) {
    return sandbox->reserve && (uintptr_t)block - (uintptr_t)sandbox->reserve < RESERVE;
}

// Duktape crashes if it is refused memory while it makes its built-in objects. So after a refusal
// it finishes in a reserve, and the heap is then given up.
static char *move_block(wt_chart_sandbox *sandbox, char *block, size_t old_size, size_t new_size) {
    wits_allocator allocator = wt_chart_allowance_allocator(&sandbox->allowance);
    bool is_reserved = is_in_reserve(sandbox, block);
    char *moved =
        is_reserved ? NULL : allocator.resize(allocator.context, block, old_size, new_size);
    if (moved || !new_size || !sandbox->reserve || new_size > RESERVE - sandbox->reserve_used) {
        return moved;
    }
    moved = sandbox->reserve + sandbox->reserve_used;
    sandbox->reserve_used += (new_size + HEADER - 1) / HEADER * HEADER;
    if (block) {
        memcpy(moved, block, WT_MIN(old_size, new_size));
        wt_free(&allocator, is_reserved ? NULL : block, old_size);
    }
    return moved;
}

// Allocating is work too, which is what ends a built-in function that would go on for minutes.
static void *resize(void *context, void *block, duk_size_t size) {
    wt_chart_sandbox *sandbox = context;
    wt_chart_visit *visit = sandbox->visit;
    char *start = block ? (char *)block - HEADER : NULL;
    size_t old_size = 0;
    if (start) {
        memcpy(&old_size, start, sizeof old_size);
    }
    if (size && visit && visit->run) {
        visit->work += 24 + WT_MIN(size, (size_t)1 << 24) / 256;
        if (visit->work > (uint64_t)WT_CHART_MOST_WORK + WT_CHART_MOST_WORK / 4) {
            return NULL;
        }
    }
    if ((!size && !start) || size > SIZE_MAX - HEADER) {
        return NULL;
    }
    size_t new_size = size ? size + HEADER : 0;
    start = move_block(sandbox, start, old_size, new_size);
    if (!start && size && visit && visit->run) {
        // Duktape answers each refusal by collecting the whole heap, and asks ten times more.
        visit->work += WT_MIN(sandbox->allowance.used / 128, WT_CHART_MOST_WORK / 100);
    }
    if (!start || !size) {
        return NULL;
    }
    memcpy(start, &new_size, sizeof new_size);
    return start + HEADER;
}

static void *allocate(void *context, duk_size_t size) {
    return resize(context, NULL, size);
}

static void release(void *context, void *block) {
    resize(context, block, 0);
}

wt_chart_sandbox *wt_chart_create_sandbox(const wits_allocator *host, wt_heap *heap,
                                          wits_status *refusal) {
    wt_chart_sandbox *sandbox = wt_alloc(host, sizeof *sandbox);
    *refusal = WITS_ERROR_MEMORY;
    if (!sandbox) {
        return NULL;
    }
    *sandbox = (wt_chart_sandbox){.hooks = {is_out_of_work, now, draw},
                                  .allowance = {.host = host, .heap = heap}};
    char *reserve = sandbox->reserve = wt_alloc(host, RESERVE);
    sandbox->context = reserve ? duk_create_heap(allocate, resize, release, sandbox, NULL) : NULL;
    if (sandbox->context && sandbox->allowance.refusal == WITS_OK) {
        sandbox->reserve = NULL;
    } else {
        *refusal = sandbox->allowance.refusal == WITS_ERROR_LIMIT ? WITS_ERROR_LIMIT : *refusal;
        wt_chart_destroy_sandbox(sandbox);
        sandbox = NULL;
    }
    wt_free(host, reserve, RESERVE);
    return sandbox;
}

void wt_chart_destroy_sandbox(wt_chart_sandbox *sandbox) {
    if (sandbox) {
        duk_destroy_heap(sandbox->context);
        wt_free(sandbox->allowance.host, sandbox, sizeof *sandbox);
    }
}
