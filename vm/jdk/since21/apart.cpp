#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods since21_apart[] = {
    {"java/util/Formatter", {"getDecimalFormatSymbols"}},
};

}  // namespace
}  // namespace peep::vm
