// Switch points: which operations have one, and what each is about to touch.
#pragma once

#include <cstdint>
#include <optional>

#include "vm/instruments/subject/variables.h"

namespace peep::vm::explore {

struct Runner;
struct Site;

// An instruction's operands. Whether an operation is a step never depends on what was resolved when it was translated.
struct Point {
  enum class Kind : uint8_t {
    // Not steps.
    none,
    unresolved,    // a field access, until it first runs
    program_call,  // into the JDK, whose points then count as this call's
    skipped_call,  // the same from code that is out of focus
    uncaught,      // a thread's handler is about to be called
    virtual_yield,
    // Steps.
    read,
    write,
    update,  // compare and set
    lock,
    unlock,
    signal,       // a call that starts, blocks or wakes a thread
    initializer,  // the start of one of the program's
    referent,     // Reference.get
    clock,
  };
  enum class Target : uint8_t { none, object, field, static_field, element, unsafe };
  // Plain accesses count in the program's code, and in the part of the JDK that a program can share by mistake.
  enum class Home : uint8_t { program, skipped, class_library, machinery };

  Kind kind = Kind::none;
  Target target = Target::none;
  Home home = Home::machinery;
  bool needs_caller = false;       // it is a step only on behalf of the program
  bool is_housekeeping = false;    // of making, starting or ending a thread
  bool is_subjects = false;        // the program's or skipped, and no scaffolding
  Type type = Type::none;          // of what Unsafe touches
  uint16_t constant = 0;           // the field or method in the pool
  uint16_t operands = 0;           // how deep in the operand stack the object lies, from 1; any index is just above it
  uint16_t object = 0, index = 0;  // registers
  uint32_t key = 0;                // the same in every process
  const Field* field = nullptr;
  Site* site = nullptr;  // the last one that it stood for

  bool has_index() const { return target == Target::element || target == Target::unsafe; }
  bool writes() const { return kind == Kind::write || kind == Kind::update; }
};

// The point to put before this bytecode, or at the start of the method. The translator fills in the registers.
std::optional<Point> point_before(const Body& body, unsigned bci, Opcode opcode, unsigned constant);
std::optional<Point> point_at_entry(const Method& method);

// Has them put into all code that is translated from now on.
void add_switch_points();

// For a VM that is about to fork. To count a method's calls, each fork would have to copy the page that it lies on.
void stop_counting_calls();

// Of the running thread's innermost frame, which inlines nothing.
const Body& running_body();

// Settles an unresolved point of the running frame. It may load a class, but never initialises one or raises.
void resolve(Point& point);

struct Access {
  Object* object = nullptr;
  int64_t index = 0;      // of an element, or Unsafe's offset
  uintptr_t address = 0;  // 0 if there is none, or the operation is about to fail
};
Access access_of(const Point& point, const Slot* fp);
// It has no address unless the point is at a field or an element.
Variable variable_of(const Point& point, const Slot* fp);

// For a choice that is no step. It is the same in every process.
uint32_t key_of_choice(const Method& method, unsigned bci);

// Code that the VM calls to load, link or initialise has no steps, unless it is an initialiser of the program's.
bool is_in_linkage(Runner& self);

// The running thread, whose state is saved, has come to the point. Returns true if it must give way before going on.
bool reach(Point& point);

}  // namespace peep::vm::explore
