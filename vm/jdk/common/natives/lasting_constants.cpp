#include "vm/jdk/common/natives/lasting_constants.h"

#include <string>
#include <unordered_map>
#include <utility>

#include "vm/classfile/annotations.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// With its tag, as a class file has it. Empty unless it is a text or a number.
std::string entry_of(const ConstantPool& pool, unsigned index) {
  using enum ConstantTag;
  const ConstantTag tag = pool.tag(index);
  if (tag == unusable || tag > double_) return {};
  const size_t size = tag == utf8 ? 2 + pool.utf8(index).size() : (tag >= long_ ? 8 : 4);
  return {reinterpret_cast<const char*>(pool.contents(index, tag) - 1), 1 + size};
}

void write_u2(uint8_t* at, size_t value) {
  at[0] = static_cast<uint8_t>(value >> 8);
  at[1] = static_cast<uint8_t>(value);
}

class AddedConstants {
 public:
  explicit AddedConstants(const ConstantPool& first) : first_(first), count_(first.size()) {
    for (unsigned index = 0; index < first.size(); ++index) indices_.try_emplace(entry_of(first, index), index);
  }

  // 0, which the library refuses, for what no annotation may name or when the pool is full.
  uint16_t index_for(const ConstantPool& pool, unsigned index) {
    const std::string entry = entry_of(pool, index);
    if (const auto known = indices_.find(entry); known != indices_.end()) return known->second;
    const size_t slots = pool.tag(index) >= ConstantTag::long_ ? 2 : 1;
    if (count_ + slots > UINT16_MAX) return 0;
    bytes_.insert(bytes_.end(), entry.begin(), entry.end());
    return indices_[entry] = std::exchange(count_, count_ + slots);
  }

  void finish_adding() {
    write_u2(bytes_.data(), count_ - first_.size() + 1);
    ByteReader reader(bytes_);
    pool_ = ConstantPool(reader, first_.version());
  }

  size_t count() const { return count_; }
  LastingConstant at(unsigned index) const { return {pool_, static_cast<unsigned>(index - first_.size() + 1)}; }

 private:
  const ConstantPool& first_;
  size_t count_;
  std::unordered_map<std::string, uint16_t> indices_;
  std::vector<uint8_t> bytes_{0, 0};  // a count, and the entries
  ConstantPool pool_;
};

std::unordered_map<const Class*, AddedConstants>& added_constants() {
  static auto& by_class = *new std::unordered_map<const Class*, AddedConstants>;
  return by_class;
}

void forget_added_constants(std::span<Class* const> classes) {
  for (const Class* cls : classes) added_constants().erase(cls);
}

}  // namespace

std::vector<uint8_t> with_lasting_indices(const ClassVersion& version, std::string_view attribute_name,
                                          Bytes contents) {
  std::vector<size_t> offsets;
  try {
    offsets = find_annotation_indices(attribute_name, contents);
  } catch (const FormatError&) {
    return {};  // as malformed as the attribute, so the library throws its own error when it decodes it
  }
  events::classes_unloading.listen(forget_added_constants);
  const Class& cls = version.owner;
  AddedConstants& added = added_constants().try_emplace(&cls, cls.first_version().pool()).first->second;
  std::vector<uint8_t> copy(contents.begin(), contents.end());
  for (const size_t offset : offsets) write_u2(&copy[offset], added.index_for(version.pool(), read_u2(&copy[offset])));
  added.finish_adding();
  return copy;
}

size_t lasting_constant_count(const Class& cls) {
  const auto added = added_constants().find(&cls);
  return added != added_constants().end() ? added->second.count() : cls.first_version().pool().size();
}

LastingConstant lasting_constant(const Class& cls, unsigned index) {
  const ConstantPool& first = cls.first_version().pool();
  if (index < first.size() || !added_constants().contains(&cls)) return {first, index};
  return added_constants().at(&cls).at(index);
}

}  // namespace peep::vm
