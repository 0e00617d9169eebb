// What only the later updates of each JDK have.

#include "vm/jdk/common/apart.h"

namespace peep::vm {
namespace {

const ApartMethods algorithm_verdicts{"sun/security/util/CryptoAlgorithmConstraints", {"permits"}};

}  // namespace
}  // namespace peep::vm
