// The register instructions' layouts. Each starts with the address of its handler. list.h says what the fields mean.
#pragma once

#include <cstdint>

#include "vm/runtime/code/code.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct Method;

struct Instruction {
  Handler run;
  uint16_t a, b;
  int32_t c;
};

struct WideInstruction : Instruction {
  uint64_t x;

  template <class T>
  T* pointer() const {
    return reinterpret_cast<T*>(x);
  }
};

// Division by a constant above 1, as a multiplication.
struct DivisionInstruction : WideInstruction {
  int64_t divisor;
};

struct TargetGuard : WideInstruction {
  uint32_t selector;       // of the resolved method, for Dispatch::receiver
  uint16_t last_argument;  // a register
};

// It is followed by a target for each value from `low`, or by sorted keys and targets.
struct SwitchInstruction : Instruction {
  int32_t low;
  uint32_t count;

  const int32_t* table() const { return reinterpret_cast<const int32_t*>(this + 1); }
};

// The call copies its arguments into the callee's frame, so locals need no instruction to pass them.
struct CallInstruction {
  static constexpr unsigned kInlineArguments = 6;
  // Handlers are specialised for each number of arguments that fits in the instruction; this stands for any more.
  static constexpr unsigned kManyArguments = kInlineArguments + 1;

  Handler run;
  union {
    Method* target;
    uint32_t selector;  // of the resolved method, in a megamorphic call
  };
  uint32_t key;  // its meaning is in list.h, and differs by instruction
  union {
    uint16_t arguments[kInlineArguments];
    int32_t list_offset;  // if there are more: bytes from here to all of them
  };
  CallTail tail;

  const uint16_t* argument_list(unsigned count) const {
    if (count <= kInlineArguments) return arguments;
    return reinterpret_cast<const uint16_t*>(reinterpret_cast<const std::byte*>(this) + list_offset);
  }
};

template <class Layout>
Layout& as(Instruction* pc) {
  return *reinterpret_cast<Layout*>(pc);
}

inline Instruction* displaced(Instruction* pc, ptrdiff_t bytes) {
  return reinterpret_cast<Instruction*>(reinterpret_cast<std::byte*>(pc) + bytes);
}

template <class Layout = Instruction>
Instruction* after(Instruction* pc) {
  return displaced(pc, sizeof(Layout));
}

// Operations that the translator adds to the JVM's own.
namespace pseudo {
constexpr Opcode kLoopHeader = Code::kLoopHeader, kBlockStart = Code::kBlockStart;
constexpr Opcode kFirst = kBlockStart + 1;
constexpr Opcode kCallSiteAppendix = kFirst + 0;     // the hidden last argument of an invokedynamic
constexpr Opcode kCallSite = kFirst + 1;             // and its call
constexpr Opcode kPolymorphicAppendix = kFirst + 2;  // the same for MethodHandle.invoke and its like
constexpr Opcode kPolymorphicCall = kFirst + 3;
constexpr Opcode kOwnMirror = kFirst + 4;         // what a static synchronized method locks
constexpr Opcode kRethrow = kFirst + 5;           // passes an exception on, uncounted
constexpr Opcode kGuard = kFirst + 6;             // branches unless the call would run the inlined method
constexpr Opcode kEnter = kFirst + 7;             // begins an inlined call, whose arguments stay on the operand stack
constexpr Opcode kArgument = kFirst + 8;          // pushes one of those
constexpr Opcode kLeave = kFirst + 9;             // replaces them with the result
constexpr Opcode kMakeFinalizable = kFirst + 10;  // what a call of Object's constructor does, once that has code to run
}  // namespace pseudo

}  // namespace peep::vm
