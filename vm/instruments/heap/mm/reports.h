// The reports of `peep mm PID info`. None changes anything or allocates on the Java heap.
#pragma once

#include <span>
#include <string>

#include "vm/instruments/heap/mm/answer.h"

namespace peep::vm {

// Those that take classes' names throw std::runtime_error for one that is not loaded.

void report_config(Answer& answer);
void report_areas(Answer& answer);
void report_arrays(Answer& answer);
// A summary of all, and the contents of those classes' instances.
void report_objects(std::span<const std::string> class_names, Answer& answer);

void report_classes(Answer& answer);
// Of every class if none is named.
void report_layouts(std::span<const std::string> class_names, Answer& answer);
void report_modules(Answer& answer);
void report_module_ages(Answer& answer);

// Into every area if none is named.
void report_references(std::span<const std::string> area_names, Answer& answer);

}  // namespace peep::vm
