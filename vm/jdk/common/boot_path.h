// Where the boot loader finds class files: the JDK's image, -Xbootclasspath/a, and Peep's own API.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace peep::vm {

struct Class;
struct Options;

// Throws std::runtime_error if the JDK's image cannot be opened.
void open_boot_path();

bool is_jar(const std::string& path);
// A jar or a folder. Its resources are found only if the class library has yet to start, as on HotSpot.
void append_to_boot_path(Options& options, const std::string& place);

// Whether these bytes, which claim to come from `source`, are the JDK's own class of that name.
bool is_in_image(std::string_view source, std::string_view name, std::span<const uint8_t> bytes);
// Empty for a class that was generated, such as a proxy.
std::string boot_source_of(const Class& cls);

}  // namespace peep::vm
