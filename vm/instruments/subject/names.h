// Words for objects, variables and values, in the user's terms. They hold no address, so a replay prints what the
// search printed. None of these allocates on the Java heap, but most walk it. What they return is not yet escaped.
#pragma once

#include <string>

#include "vm/instruments/subject/variables.h"
#include "vm/runtime/threads/actor.h"

namespace peep::vm {

// A field of the user's that leads to an object, through objects of the JDK's alone.
struct HoldingField {
  const Field* field = nullptr;
  Object* owner = nullptr;  // unless it is static
  std::string step{};       // "[2]" if the field's array has the object
  bool is_inner = false;    // the object is a part of what the field holds
};
HoldingField field_holding(Object* object);

// A ReentrantLock and its like stand for the synchronizer inside them.
bool stands_for(Object* candidate, Object* object);

// "Bank.LOCK", "Account#2.lock", "the Node in Bank.accounts" or "Account#2": by a field of the program's that
// holds it, or else by its age among the objects of its class.
std::string name_object(Object* object);
// The same, but a part goes by the name of the whole. Empty for one of the JDK's that no field holds.
std::string name_whole(Object* object);

// "Counter.total", "Counter.count of Counter#1" or "element 3 of Main.rows".
std::string name_variable(const Variable& variable);
std::string show_value(Type type, Slot value);

// The JDK's classes go without their packages.
std::string name_class(Class& cls);

// A virtual thread seldom has a name, and then goes by its id.
std::string name_actor(const Actor& actor);
// In quotes.
std::string name_thread_object(Object* thread);

}  // namespace peep::vm
