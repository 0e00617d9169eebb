// The census and the heap dump, as jmap and jcmd show them.
#pragma once

#include <string>

#include "vm/instruments/attach/answer.h"

namespace peep::vm::attach {

// Unlike HotSpot's, it finds the live objects without collecting.
std::string class_histogram(bool live_only);
// Returns the line that says where it is.
std::string save_histogram(const std::string& histogram, const std::string& path);

struct DumpWish {
  std::string path;
  bool live_only = true;  // which takes a collection
  bool compress = false;
  bool overwrite = false;
};
Answer heap_dump(const DumpWish& wish);

Answer full_collection();

}  // namespace peep::vm::attach
