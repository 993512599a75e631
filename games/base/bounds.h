/* The smaller and the larger of two numbers, and a number held within a range. Each argument is evaluated
   once, in the type of their sum. For C only, so no header that plugins see may include this one. */
#ifndef KUMITE_BOUNDS_H
#define KUMITE_BOUNDS_H

#define BOUNDS_DEFINE(name, Type)                     \
    static inline Type least_##name(Type a, Type b) { \
        return a < b ? a : b;                         \
    }                                                 \
    static inline Type most_##name(Type a, Type b) {  \
        return a > b ? a : b;                         \
    }

BOUNDS_DEFINE(int, int)
BOUNDS_DEFINE(unsigned, unsigned)
BOUNDS_DEFINE(long, long)
BOUNDS_DEFINE(unsigned_long, unsigned long)
BOUNDS_DEFINE(long_long, long long)
BOUNDS_DEFINE(unsigned_long_long, unsigned long long)
BOUNDS_DEFINE(float, float)
BOUNDS_DEFINE(double, double)

// clang-format off
#define BOUNDS_CALL(function, a, b) _Generic((a) + (b),                                   \
    int: function##_int,                unsigned: function##_unsigned,                    \
    long: function##_long,              unsigned long: function##_unsigned_long,          \
    long long: function##_long_long,    unsigned long long: function##_unsigned_long_long, \
    float: function##_float,            double: function##_double)(a, b)
// clang-format on

#define least(a, b) BOUNDS_CALL(least, a, b)
#define most(a, b) BOUNDS_CALL(most, a, b)
#define clamp(value, low, high) least(most(value, low), high)

#endif
