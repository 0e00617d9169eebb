#include "vm/runtime/exceptions/causes.h"

#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library/errors.h"

namespace peep::vm {

std::string describe_with_causes(Object* throwable) {
  constexpr int kMostDescribed = 8;
  std::string text;
  Object* previous = nullptr;
  for (int count = 0; count < kMostDescribed && throwable != nullptr && throwable != previous; ++count) {
    text += (count == 0 ? "" : ", caused by ") + throwable->cls().java_name();
    if (Object* message = throwable->get(throwable_message)) text += ": " + string_text(message);
    previous = std::exchange(throwable, throwable->get(throwable_cause));
  }
  return text;
}

}  // namespace peep::vm
