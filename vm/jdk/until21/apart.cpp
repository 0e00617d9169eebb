#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods until21_apart[] = {
    {"java/lang/ClassValue$ClassValueMap", {"startEntry", "finishEntry"}},
    {"java/net/URLClassLoader$3", {"next"}},  // the result of findResources
    {"jdk/internal/reflect/MethodAccessorGenerator", {"generate"}},
};

}  // namespace
}  // namespace peep::vm
