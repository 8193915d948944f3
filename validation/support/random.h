/* A counter-based generator: a value depends on its key and its counter alone. Case lines and
 * samples that users have stored depend on these very bits. */
#ifndef VALIDATION_RANDOM_H
#define VALIDATION_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* The SplitMix64 output at position `counter` of the stream that starts from `key`. */
static inline uint64_t random_at(uint64_t key, uint64_t counter)
{
    uint64_t z = key + (counter + 1) * UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* Folds bytes into a key. Not for secrets. */
static inline uint64_t random_fold(uint64_t key, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        key = (key ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return random_at(key, count);
}

#endif
