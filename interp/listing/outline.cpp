#include "interp/listing/outline.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "interp/translate/translation.h"
#include "vm/classfile/bytecode.h"

namespace peep::vm {
namespace {

class Outliner final : public Prober {
 public:
  Outliner(Translation& translation, std::function<void(const Code&, Outline)> when_done)
      : graph_(translation.graph()), code_(translation.assembler()), when_done_(std::move(when_done)) {}

  void at_branch() override {
    if (marks_.empty() || marks_.back().place.run != code_.here().run) mark(std::nullopt);
  }

  void at_block(const Block& block) override {
    block_ = &block;
    next_bci_ = block.first_bci;
    // The way into an inlined method still belongs to the call.
    if (block.end_bci != 0) mark(std::nullopt);
  }

  void before_step(const Step& step) override {
    if (step.scope != block_->scope) return;
    mark_up_to(std::min<uint32_t>(step.bci + 1, block_->end_bci));
    const bool is_call = is_between(step.opcode, Opcode::invokevirtual, Opcode::invokeinterface);
    // The call that a guard falls back on is in a block that stands for no bytecode.
    if (is_call && block_->end_bci == 0) mark(Outline::Source{step.scope, step.bci});
  }

  void at_block_end() override { mark_up_to(block_->end_bci); }

  void at_fusion(std::span<const uint32_t> offsets, Handler own) override {
    fused_.push_back({offsets.front(), own, {offsets.begin() + 1, offsets.end()}});
  }

  void after_layout(Code& code) override {
    Outline outline;
    std::ranges::stable_sort(marks_, {}, [&](const Mark& one) { return code_.rank_at(one.place); });
    for (const Mark& one : marks_) outline.rows.push_back({code_.placed(one.place), one.source});
    for (const uint32_t offset : code_.instruction_offsets()) outline.instructions.push_back({offset});
    for (Outline::Entry& entry : fused_) {
      *std::ranges::lower_bound(outline.instructions, entry.offset, {}, &Outline::Entry::offset) = std::move(entry);
    }
    // An instrument's instruction may change its handler for one that is not declared.
    for (Outline::Entry& entry : outline.instructions) {
      const Handler handler = code.at(entry.offset)->run;
      if (std::ranges::count(code_.extensions(), handler, &Extension::handler) != 0) entry.own_handler = handler;
    }
    outline.extensions.assign(code_.extensions().begin(), code_.extensions().end());
    when_done_(code, std::move(outline));
  }

 private:
  struct Mark {
    Assembler::Place place;
    std::optional<Outline::Source> source;
  };

  void mark(std::optional<Outline::Source> source) { marks_.push_back({code_.here(), source}); }

  void mark_up_to(uint32_t end_bci) {
    for (; next_bci_ < end_bci; next_bci_ += decode(graph_.bytecode[block_->scope], next_bci_).length) {
      mark(Outline::Source{block_->scope, static_cast<uint16_t>(next_bci_)});
    }
  }

  const FlowGraph& graph_;
  const Assembler& code_;
  std::function<void(const Code&, Outline)> when_done_;
  std::vector<Mark> marks_;
  std::vector<Outline::Entry> fused_;
  const Block* block_ = nullptr;
  uint32_t next_bci_ = 0;
};

}  // namespace

void record_outline(Translation& translation, std::function<void(const Code&, Outline)> when_done) {
  translation.add(std::make_unique<Outliner>(translation, std::move(when_done)));
}

}  // namespace peep::vm
