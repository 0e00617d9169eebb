#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peep::tools {

// The parts of a colon-separated list such as PATH. An empty part means the current folder.
std::vector<std::filesystem::path> split_path_list(std::string_view list);

std::optional<std::filesystem::path> find_on_path(std::string_view program);

// The folder of the running program, with symbolic links resolved.
std::filesystem::path program_folder();

// The folder of libjvm.so and peep-api.jar.
std::filesystem::path vm_folder();
std::filesystem::path api_jar();

// Peep's folder in the user's cache. Everything in it can be made again.
std::optional<std::filesystem::path> find_cache_folder();
// The same, but throws std::runtime_error if the environment names none.
std::filesystem::path cache_folder();

}  // namespace peep::tools
