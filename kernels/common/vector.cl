/* Code that reads the same at every vector width, 1 included. The variant defines:
 *
 *   WIDTH    elements in a vector
 *   UNROLL   vectors that a work-item loads before it uses the first
 *   GROUP    work-items in a group
 *   ALIGNED  1 for a GPU: a vector is only fast through an aligned pointer, and its elements are
 *            computed one by one
 *   GATHERED elements of a vector that is loaded one by one
 *   AHEAD    bytes between a load and its prefetch
 *   STREAMS  defined where the output is too large to stay in a CPU's cache
 *   TAILS    0 leaves out all that goes element by element, to show that a layout needs none of it
 *   SM       an NVIDIA GPU's compute capability, as 90 for 9.0; else 0
 *
 * Where a kernel goes around a driver's fault, NO_WORKAROUNDS selects the direct spelling, and
 * datasets/drivers.yaml has a case that shows the fault with it. */
#ifndef KERNELS_VECTOR_CL
#define KERNELS_VECTOR_CL

/* Without AVX-512, clang warns of each wide vector that is passed to a function, and PoCL prints the
 * count on the program's stderr. */
#if defined(__clang__) && defined(__x86_64__)
#pragma clang diagnostic ignored "-Wpsabi"
#endif

#define GLUE_(a, b) a##b
#define GLUE(a, b) GLUE_(a, b)

/* Inline PTX needs NVIDIA's own compiler too. */
#ifdef __NV_CL_C_VERSION
#define NVIDIA SM
#else
#define NVIDIA 0
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
/* A GPU can index no registers, so every loop over a private array is unrolled. */
#define FOR_EACH(i, count) UNROLLED for (int i = 0; i < (count); i++)

#if WIDTH == 1
#define VECTOR(type) type
#define FIRST(values) (values)
#define MASK(condition) (-(condition)) /* a scalar's true is 1, and a vector's is all ones */
#else
#define VECTOR(type) GLUE(type, WIDTH)
#define FIRST(values) (values).s0
#define MASK(condition) (condition)
#endif

#define CONVERT(type, value) GLUE(convert_, VECTOR(type))(value)
#define AS(type, value) GLUE(as_, VECTOR(type))(value)

typedef VECTOR(float) floats;
typedef VECTOR(int) ints;
typedef VECTOR(uint) uints;

/* A vector whose elements can be indexed. */
#define ELEMENTS(type) \
    union { \
        VECTOR(type) all; \
        type at[WIDTH]; \
    }

/* These keep `b`, which must be a number, if `a` is NaN. Each form is one instruction where it is
 * used, and several on the other kind of device. */
#if ALIGNED
#define LESSER(a, b) fmin(a, b)
#define GREATER(a, b) fmax(a, b)
#else
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#endif

/* Adding this to a float below 2^22 rounds it to the nearest even integer, and leaves that integer
 * in the low bits. It is twice as fast as convert_int_rte on PoCL. */
#define ROUNDER 0x1.8p23f

INLINE ints round_to_even(floats x)
{
    return AS(int, x + ROUNDER) - as_int(ROUNDER);
}

/* The same trick backwards, as a GPU converts slowly. Exact for whole numbers below 2^22. */
INLINE floats difference(ints x, floats y)
{
    return AS(float, x + as_int(ROUNDER)) - (ROUNDER + y);
}

#endif
