#include "vm/runtime/classes/origin.h"

#include "stats/plumbing/text.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

std::set<Origin>& known_origins() {
  static auto& known = *new std::set<Origin>;
  return known;
}

// A source is a path or a URL.
std::string last_name_in(std::string_view source) {
  const bool is_url = !source.starts_with('/') && source.find(':') != std::string_view::npos;
  source = source.substr(0, source.find_last_not_of("/!") + 1);
  source.remove_prefix(source.rfind('/') + 1);
  return is_url ? stats::percent_decoded(source) : std::string(source);
}

// Whether the JDK wrote this class, which has no file.
bool is_generated_by_jdk(const Class& cls) {
  const Loader& loader = *cls.loader;
  return loader.is_trusted || loader.is_for_accessors() || library::is_generated(cls);
}

Origin describe_origin(const Class& cls, const Definition& definition) {
  using enum Origin::Maker;
  const std::string_view source = definition.source;
  if (definition.is_from_image) return {last_name_in(source), jdk};
  if (cls.loader->is_boot() && source.ends_with("/peep-api.jar")) return {last_name_in(source), peep};
  if (source.find('/') != std::string_view::npos || source.ends_with(".jar")) return {last_name_in(source), user};
  return {"generated", is_generated_by_jdk(cls) ? jdk : user};
}

}  // namespace

const Origin& origin_for(const Class& cls, const Definition& definition) {
  return *known_origins().insert(describe_origin(cls, definition)).first;
}

const std::set<Origin>& origins() { return known_origins(); }

}  // namespace peep::vm
