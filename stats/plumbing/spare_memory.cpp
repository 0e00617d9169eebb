#include "stats/plumbing/spare_memory.h"

#include <algorithm>
#include <stdexcept>

#include "stats/plumbing/limits.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {

uint64_t spare_memory_bytes(const std::string& root) {
  const std::optional<MappingLimit> mappings = tightest_mapping_limit();
  return std::min({available_machine_bytes(root).value_or(UINT64_MAX), group_memory(root).spare_bytes,
                   mappings ? mappings->spare_bytes : UINT64_MAX});
}

void require_spare_memory(uint64_t bytes, const std::string& work) {
  const uint64_t spare = spare_memory_bytes();
  if (bytes <= spare) return;
  throw std::runtime_error(work + " takes about " + format_memory_size(static_cast<double>(bytes)) +
                           " outside the Java heap, and there is " + format_memory_size(static_cast<double>(spare)) +
                           " to spare; peep dump takes almost none");
}

void check_reply_growth(uint64_t bytes_before, uint64_t bytes_after) {
  constexpr uint64_t kStep = 32 << 20;
  // Copies are made when the text outgrows its buffer, when it is laid out, and by the client.
  constexpr uint64_t kCopies = 3;
  if (bytes_before / kStep != bytes_after / kStep) require_spare_memory(kCopies * bytes_after, "so long a reply");
}

}  // namespace peep::stats
