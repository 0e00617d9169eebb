#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods jdk25_apart[] = {
    {"java/lang/ClassValue$ClassValueMap", {"readAccess", "associateAccess"}},
};

}  // namespace
}  // namespace peep::vm
