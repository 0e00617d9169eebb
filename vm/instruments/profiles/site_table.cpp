#include "vm/instruments/profiles/site_table.h"

#include <span>
#include <vector>

#include "vm/runtime/code/code.h"

namespace peep::vm {
namespace {

constexpr size_t kFirstTableSize = 1024;
// Every static initialiser's code is discarded, which is too often to empty the tables each time.
constexpr size_t kMaxRetiredWords = 1 << 19;

std::vector<SiteTable*> tables_in_use;
std::vector<std::vector<uint64_t>> retired_instructions;
size_t retired_words = 0;

}  // namespace

void SiteTable::add(Entry entry) {
  if (count_ == 0) tables_in_use.push_back(this);
  if (2 * ++count_ > mask_) {
    const std::span old(entries_, mask_ + 1);
    mask_ = std::max(2 * old.size(), kFirstTableSize) - 1;
    entries_ = new Entry[mask_ + 1]{};
    for (const Entry& kept : old) {
      if (kept.value != 0) entry_for(kept.address, kept.key) = kept;
    }
    if (old.data() != &no_entry_) delete[] old.data();
  }
  entry_for(entry.address, entry.key) = entry;
}

void forget_sites() {
  for (SiteTable* table : tables_in_use) {
    delete[] table->entries_;
    *table = {};
  }
  tables_in_use.clear();
  site_generation += uint64_t{1} << 32;
  retired_instructions.clear();
  retired_words = 0;
}

void retire_code(Code& code) {
  if (tables_in_use.empty()) return;
  retired_words += code.words.size();
  retired_instructions.push_back(std::move(code.words));
  if (retired_words > kMaxRetiredWords) forget_sites();
}

}  // namespace peep::vm
