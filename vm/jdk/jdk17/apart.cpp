#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods jdk17_apart[] = {
    {"jdk/internal/math/FormattedFloatingDecimal", {"getBuffer"}},
    {"jdk/xml/internal/SecuritySupport", {"readJAXPProperty"}},
};

}  // namespace
}  // namespace peep::vm
