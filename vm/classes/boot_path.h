// Where the boot loader finds class files: the JDK's image, -Xbootclasspath/a, and Peep's own API.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Class;

struct BootClassFile {
  std::vector<uint8_t> bytes;
  std::string source;  // "jrt:/java.base", or a path
};

// Throws std::runtime_error if the JDK's image cannot be opened.
void open_boot_path();

std::optional<BootClassFile> read_boot_class(std::string_view name);
// Empty for a class that was generated, such as a proxy.
std::string boot_source_of(const Class& cls);

}  // namespace peep::vm
