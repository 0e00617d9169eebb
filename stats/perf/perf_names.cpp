#include "stats/perf/perf_names.h"

#include <dlfcn.h>
#include <perfmon/pfmlib_perf_event.h>

#include <string_view>

namespace peep::stats {
namespace {

struct ShortName {
  char name[24];
  uint8_t type;
  uint8_t config;
};

constexpr ShortName kShortNames[] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"cpu-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache-references", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES},
    {"cache-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"branch-instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"branch-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"bus-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES},
    {"ref-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES},
    {"stalled-cycles-frontend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND},
    {"stalled-cycles-backend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND},
    {"cpu-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK},
    {"task-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
    {"page-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
    {"faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
    {"minor-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN},
    {"major-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MAJ},
    {"context-switches", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES},
    {"cs", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES},
    {"cpu-migrations", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS},
    {"migrations", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS},
    {"alignment-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_ALIGNMENT_FAULTS},
    {"emulation-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_EMULATION_FAULTS},
};

bool encode_short_name(std::string_view name, perf_event_attr& attributes) {
  const bool user_only = name.ends_with(":u"), kernel_only = name.ends_with(":k");
  if (user_only || kernel_only) name.remove_suffix(2);
  for (const ShortName& known : kShortNames) {
    if (name != known.name) continue;
    attributes.type = known.type;
    attributes.config = known.config;
    attributes.exclude_kernel = user_only;
    attributes.exclude_user = kernel_only;
    return true;
  }
  return false;
}

std::string encode_with_libpfm(const std::string& name, perf_event_attr& attributes) {
  static void* const library = dlopen("libpfm.so.4", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return "it is not one of perf's short names, and libpfm4 is not installed";
#define PEEP_PFM(function) reinterpret_cast<decltype(&function)>(dlsym(library, #function))
  pfm_perf_encode_arg_t request{};
  request.attr = &attributes;
  request.size = sizeof request;
  pfm_err_t result = PEEP_PFM(pfm_initialize)();
  if (result == PFM_SUCCESS) {
    result = PEEP_PFM(pfm_get_os_event_encoding)(name.c_str(), PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &request);
  }
  if (result == PFM_ERR_NOTFOUND) return "libpfm4 knows no event of this name on this machine";
  return result == PFM_SUCCESS ? "" : std::string("libpfm4 says: ") + PEEP_PFM(pfm_strerror)(result);
#undef PEEP_PFM
}

}  // namespace

std::string encode_perf_event(const std::string& name, perf_event_attr& attributes) {
  return encode_short_name(name, attributes) ? "" : encode_with_libpfm(name, attributes);
}

}  // namespace peep::stats
