// The parts that several answers have. All text that they return is safe for a terminal.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

namespace peep::stats::answers {

using nlohmann::json;

struct StrengthWords {
  const char* key;
  const char* holders;
};
inline constexpr StrengthWords kWeakerStrengths[] = {{"soft", "soft references"},
                                                     {"weak", "weak references"},
                                                     {"final", "the finalizer"},
                                                     {"phantom", "phantom references"}};

std::string text_at(const json& object, const char* key);
uint64_t number_at(const json& object, const char* key);
// "12.5 MiB".
std::string size_at(const json& object, const char* key);

// " born since the mark", if that was asked.
const char* describe_scope(const json& answer);
// ", held only by soft references", or nothing for a strong one.
std::string describe_strength(const json& group);
// With an array's length, a class's name or a string's text.
std::string describe_object(const json& object);

// Each is whole lines, indented.
std::string describe_root_and_steps(const json& path);
std::string describe_births(const json& group);

// "at Main.login(Main.java:5), called by Main.main".
std::string describe_place(const json& site);
// A paragraph, unless sites are being recorded.
const char* advise_on_sites(const json& answer);

}  // namespace peep::stats::answers
