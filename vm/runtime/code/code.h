// A translated method, as far as the rest of the VM must understand it: to walk, scan and unwind its frames.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "vm/classfile/opcodes.h"

namespace peep::vm {

class Body;
class Blueprint;     // the interpreter's
struct Instruction;  // defined by the interpreter
struct Slot;

// What lives in machine registers between handlers, beside the pc and the frame.
struct Carried {
  int64_t budget;            // what is left of the slice's backward branches
  uint64_t last_result = 0;  // a copy of the register that was written last: see interp/handlers/feeding.h
};

// An instruction starts with the address of one.
using Handler = void (*)(Instruction* pc, Slot* fp, Carried carried);

// The last word of every call instruction, so it lies just before the return address.
struct CallTail {
  uint16_t result;        // the caller's register for it
  uint16_t constant;      // the constant pool index of what is called
  uint32_t frame_offset;  // bytes from the caller's frame to the callee's

  static const CallTail& before(const Instruction* return_address) {
    return reinterpret_cast<const CallTail*>(return_address)[-1];
  }
};

// An inlined call can need no instruction, so the start of a block can share its offset with a site in or after such a
// call. A frame that has only arrived there, at its method's entry or by a backward branch or a throw, has this mark on
// its pc. Nothing may be run from such a pc.
constexpr uintptr_t kOnlyArrived = 2;
inline Instruction* as_only_arrived(Instruction* pc) {
  return reinterpret_cast<Instruction*>(reinterpret_cast<uintptr_t>(pc) | kOnlyArrived);
}
inline Instruction* without_arrival_mark(Instruction* pc) {
  return reinterpret_cast<Instruction*>(reinterpret_cast<uintptr_t>(pc) & ~kOnlyArrived);
}
inline bool has_only_arrived(const void* pc) { return (reinterpret_cast<uintptr_t>(pc) & kOnlyArrived) != 0; }

// What decides the method that a call runs.
enum class Dispatch : uint8_t {
  fixed,
  adapter,       // of a call site or a signature-polymorphic call; it takes an appendix
  unoverridden,  // see Method::is_overridden
  receiver,
  // MethodHandle's linkers.
  handle,
  static_member,
  special_member,
  virtual_member,
};
// Of an inlined copy, since a value decides.
constexpr bool needs_guard(Dispatch dispatch) { return dispatch >= Dispatch::receiver; }
// As an extra, last argument.
constexpr bool takes_member(Dispatch dispatch) { return dispatch > Dispatch::handle; }

struct Code {
  // The bytecode that an instruction came from: scope 0 is the translated method, the rest are inlined.
  struct Scope {
    Body* body;      // null if no frame can reach its copy, as when its class has been unloaded
    uint8_t caller;  // a scope
    Dispatch dispatch = Dispatch::fixed;
    uint16_t caller_bci = 0;     // of the call
    uint32_t guarded_class = 0;  // the id that the call's receiver is tested for, if it is
  };

  // The operations of the sites that start blocks. At the first, the operand stack is empty.
  static constexpr Opcode kLoopHeader = Opcode::jsr_w + 1, kBlockStart = Opcode::jsr_w + 2;
  // A point where a frame can stand still. A call has two: one at its start, and one at its tail for the time
  // that the callee runs.
  struct Site {
    uint32_t offset;
    uint16_t bci;
    uint8_t scope;
    Opcode operation;  // what the instruction at this offset quickens as

    bool starts_block() const { return operation == kLoopHeader || operation == kBlockStart; }
  };

  // In the order of the exception table.
  struct Catch {
    uint32_t start, end, target;  // byte offsets
    uint16_t catch_class;         // a constant pool index; 0 catches everything
  };

  std::vector<uint64_t> words;  // the instructions
  std::vector<Scope> scopes;
  std::vector<Site> sites;               // ascending
  std::vector<uint64_t> reference_maps;  // for each site, a bit per register that holds a live reference
  std::vector<Catch> catches;
  std::vector<uint32_t> class_caches;  // byte offsets of cached class ids
  uint32_t frame_slots = 0;
  uint32_t last_site_found = 0;     // searches by bci come in order, so the next starts here
  uint16_t exception_register = 0;  // where a handler finds what it caught
  const void* annex = nullptr;      // for a Prober to find its own record of this translation
  std::unique_ptr<Code> previous;   // an earlier translation, which frames may still be running

  // Optimised code is stale once a method that it has copied is redefined, or any method is rewritten whose work is
  // done at call sites. It then runs no further instruction: each of its frames goes on in a translation that is made
  // from the blueprint, and starts just where that frame stands.
  std::shared_ptr<Blueprint> blueprint;
  bool is_optimized = false;
  bool is_stale = false;
  uint64_t resumed_point = 0;  // which of a blueprint's points it starts at, if it is such a translation

  Instruction* at(uint32_t offset) { return reinterpret_cast<Instruction*>(words.data() + offset / 8); }
  uint64_t offset_of(const void* address) const {
    return static_cast<const char*>(address) - reinterpret_cast<const char*>(words.data());
  }
  bool contains(const void* address) const { return offset_of(address) < words.size() * 8; }

  std::span<Scope> inlined_scopes() { return std::span(scopes).subspan(1); }

  // The same site, but as the translated method's own call of whatever is inlined there.
  Site outermost(Site site) const {
    for (; site.scope != 0; site.scope = scopes[site.scope].caller) site.bci = scopes[site.scope].caller_bci;
    return site;
  }

  // Empties the caches that hold the id of a class that has just been unloaded.
  void forget_dead_classes();

  // The last site at or before the address. For a frame that has only arrived, the last that starts a block.
  const Site& site_at(const void* address) const;
  std::span<const uint64_t> references_at(const void* address) const {
    const size_t map_words = reference_maps.size() / sites.size();
    return {reference_maps.data() + (&site_at(address) - sites.data()) * map_words, map_words};
  }
};

}  // namespace peep::vm
