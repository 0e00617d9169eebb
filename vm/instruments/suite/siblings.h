// Before a test, Jupiter searches every method of its class for a dozen annotations. With a fork for each test that is
// quadratic, and takes longer than most tests do. So reflection lists no other test until the user's code first runs.
#pragma once

#include <string>

namespace peep::vm::suite {

void hide_tests_but(std::string method_name);
void reveal_tests();

}  // namespace peep::vm::suite
