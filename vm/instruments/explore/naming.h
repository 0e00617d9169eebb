// Words for objects, accesses and waits. They hold no address, so a replay prints what the search printed. None of
// these touches the Java heap, and what they return is not yet escaped.
#pragma once

#include <string>

#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"

namespace peep::vm::explore {

// "Bank.LOCK", "Account#2.lock" or "Account#2": by a field of the program's that holds it, or else by its age among the
// objects of its class.
std::string name_object(Object* object);

// What the running thread is about to do: "writes Counter.count".
std::string describe_step(const Point& point);

// What a blocked or unmounted thread does: "waits to lock Account#2, which "second" holds".
std::string describe_block(const Actor& actor);

// " (holding A and B)", or nothing.
std::string describe_monitors_held(const Actor& actor);

// A virtual thread seldom has a name, and then goes by its id.
std::string name_actor(const Actor& actor);
std::string name_runner(const Runner& runner);

}  // namespace peep::vm::explore
