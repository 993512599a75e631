/* What kumite asks of the compiler beyond standard C. */
#ifndef KUMITE_COMPILER_H
#define KUMITE_COMPILER_H

/* Marks a hot function: GCC emits a baseline and an AVX2 version, and the loader picks one. Everything that
   it calls in its own file is inlined into it, and so gets both versions too. Both give the same bits.

   The two versions pass a 32-byte vector in different ways, so hand one to another file by pointer only. For
   the same reason a build that inlines nothing, such as -O0, has the baseline alone. So has one with the
   thread sanitizer, which cannot run the loader's resolver, and `make BASELINE=1`. */
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__NO_INLINE__) && !defined(__SANITIZE_THREAD__) && !defined(KUMITE_BASELINE)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define VECTORISED
#endif

/* Declares a plugin's entry point, so that it can be found even in C++ or under -fvisibility=hidden. */
#ifdef __cplusplus
#define EXPORTED extern "C" __attribute__((visibility("default")))
#else
#define EXPORTED extern __attribute__((visibility("default")))
#endif

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
