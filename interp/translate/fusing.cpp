// The assembler's last step for optimised code, which gives instructions other handlers and moves none.
#include <algorithm>
#include <utility>

#include "interp/handlers/feeding.h"
#include "interp/instructions/select.h"
#include "interp/translate/assembler.h"

namespace peep::vm {

std::vector<Handler> Assembler::fed_handlers(Code& code, std::span<const uint32_t> starts) const {
  std::vector<bool> is_way_in(code.words.size() + 1), is_call(code.words.size());
  for (const uint32_t offset : label_offsets_) is_way_in[offset / 8] = true;
  for (const Place& place : ways_in_) is_way_in[placed(place) / 8] = true;
  for (const Call& call : calls_) is_call[placed(call.instruction) / 8] = true;

  std::vector<Handler> handlers;
  handlers.reserve(starts.size());
  Feeder feeder;
  for (const uint32_t start : starts) {
    if (is_way_in[start / 8]) feeder.forget();
    handlers.push_back(feeder.feed(*code.at(start), is_call[start / 8]));
  }
  return handlers;
}

void Assembler::fuse(Code& code, std::span<const std::unique_ptr<Prober>> probers) const {
  const std::vector<uint32_t> starts = instruction_offsets();
  std::vector<Handler> own(starts.size());
  std::ranges::transform(starts, own.begin(), [&](uint32_t start) { return code.at(start)->run; });
  const std::vector<Handler> fed = fed_handlers(code, starts);
  const auto successor = [&](size_t index) -> size_t {
    if (own[index] != select::jump(false).handler() && own[index] != select::jump(true).handler()) return index + 1;
    return std::ranges::lower_bound(starts, starts[index] + code.at(starts[index])->c) - starts.begin();
  };
  const auto fusion_for = [&](std::span<const Handler> run) {
    for (const auto& prober : probers) {
      if (const Fusion found = prober->find_fusion(run)) return found;
    }
    return find_fusion(run);
  };

  for (size_t first = 0; first < starts.size(); ++first) {
    Handler run[Fusion::kLongest], unfed[Fusion::kLongest];
    uint32_t offsets[Fusion::kLongest];
    size_t length = 0;
    for (size_t i = first; i < starts.size() && length < Fusion::kLongest; i = successor(i), ++length) {
      offsets[length] = starts[i];
      run[length] = fed[i];
      unfed[length] = own[i];
    }
    // Not every family has the fed forms. A longer fusion is worth more, so feeding is given up from the end.
    Fusion best{run[0], 1};
    for (size_t kept = length + 1; kept-- > 0;) {
      if (kept < length && std::exchange(run[kept], unfed[kept]) == unfed[kept]) continue;
      if (const Fusion found = fusion_for({run, length}); found.length > best.length) best = found;
    }
    if (best.handler == own[first]) continue;
    for (const auto& prober : probers) prober->at_fusion({offsets, best.length}, own[first]);
    code.at(starts[first])->run = best.handler;
  }
}

}  // namespace peep::vm
