#pragma once

#include <functional>
#include <string>

namespace peep::vm::attach {

// What a request comes to. Making one allocates nothing on the Java heap and runs no Java code. To refuse, throw
// std::runtime_error.
struct Answer {
  using Work = std::function<std::string()>;

  std::string text{};
  std::string intervention{};  // for the report, if the request changes the run
  Work java_work{};            // for the listener, which then supplies the text
};

}  // namespace peep::vm::attach
