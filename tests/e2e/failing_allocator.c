// Preloaded into the launcher, this makes allocations of native memory fail, from the moment that the VM's thread makes
// its first. They are malloc, calloc, realloc and mmap. The library whose call fails is named on standard error.
//
//   FAIL_AT=N       the Nth fails
//   FAIL_CALLER=N   the first that comes from the Nth place in the code fails
//   FAIL_COUNT=N    so many fail in a row, and not just one
//   FAIL_TOTALS=F   at exit, the numbers of allocations and of places go to this file
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void* __libc_malloc(size_t bytes);
void* __libc_calloc(size_t count, size_t bytes);
void* __libc_realloc(void* block, size_t bytes);

#define EXPORT __attribute__((visibility("default")))

enum { kMostCallers = 1024 };
static const void* callers[kMostCallers];
static long caller_count, allocation_count, failures_left;
static pid_t vm_thread;

static long setting(const char* name, long otherwise) {
  const char* text = getenv(name);
  return text != NULL ? atol(text) : otherwise;
}

static bool is_new(const void* caller) {
  for (long i = 0; i < caller_count; ++i) {
    if (callers[i] == caller) return false;
  }
  if (caller_count == kMostCallers) abort();
  callers[caller_count++] = caller;
  return true;
}

static void name_library_of(const void* caller) {
  static bool has_named;
  Dl_info library;
  if (has_named || dladdr(caller, &library) == 0) return;
  has_named = true;
  fprintf(stderr, "failing for %s\n", library.dli_fname);
}

static bool fails(const void* caller) {
  static long failing_allocation, failing_caller;
  static __thread pid_t self __attribute__((tls_model("initial-exec")));
  if (self == 0) self = gettid();
  if (vm_thread == 0 && self != getpid()) {
    vm_thread = self;
    failing_allocation = setting("FAIL_AT", 0);
    failing_caller = setting("FAIL_CALLER", 0);
  }
  if (self != vm_thread) return false;
  const bool is_chosen_caller = is_new(caller) && caller_count == failing_caller;
  if (++allocation_count == failing_allocation || is_chosen_caller) failures_left = setting("FAIL_COUNT", 1);
  if (failures_left == 0) return false;
  --failures_left;
  name_library_of(caller);
  errno = ENOMEM;
  return true;
}

#define FAILS() fails(__builtin_return_address(0))

EXPORT void* malloc(size_t size) { return FAILS() ? NULL : __libc_malloc(size); }
EXPORT void* calloc(size_t nmemb, size_t size) { return FAILS() ? NULL : __libc_calloc(nmemb, size); }
EXPORT void* realloc(void* ptr, size_t size) { return FAILS() ? NULL : __libc_realloc(ptr, size); }
EXPORT void* mmap(void* addr, size_t len, int prot, int flags, int fd, off_t offset) {
  return FAILS() ? MAP_FAILED : (void*)syscall(SYS_mmap, addr, len, prot, flags, fd, offset);
}

__attribute__((destructor)) static void write_totals(void) {
  const char* path = getenv("FAIL_TOTALS");
  FILE* file = path != NULL ? fopen(path, "w") : NULL;
  if (file == NULL) return;
  fprintf(file, "%ld %ld\n", allocation_count, caller_count);
  fclose(file);
}
