// A VM inside the test program, with programs/ on its class path. It starts when a test first needs it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "interp/listing/outline.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::testing {

// The class is initialised. Methods are named without a descriptor, so none may be overloaded.
vm::Body& body_of(const std::string& class_name, const std::string& method_name);

// Of a static method that takes and returns nothing.
void run(const std::string& class_name, const std::string& method_name);
// Until what it calls has been optimised. It stays cold itself, and so goes on making real calls.
void run_often(const std::string& class_name, const std::string& method_name);

// Defines and verifies the class T, in a loader of its own.
Class& define(const std::vector<uint8_t>& class_file);

// Every translation has one, from the VM's start on.
const Outline& outline_of(const Code& code);

// The names of all the instructions that have been listed so far. Each translation is, as soon as it is made.
const std::set<std::string>& names_listed();

// A line for each instruction as it stands now, after an empty one: its offset and its text.
std::string instructions_of(const Code& code);

}  // namespace peep::vm::testing
