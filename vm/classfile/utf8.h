// The text of class files, and of JNI, is modified UTF-8.
#pragma once

#include "stats/plumbing/utf8.h"

namespace peep::vm {

using stats::decode_utf8;
using stats::encode_modified_utf8;

}  // namespace peep::vm
