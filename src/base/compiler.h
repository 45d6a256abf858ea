// What C11 leaves to each compiler.
#ifndef WT_COMPILER_H
#define WT_COMPILER_H

#include <stdint.h>

#define WT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WT_MAX(a, b) ((a) > (b) ? (a) : (b))

#if defined(__GNUC__)

#define WT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define WT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#if defined(__OPTIMIZE_SIZE__)
#define WT_INLINE static inline
#else
#define WT_INLINE static inline __attribute__((always_inline))
#endif
#define WT_NOINLINE __attribute__((noinline))
#define WT_COLD __attribute__((cold, noinline))
#define WT_PREFETCH(address) __builtin_prefetch(address)
#if defined(__MINGW32__) && !defined(__clang__)
// There "printf" means Microsoft's old one, though C11 code gets MinGW's own.
#define WT_PRINTF(format_at, args_at) __attribute__((format(gnu_printf, format_at, args_at)))
#else
#define WT_PRINTF(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
#endif

// Neither takes 0.
static inline uint32_t wt_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t wt_highest_bit(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}

// Returns the new value.
static inline int32_t wt_atomic_add(int32_t *counter, int32_t amount) {
    return __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL);
}

#else

#include <intrin.h>

#define WT_LIKELY(condition) (condition)
#define WT_UNLIKELY(condition) (condition)
#define WT_INLINE static __forceinline
#define WT_NOINLINE __declspec(noinline)
#define WT_COLD __declspec(noinline)
#define WT_PREFETCH(address) ((void)(address))
#define WT_PRINTF(format_at, args_at)

static inline uint32_t wt_lowest_bit(uint64_t bits) {
    unsigned long index;
    // 32-bit targets have no scan of 64 bits.
    if (_BitScanForward(&index, (unsigned long)bits)) {
        return index;
    }
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return index + 32;
}

static inline uint32_t wt_highest_bit(uint64_t bits) {
    unsigned long index;
    if (_BitScanReverse(&index, (unsigned long)(bits >> 32))) {
        return index + 32;
    }
    _BitScanReverse(&index, (unsigned long)bits);
    return index;
}

static inline int32_t wt_atomic_add(int32_t *counter, int32_t amount) {
    return _InterlockedExchangeAdd((volatile long *)counter, amount) + amount;
}

#endif
#endif
