#include "interp/translate/assembler.h"

#include <algorithm>
#include <utility>

#include "interp/instructions/select.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

Assembler::Assembler(size_t map_words, size_t expected_steps) : map_words_(map_words) {
  words_.reserve(2 * expected_steps);
  starts_.reserve(expected_steps);
  sites_.reserve(expected_steps);
  catchers_.reserve(expected_steps);
  maps_.reserve(expected_steps * map_words);
  runs_.reserve(8);
  references_.reserve(8);
  calls_.reserve(8);
}

void Assembler::begin_run(Label label, uint32_t rank) {
  close_run();
  const auto first_site = static_cast<uint32_t>(sites_.size());
  runs_.push_back({label, rank, size(), size(), first_site, first_site});
  result_field_ = 0;
  opposite_ = {};
}

void Assembler::close_run() {
  if (runs_.empty()) return;
  runs_.back().end = size();
  runs_.back().end_site = sites_.size();
}

void Assembler::end_run(Edge next) {
  runs_.back().next = next;
  runs_.back().opposite = opposite_;
  runs_.back().last_reference = references_.size() - 1;
}

Instruction* Assembler::last_producer() {
  const uint32_t start = result_field_ - offsetof(Instruction, a);
  return result_field_ != 0 && std::ranges::binary_search(starts_, start) ? &emitted_at(start) : nullptr;
}

// Leads whatever goes to a run with nothing but a forward jump past it, and so leaves that run with nothing at all.
void Assembler::thread_jumps() {
  std::vector<Label> onward(label_offsets_.size(), kNowhere);
  for (Run& run : std::span(runs_).subspan(1)) {
    if (run.is_empty() && !run.next.is_backward) onward[run.label] = std::exchange(run.next.block, kNowhere);
  }
  const auto thread = [&](Label& label) {
    while (label != kNowhere && onward[label] != kNowhere) label = onward[label];
  };
  // From the last, so that no chain is followed twice.
  for (size_t index = runs_.size(); index-- > 0;) thread(onward[runs_[index].label]);
  for (Run& run : runs_) thread(run.next.block);
  for (Reference& reference : references_) thread(reference.label);
}

// Does away with the run's closing jump, if it can, given what is laid out after it.
void Assembler::fall_into(Run& run, Label next) {
  if (run.next.block == next && !run.next.is_backward) {
    run.next.block = kNowhere;
  } else if (run.opposite[0] != nullptr && references_[run.last_reference].label == next) {
    Reference& branch = references_[run.last_reference];
    at<Instruction>(words_, branch.instruction).run = run.opposite[run.next.is_backward ? 1 : 0];
    branch.label = std::exchange(run.next.block, kNowhere);
  }
}

Instruction* Assembler::append(Handler handler, size_t bytes) {
  result_field_ = 0;
  opposite_ = {};
  starts_.push_back(size());
  words_.push_back(reinterpret_cast<uint64_t>(handler));
  for (size_t done = sizeof(Handler); done < bytes; done += 8) words_.push_back(0);
  return &at<Instruction>(words_, starts_.back());
}

void Assembler::refer(int32_t& field, Label label) {
  references_.push_back({starts_.back(), offset_of(&field), label});
}

void Assembler::set_arguments(CallInstruction& call, std::span<const uint16_t> arguments) {
  call.key = arguments.size();
  calls_.push_back({starts_.back(), {}});
  if (arguments.size() <= CallInstruction::kInlineArguments) {
    std::ranges::copy(arguments, call.arguments);
  } else {
    calls_.back().many_arguments.assign(arguments.begin(), arguments.end());
  }
}

uint32_t Assembler::placed(uint32_t offset) const {
  const Run& run = *(std::ranges::upper_bound(runs_, offset, {}, &Run::begin) - 1);
  return offset - run.begin + run.placed_at;
}

