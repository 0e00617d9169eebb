// jdk.internal.perf.Perf. The class library keeps its counters here; they are not published for jstat.
#include "vm/jdk/common/natives/perf.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <vector>

#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

std::map<std::string, std::vector<std::byte>> counters_by_name;

Object* create(Object* name, std::vector<std::byte> value) {
  const auto [entry, is_new] = counters_by_name.emplace(string_text(non_null(name)), std::move(value));
  if (!is_new) raise(errors::kIllegalArgument, "PerfLong name already exists");
  return library::new_direct_buffer(entry->second.data(), std::ssize(entry->second));
}

Object* create_long(Object* /*self*/, Object* name, int32_t /*variability*/, int32_t /*units*/, int64_t value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return create(name, {bytes.begin(), bytes.end()});
}

// A string, with room for its terminator.
Object* create_byte_array(Object* /*self*/, Object* name, int32_t /*variability*/, int32_t /*units*/, Array* value,
                          int32_t max_length) {
  if (max_length < 0) raise(errors::kIllegalArgument);
  std::vector<std::byte> bytes(size_t{1} + max_length);
  std::copy_n(non_null(value)->data<std::byte>(), std::min(value->length, max_length), bytes.begin());
  return create(name, std::move(bytes));
}

int64_t ticks_per_second() { return kNanosPerSecond; }

constexpr std::array kPerfMethods = {
    builtin<do_nothing>("registerNatives"),        builtin<create_long>("createLong"),
    builtin<create_byte_array>("createByteArray"), builtin<do_nothing>("detach"),
    builtin<monotonic_nanos>("highResCounter"),    builtin<ticks_per_second>("highResFrequency"),
};
const BuiltinClass kPerf("jdk/internal/perf/Perf", kPerfMethods);

}  // namespace

Object* refuse_perf_attach() { raise(errors::kUnsupportedOperation, "Peep does not support hsperfdata (Perf.attach)"); }

}  // namespace peep::vm
