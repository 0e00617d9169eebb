#pragma once

#include <span>

#include "interp/handlers/fusions.h"
#include "interp/instructions/layouts.h"
#include "interp/translate/flow_graph.h"

namespace peep::vm {

// Follows one translation for an instrument, and may add instructions of its own, declared as Extensions. Those that
// touch no register go in by Assembler::emit_aside, so that the frame is the one that a plain run has.
// Their handlers belong in a file named *_instructions.cpp, which is compiled so that tail calls become jumps.
class Prober {
 public:
  virtual ~Prober() = default;

  virtual void at_block(const Block& /*block*/) {}
  // Follows the first block's `at_block`.
  virtual void at_entry() {}
  // Not for a branch or a switch.
  virtual void before_step(const Step& /*step*/) {}
  // What is emitted here runs only if the step has not thrown, and never after a return.
  virtual void after_step(const Step& /*step*/) {}
  // A frame can stop in this step, at this offset of the assembler's.
  virtual void at_site(const Step& /*step*/, uint32_t /*offset*/) {}
  virtual void after_putfield(const Step& /*step*/, uint16_t /*object*/, uint16_t /*value*/) {}
  virtual void at_inlined_call(uint8_t /*scope*/) {}
  // Of the translated method itself. The register means nothing if that is void.
  virtual void before_return(uint16_t /*result*/) {}
  // The block's steps are done, but for the branch, switch or guard that may end it.
  virtual void at_block_end() {}
  // Control may leave here, or come in from elsewhere, before the next block.
  virtual void at_branch() {}
  // The same, where it may leave for a block that has no other way in. That block is translated later.
  virtual void at_side_exit(const Block& /*target*/) { at_branch(); }

  virtual void before_layout() {}
  // For a run with one of the prober's instructions in it; otherwise empty.
  virtual Fusion find_fusion(std::span<const Handler> /*run*/) const { return {}; }
  // The first of these finished instructions is about to give up its own handler for one that runs them all, or is fed.
  virtual void at_fusion(std::span<const uint32_t> /*offsets*/, Handler /*own*/) {}
  virtual void after_layout(Code& /*code*/) {}
};

}  // namespace peep::vm
