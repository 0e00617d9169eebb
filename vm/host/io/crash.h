#pragma once

namespace peep::vm {

// From now on, a fault on this OS thread prints where it happened, in C and in Java, and then takes its course.
void report_crashes();

}  // namespace peep::vm
