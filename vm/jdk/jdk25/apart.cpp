#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods jdk25_apart[] = {
    {"java/lang/ClassValue$ClassValueMap", {"readAccess", "associateAccess"}},
    {"sun/nio/fs/UnixFileSystem$1", {"matches"}},  // a PathMatcher
};

}  // namespace
}  // namespace peep::vm
