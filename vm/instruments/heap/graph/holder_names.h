// What a person would say holds an object: a field of the program's if there is one, or else a root.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vm/instruments/heap/graph/heap_graph.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {

// The field at this offset, in references, of an instance or of the class's statics.
const Field* field_at(const Class& cls, uint32_t slot, bool is_static);

class HolderNames {
 public:
  using Id = uint32_t;
  static constexpr Id kNone = UINT32_MAX;

  explicit HolderNames(const HeapGraph& graph) : graph_(graph) {}

  // For a node under node 0.
  Id of_root(uint32_t node);
  // The field by which any other is reached, if that says more than `outer`, the name of its parent's holder. The
  // fields of collections and of code out of focus say more only than a vague name.
  Id of_field(uint32_t node, Id outer);

  // For an object that only waits to be finalised or cleaned up after.
  Id of_leftover(uint32_t node) { return id_of("dead " + stable_name(*class_table[graph_.nodes[node].class_id])); }

  // As "threads" is.
  bool is_vague(Id name) { return names_.at(name).value; }
  const std::string& text(Id name) { return names_.at(name).key; }

 private:
  struct FieldName {
    Id name = kNone;
    bool is_programs = false;
  };

  Id id_of(const std::string& text, bool is_vague = false);
  FieldName name_field(const Field& field);
  const std::vector<FieldName>& fields_of(uint32_t class_id);

  const HeapGraph& graph_;
  Numbering<std::string, bool, std::hash<std::string>> names_;
  std::vector<std::optional<std::vector<FieldName>>> by_class_{class_id_limit()};  // and then by slot
};

}  // namespace peep::vm
