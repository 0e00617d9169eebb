#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm {

const Release& jdk21();

}  // namespace peep::vm
