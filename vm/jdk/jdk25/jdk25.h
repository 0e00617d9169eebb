#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm {

const Release& jdk25();
std::string jdk25_describe_seal_breach(Class& cls, Class& sealed, SealBreach breach);
Position jdk25_position_of_frame(Object* frame);

}  // namespace peep::vm
