// Most of a short test's time would go on loading, linking and translating what the one before it did too. So a fork
// tells its parent of that work, and the parent does what two forks have needed. None of it runs the user's code, and
// none is counted or takes time, so it changes no count.
#pragma once

#include <string>
#include <string_view>

namespace peep::vm::suite {

// In a new fork, and at its end.
void begin_noting_lessons();
std::string noted_lessons();

// In the parent. Runs Java code.
void learn(std::string_view lessons);

}  // namespace peep::vm::suite
