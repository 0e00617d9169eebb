// The program's properties as they are now, read from the heap. Nothing here allocates on it or loads a class.
#pragma once

#include <map>
#include <string>

namespace peep::vm {

// Those whose key and value are both strings.
using PropertyMap = std::map<std::u16string, std::u16string>;

PropertyMap live_system_properties();
// Where the JMX agent leaves its address.
PropertyMap live_agent_properties();

}  // namespace peep::vm
