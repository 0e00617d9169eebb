#include "vm/jdk/common/live_properties.h"

#include <set>

#include "stats/plumbing/utf8.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

const KnownStatic<Object*> system_properties{"java/lang/System", "props"};
const KnownClass vm_support_class{"jdk/internal/vm/VMSupport"};
const KnownStatic<Object*> agent_properties{"jdk/internal/vm/VMSupport", "agentProps"};

const KnownField<Object*> properties_map{"java/util/Properties", "map"};
const KnownField<Object*> properties_defaults{"java/util/Properties", "defaults"};

const KnownField<Array*> map_table{"java/util/concurrent/ConcurrentHashMap", "table", "[L"};
constexpr std::string_view kMapNode = "java/util/concurrent/ConcurrentHashMap$Node";
const KnownField<Object*> node_key{kMapNode, "key"}, node_value{kMapNode, "val"}, node_next{kMapNode, "next"};
constexpr std::string_view kTreeBin = "java/util/concurrent/ConcurrentHashMap$TreeBin";
const KnownClass tree_bin_class{kTreeBin};
const KnownField<Object*> tree_bin_first{kTreeBin, "first"};
constexpr std::string_view kMovedBin = "java/util/concurrent/ConcurrentHashMap$ForwardingNode";
const KnownClass moved_bin_class{kMovedBin};
const KnownField<Array*> moved_bin_table{kMovedBin, "nextTable", "[L"};

bool is_whole_string(Object* object) {
  return object != nullptr && string_class.is(object->cls()) && string_array(object) != nullptr;
}

// A thread may have been switched out while it was moving the bins to a table of twice the length.
void read_bin(Array* table, int32_t index, PropertyMap& found) {
  Object* node = table->at(index);
  if (node != nullptr && moved_bin_class.is(node->cls())) {
    read_bin(node->get(moved_bin_table), index, found);
    return read_bin(node->get(moved_bin_table), index + table->length, found);
  }
  if (node != nullptr && tree_bin_class.is(node->cls())) node = node->get(tree_bin_first);
  for (; node != nullptr; node = node->get(node_next)) {
    Object* key = node->get(node_key);
    Object* value = node->get(node_value);
    if (is_whole_string(key) && is_whole_string(value)) found.emplace(string_chars(key), string_chars(value));
  }
}

PropertyMap read_properties(Object* first) {
  const NoAllocation no_allocation;
  PropertyMap found;
  std::set<Object*> seen;
  for (Object* layer = first; layer != nullptr && seen.insert(layer).second; layer = layer->get(properties_defaults)) {
    Object* map = layer->get(properties_map);
    Array* table = map != nullptr ? map->get(map_table) : nullptr;
    for (int32_t index = 0; table != nullptr && index < table->length; ++index) read_bin(table, index, found);
  }
  return found;
}

}  // namespace

PropertyMap live_system_properties() { return read_properties(system_properties.get()); }

// The class library makes its copy only when it is first asked.
PropertyMap live_agent_properties() {
  PropertyMap found = read_properties(vm_support_class.if_loaded() != nullptr ? agent_properties.get() : nullptr);
  for (const auto& [key, value] : properties::for_agents()) {
    found.emplace(stats::decode_utf8(key), stats::decode_utf8(value));
  }
  return found;
}

}  // namespace peep::vm