void Assembler::lay_out(Code& code) {
  order_.resize(runs_.size());
  std::ranges::transform(runs_, order_.begin(), [](Run& run) { return &run; });
  label_offsets_.resize(std::ranges::max(runs_, {}, &Run::label).label + 1);
  std::ranges::sort(order_, {}, [](const Run* run) { return std::pair(run->rank, run); });
  thread_jumps();

  uint32_t end = 0;
  for (size_t i = 0; i < order_.size(); ++i) {
    Run& run = *order_[i];
    label_offsets_[run.label] = run.placed_at = end;
    end += run.end - run.begin;
    if (run.next.block == kNowhere) continue;
    const auto next = std::find_if(order_.begin() + static_cast<ptrdiff_t>(i) + 1, order_.end(), [](const Run* later) {
      return !later->is_empty() || later->next.block != kNowhere;
    });
    if (next != order_.end()) fall_into(run, (*next)->label);
    if (run.next.block != kNowhere) end += sizeof(Instruction);
  }

  code.words.resize(end / 8);
  code.sites.reserve(sites_.size());
  code.reference_maps = in_order_of_sites(maps_, map_words_);
  for (const Run* run : order_) {
    std::copy_n(words_.data() + run->begin / 8, (run->end - run->begin) / 8, code.words.data() + run->placed_at / 8);
    if (run->next.block != kNowhere) {
      const uint32_t offset = jumps_.emplace_back(run->placed_at + run->end - run->begin);
      *code.at(offset) = {select::jump(run->next.is_backward).handler(), 0, 0,
                          static_cast<int32_t>(label_offsets_[run->next.block] - offset)};
    }
    for (Code::Site site : std::span(sites_).subspan(run->first_site, run->end_site - run->first_site)) {
      site.offset += run->placed_at - run->begin;
      code.sites.push_back(site);
    }
  }
}

void Assembler::add_catches(Code& code, const FlowGraph& graph) const {
  if (graph.catcher_lists.size() == 1) return;
  const std::vector<uint32_t> site_catchers = in_order_of_sites(catchers_);
  for (size_t first = 0, last = 0; first < code.sites.size(); first = last) {
    while (last < code.sites.size() && site_catchers[last] == site_catchers[first]) ++last;
    const uint32_t end = last < code.sites.size() ? code.sites[last].offset : code.words.size() * 8;
    for (const Catcher& catcher : graph.catcher_lists[site_catchers[first]]) {
      code.catches.push_back({code.sites[first].offset, end, label_offsets_[catcher.block], catcher.catch_class});
    }
  }
}

std::unique_ptr<Code> Assembler::finish(const FlowGraph& graph, uint32_t register_count) {
  close_run();
  auto code = std::make_unique<Code>();
  code->scopes = graph.scopes;
  code->frame_slots = register_count;
  lay_out(*code);
  add_catches(*code, graph);

  for (const auto& [instruction, field, label] : references_) {
    at<uint32_t>(code->words, placed(field)) = label_offsets_[label] - placed(instruction);
  }
  for (uint32_t& field : class_caches_) field = placed(field);
  code->class_caches = std::move(class_caches_);
  for (const auto& [instruction, many_arguments] : calls_) {
    const uint32_t offset = placed(instruction);
    at<CallInstruction>(code->words, offset).tail.frame_offset = (register_count + kFrameHeaderSlots) * sizeof(Slot);
    if (many_arguments.empty()) continue;
    const uint32_t list = code->words.size() * 8;
    code->words.resize(code->words.size() + (many_arguments.size() + 3) / 4);
    std::ranges::copy(many_arguments, &at<uint16_t>(code->words, list));
    at<CallInstruction>(code->words, offset).list_offset = static_cast<int32_t>(list - offset);
  }
  code->words.shrink_to_fit();  // the first such list has doubled it
  return code;
}

std::vector<uint32_t> Assembler::instruction_offsets() const {
  std::vector<uint32_t> offsets = jumps_;
  for (const uint32_t start : starts_) offsets.push_back(placed(start));
  std::ranges::sort(offsets);
  return offsets;
}

}  // namespace peep::vm
