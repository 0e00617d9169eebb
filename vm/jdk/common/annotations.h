// The JDK's annotations that speak to the VM. They count only in privileged classes.
#pragma once

#include <string_view>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

class KnownAnnotation : public Known {
 public:
  explicit KnownAnnotation(std::string_view type, const char* file = __builtin_FILE())
      : Known(Kind::class_, {type.substr(1, type.size() - 2), file}, {}, type) {}

  bool is_on(const Method& method) const {
    return method.owner->is_privileged && has_annotation(method.owner->pool(), method.attributes, descriptor);
  }
};

inline const KnownAnnotation caller_sensitive{"Ljdk/internal/reflect/CallerSensitive;"};
inline const KnownAnnotation compiled_lambda_form{"Ljava/lang/invoke/LambdaForm$Compiled;"};

}  // namespace peep::vm
