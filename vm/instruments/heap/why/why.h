// The answers of `peep why`, each one line of JSON. stats/answers/ makes the text. All throw std::runtime_error.
#pragma once

#include <string>

#include "vm/instruments/heap/graph/question.h"

namespace peep::vm {

struct Object;

// `class_name` is as a person typed it.
void answer_why(const std::string& class_name, const GraphQuestion& question, std::string& reply);
void answer_why(Object* object, std::string& reply);
// What retains most.
void answer_holders(const GraphQuestion& question, std::string& reply);

}  // namespace peep::vm
