// Collects instructions in straight runs, which may come in any order, and then lays them out as a Code.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "interp/instructions/list.h"
#include "interp/translate/flow_graph.h"
#include "interp/translate/prober.h"

namespace peep::vm {

class Assembler {
 public:
  // A block's index is its label. The translator makes up more beyond those.
  using Label = uint32_t;

  Assembler(size_t map_words, size_t expected_steps);

  void begin_run(Label label, uint32_t rank);
  // Ends the run with a jump, which is left out if it leads forward to the next run.
  void end_run(Edge next);
  bool has_run_only_sites() const { return runs_.back().begin == size() && runs_.back().first_site != sites_.size(); }

  // The result, zeroed but for its handler, is good until the next one. Its size is the declared one.
  template <class Layout = Instruction>
  Layout& emit(Form form, size_t table_bytes = 0) {
    return as<Layout>(append(form.handler(), form.declaration().bytes + table_bytes));
  }
  // The extension must outlive the code.
  template <class Layout = Instruction>
  Layout& emit(const Extension& extension) {
    if (std::ranges::count(extensions_, &extension) == 0) extensions_.push_back(&extension);
    return as<Layout>(append(extension.handler, extension.declaration.bytes));
  }

  // For an instruction that touches no register and never stops. The one before it keeps its place as the last result,
  // so registers are allocated just as they would be without it.
  template <class Layout = Instruction>
  Layout& emit_aside(const auto& form_or_extension) {
    const uint32_t result_field = result_field_;
    Layout& instruction = emit<Layout>(form_or_extension);
    result_field_ = result_field;
    return instruction;
  }

  // Those that have been emitted, each once.
  std::span<const Extension* const> extensions() const { return extensions_; }

  // Where the next instruction goes. `placed` says where that is in the finished code.
  uint32_t size() const { return words_.size() * sizeof(uint64_t); }
  uint32_t placed(uint32_t offset) const;
  Instruction& emitted_at(uint32_t offset) { return at<Instruction>(words_, offset); }

  // The same as size(), but it tells the end of one run from the start of the next.
  struct Place {
    uint32_t run, offset;
  };
  Place here() const { return {static_cast<uint32_t>(runs_.size() - 1), size()}; }
  uint32_t placed(Place place) const { return place.offset - runs_[place.run].begin + runs_[place.run].placed_at; }
  // Runs are laid out in the order of their ranks.
  uint32_t rank_at(Place place) const { return runs_[place.run].rank; }

  // Makes this field of the last instruction the distance from that instruction to the label.
  void refer(int32_t& field, Label label);
  // The last instruction is a forward branch. If the run ends here, these can take it the opposite way instead.
  void note_opposite(Form forward, Form backward) { opposite_ = {forward.handler(), backward.handler()}; }
  // Completes the last instruction as a call.
  void set_arguments(CallInstruction& call, std::span<const uint16_t> arguments);
  // An instrument's instruction may go on at the next one.
  void note_way_in() { ways_in_.push_back(here()); }
  void note_class_cache(const void* field) { class_caches_.push_back(offset_of(field)); }

  // A site at the next instruction, or at the last word of the one before; and then the two parts of its map.
  void add_site(Code::Site site, uint32_t catchers, bool in_last_instruction) {
    site.offset = size() - (in_last_instruction ? 8 : 0);
    sites_.push_back(site);
    catchers_.push_back(catchers);
  }
  void add_references(std::span<const uint64_t> locals, std::span<const uint64_t> operands) {
    for (size_t i = 0; i < map_words_; ++i) maps_.push_back(operands[i] | (i < locals.size() ? locals[i] : 0));
  }

  // The register field that the last instruction writes its result to, until anything else is emitted.
  void note_result(const uint16_t& field) { result_field_ = offset_of(&field); }
  uint16_t* last_result() { return result_field_ != 0 ? &at<uint16_t>(words_, result_field_) : nullptr; }
  // That instruction, unless it is a call.
  Instruction* last_producer();

  std::unique_ptr<Code> finish(const FlowGraph& graph, uint32_t register_count);
  // Takes an item for each site, in the order of their adding, and gives them in that of the finished code's.
  template <class T>
  std::vector<T> in_order_of_sites(const std::vector<T>& items, size_t per_site = 1) const {
    assert(items.size() == sites_.size() * per_site);
    std::vector<T> ordered;
    ordered.reserve(items.size());
    for (const Run* run : order_) {
      ordered.insert(ordered.end(), items.data() + run->first_site * per_site, items.data() + run->end_site * per_site);
    }
    return ordered;
  }
  // Of the finished instructions, ascending.
  std::vector<uint32_t> instruction_offsets() const;
  // Gives each finished instruction its fed handler, or one that also covers those which follow it. They stay where
  // they are, so branches into the middle and the sites are as good as before.
  void fuse(Code& code, std::span<const std::unique_ptr<Prober>> probers) const;

 private:
  static constexpr Label kNowhere = UINT32_MAX;

  // Offsets are in bytes, into words_.
  struct Run {
    Label label;
    uint32_t rank, begin, end;
    uint32_t first_site, end_site;
    Edge next{kNowhere};
    std::array<Handler, 2> opposite{};  // of its last instruction
    uint32_t last_reference = 0;
    uint32_t placed_at = 0;

    bool is_empty() const { return begin == end && first_site == end_site; }
  };
  struct Reference {
    uint32_t instruction, field;
    Label label;
  };
  struct Call {
    uint32_t instruction;
    std::vector<uint16_t> many_arguments;
  };

  template <class T>
  static T& at(std::vector<uint64_t>& words, uint32_t offset) {
    return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(words.data()) + offset);
  }
  uint32_t offset_of(const void* address) const {
    return static_cast<const std::byte*>(address) - reinterpret_cast<const std::byte*>(words_.data());
  }

  Instruction* append(Handler handler, size_t bytes);
  void close_run();
  void thread_jumps();
  void fall_into(Run& run, Label next);
  void lay_out(Code& code);
  std::vector<Handler> fed_handlers(Code& code, std::span<const uint32_t> starts) const;
  void add_catches(Code& code, const FlowGraph& graph) const;

  size_t map_words_;
  std::vector<uint64_t> words_;
  std::vector<uint32_t> starts_;  // of the instructions
  std::vector<uint32_t> jumps_;   // of those that the layout adds, as placed
  std::vector<const Extension*> extensions_;
  std::vector<Run> runs_;
  std::vector<Run*> order_;              // once laid out
  std::vector<uint32_t> label_offsets_;  // likewise
  std::vector<Reference> references_;
  std::vector<Call> calls_;
  std::vector<uint32_t> class_caches_;
  std::vector<Place> ways_in_;
  std::vector<Code::Site> sites_;
  std::vector<uint32_t> catchers_;  // of each site
  std::vector<uint64_t> maps_;
  uint32_t result_field_ = 0;
  std::array<Handler, 2> opposite_{};
};

}  // namespace peep::vm
