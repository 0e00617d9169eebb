// A translation as text, beside its bytecode and source lines. Listing resolves nothing and leaves the Java heap alone.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "interp/listing/outline.h"

namespace peep::vm {

struct Class;

// The text of a line of the class's source file, or nothing.
using SourceLookup = std::function<std::string_view(const Class& cls, int line)>;

// As the code stands now, under a title that ends in `stage`. Every method that it inlines must be loaded.
std::string list_code(const Code& code, const Outline& outline, std::string_view stage, const SourceLookup& source);

}  // namespace peep::vm
