// The VM's answers about what is alive, for a terminal. Each takes the JSON.
#pragma once

#include <string>

namespace peep::stats {

std::string format_why(const std::string& answer);
// For an answer about one reachable object.
std::string format_why_one(const std::string& answer);
std::string format_holders(const std::string& answer);
std::string format_waste(const std::string& answer);

}  // namespace peep::stats
