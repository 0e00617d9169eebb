// What the foreign function tests call.
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

// Scalars

#define SCALAR(name, T)                          \
  T next_##name(T value) { return value + 1; }   \
  double widen_##name(T value) { return value; } \
  double back_##name(T (*function)(T), T value) { return function(value); }

SCALAR(boolean, bool)
SCALAR(byte, int8_t)
SCALAR(char, uint16_t)
SCALAR(short, int16_t)
SCALAR(int, int32_t)
SCALAR(long, int64_t)
SCALAR(float, float)
SCALAR(double, double)

// These two are declared to Java with ints, so the upper halves are what C may leave there.
int64_t dirty_int(void) { return 0x1234567800000005; }
int32_t back_dirty_int(int32_t (*function)(int64_t)) { return function(dirty_int()); }

// More of each kind than there are registers.
#define FIVE(n) int8_t b##n, float f##n, int32_t i##n, double d##n, int64_t l##n
#define PASS(n) b##n, f##n, i##n, d##n, l##n
#define MANY FIVE(1), FIVE(2), FIVE(3), FIVE(4), FIVE(5)
#define PASS_MANY PASS(1), PASS(2), PASS(3), PASS(4), PASS(5)
#define FORMAT "%d %g %d %g %ld; "

int print_many(char* text, MANY) { return sprintf(text, FORMAT FORMAT FORMAT FORMAT FORMAT, PASS_MANY); }
float back_many(float (*function)(MANY), MANY) { return function(PASS_MANY); }

// Structs and unions

static void mix(void* into, const void* other, size_t size, int extra) {
  for (size_t at = 0; at < size; ++at) ((uint8_t*)into)[at] += 2 * ((const uint8_t*)other)[at] + extra;
}

// It leaves one register of each kind on x86-64, and on aarch64 three for integers.
#define CROWD \
  long a, long b, long c, long d, long e, double p, double q, double r, double s, double t, double u, double v
#define CROWD_SUM (a + 2 * b + 3 * c + 4 * d + 5 * e + p + 2 * q + 3 * r + 4 * s + 5 * t + 6 * u + 7 * v)

#define SHAPE(name, ...)                                                                                        \
  typedef __VA_ARGS__ name;                                                                                     \
  size_t size_##name(void) { return sizeof(name); }                                                             \
  name mix_##name(name one, name other) {                                                                       \
    mix(&one, &other, sizeof one, 0);                                                                           \
    return one;                                                                                                 \
  }                                                                                                             \
  name crowded_##name(CROWD, name one, name other, int last, float very_last) {                                 \
    mix(&one, &other, sizeof one, (int)(CROWD_SUM + 8 * last + 9 * very_last));                                 \
    return one;                                                                                                 \
  }                                                                                                             \
  name variadic_##name(int extra, ...) {                                                                        \
    va_list list;                                                                                               \
    va_start(list, extra);                                                                                      \
    name one = va_arg(list, name), other = va_arg(list, name);                                                  \
    mix(&one, &other, sizeof one, extra + (int)va_arg(list, double));                                           \
    va_end(list);                                                                                               \
    return one;                                                                                                 \
  }                                                                                                             \
  void back_##name(name (*function)(name, name), const name* one, const name* other, name* result) {            \
    *result = function(*one, *other);                                                                           \
  }                                                                                                             \
  void back_crowded_##name(name (*function)(CROWD, name, name, int, float), const name* one, const name* other, \
                           name* result) {                                                                      \
    *result = function(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, *one, *other, 13, 14);                            \
  }

// Each is named after its members, in the letters of a Java descriptor.
// clang-format off
SHAPE(B, struct { int8_t a; })
SHAPE(BBB, struct { int8_t a[3]; })
SHAPE(SSSSSSS, struct { int16_t a[7]; })
SHAPE(II, struct { int32_t a, b; })
SHAPE(IF, struct { int32_t a; float b; })
SHAPE(III, struct { int32_t a, b, c; })
SHAPE(JJ, struct { int64_t a, b; })
SHAPE(JD, struct { int64_t a; double b; })
SHAPE(DJ, struct { double a; int64_t b; })
SHAPE(BD, struct { int8_t a; double b; })
SHAPE(FFI, struct { float a, b; int32_t c; })
SHAPE(F, struct { float a; })
SHAPE(FF, struct { float a, b; })
SHAPE(FFF, struct { float a, b, c; })
SHAPE(FFFF, struct { float a[4]; })
SHAPE(FFFFF, struct { float a[5]; })
SHAPE(D, struct { double a; })
SHAPE(DD, struct { double a, b; })
SHAPE(DDD, struct { double a, b, c; })
SHAPE(DDDD, struct { double a[4]; })
SHAPE(JJJ, struct { int64_t a, b, c; })
SHAPE(JDJDJDJDJD, struct { struct { int64_t a; double b; } pairs[5]; })
SHAPE(union_IF, union { int32_t a; float b; })
SHAPE(union_FD, union { float a; double b; })
SHAPE(union_DJ, union { double a; int64_t b; })
// clang-format on

// Callbacks and errno

int call_back(int (*function)(int), int value) { return function(value); }

int call_back_from_large_frame(int (*function)(int), int value) {
  volatile int room[8192];
  room[0] = function(value);
  return room[0];
}

int fail_with(int error) {
  errno = error;
  return -1;
}

int fail_around(int error, void (*function)(void)) {
  function();
  return fail_with(error);
}

int (*function_pointer(void))(int32_t) { return next_int; }

static void* run_function(void* function) {
  ((int (*)(int))function)(1);
  return NULL;
}

void call_back_on_new_thread(void* function) {
  pthread_t thread;
  pthread_create(&thread, NULL, run_function, function);
  pthread_join(thread, NULL);
}

int call_back_with_memory(int (*function)(int), const int* memory) { return function(*memory); }

// Other threads would run in each pause, if they were let.
void fill_slowly(int32_t* values, int count) {
  for (int at = 0; at < count; ++at) {
    usleep(500);
    values[at] = at * at;
  }
}

int swap_thread_local(int value) {
  static _Thread_local int kept;
  const int earlier = kept;
  kept = value;
  return earlier;
}
