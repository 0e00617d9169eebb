#include "vm/runtime/classes/parsing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stats/options/jdk_version.h"
#include "vm/classfile/format_check.h"
#include "vm/runtime/exceptions/format_errors.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

// The error itself has HotSpot's words, which programs compare.
void advise_if_too_new(const std::vector<uint8_t>& bytes) {
  static bool has_advised = false;
  const int needed = major_version_of(bytes) - stats::class_file_version_of(0);
  if (needed <= library::feature_release() || std::exchange(has_advised, true)) return;
  const auto* able = std::ranges::lower_bound(stats::kSupportedJdks, needed);
  fmt::print(stderr, "peep: a class file is for Java {}, and this is JDK {}. {}\n", needed, library::feature_release(),
             able != stats::kSupportedJdks.end()
                 ? fmt::format("JDK {0} would run it: peep run --jdk {0}", *able)
                 : fmt::format("Peep runs on JDK {}: compile with --release {}", stats::supported_jdks_text(),
                               library::feature_release()));
}

}  // namespace

ClassFile parse_class_file(std::vector<uint8_t> bytes, std::optional<Strictness> strictness) {
  advise_if_too_new(bytes);
  const auto newest = static_cast<uint16_t>(stats::class_file_version_of(library::feature_release()));
  return raising_format_errors([&] {
    ClassFile file(std::move(bytes), {newest, options().preview});
    if (strictness) check_format(file, *strictness, library::dialect());
    return file;
  });
}

}  // namespace peep::vm
