// The ids by which a debugger knows objects, classes and members. They follow from the run and are kept in no table, so
// all copies of the VM agree on them. What a scratch copy has made for itself is marked as that copy's.
//
// The functions that take an id throw a Refusal for a wrong one, and for one that only the scratch copy can know.
#pragma once

#include <string>
#include <vector>

#include "vm/instruments/debugger/wire/protocol.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::debugger {

// Stands for the value of a local that the collector has dropped, as a string that says so.
extern const Id kUnavailable;

// A class and its mirror have one id, so a mirror has its id before it is made.
Id id_of(Object* object);
Id id_of(const Class& cls);
Id id_of(const Method& method);
Id id_of(const Field& field);

// Null for 0. In a scratch copy it may make a mirror.
Object* object_with(Id id);
// The same, but for 0 too it throws `error`, as it does unless the object is an instance of the class.
Object* instance_with(Id id, const Class& cls, Error error = Error::invalid_object);
bool is_of_class(Id id);
Class& class_with(Id id);
Method& method_with(Id id);
Field& field_with(Id id);
// Null where class_with would throw.
Class* find_class_with(Id id);

// For a class that is being unloaded. The next 511 that take its place get other ids, as do their members.
void retire_id_of(const Class& cls);

// An object that is copied from the scratch copy has an id in each process, and either serves in both.
void add_alias(Id alias, Id own);
bool has_alias(Id id);

// Makes this process a scratch copy, whose ids differ from those of the copies before it.
void begin_scratch_ids(uint64_t generation);
bool is_scratch();
bool is_made_in_scratch(Id id);
// Those that the scratch copy has loaded, and has given an id for.
std::vector<std::string> signatures_known_in_scratch();

std::string signature_of(const Class& cls);

}  // namespace peep::vm::debugger
