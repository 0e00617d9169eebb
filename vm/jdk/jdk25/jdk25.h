#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm {

const Release& jdk25();
Position jdk25_position_of_frame(Object* frame);

}  // namespace peep::vm
