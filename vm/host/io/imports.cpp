#include "vm/host/io/imports.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "vm/host/processor/processor.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {
namespace {

std::span<const Elf64_Phdr> segments_of(const link_map& library) {
  struct Search {
    const link_map& library;
    std::span<const Elf64_Phdr> found;
  } search{library, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* data) {
        Search& wanted = *static_cast<Search*>(data);
        if (object->dlpi_name == wanted.library.l_name) wanted.found = {object->dlpi_phdr, object->dlpi_phnum};
        return static_cast<int>(!wanted.found.empty());
      },
      &search);
  return search.found;
}

uint64_t dynamic_entry(const link_map& library, int64_t tag) {
  for (const Elf64_Dyn* entry = library.l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

// glibc relocates the addresses in a dynamic section, unless that is read-only.
template <class T>
const T* dynamic_table(const link_map& library, int64_t tag) {
  const bool is_relocated = std::ranges::any_of(segments_of(library), [](const Elf64_Phdr& segment) {
    return segment.p_type == PT_DYNAMIC && (segment.p_flags & PF_W) != 0;
  });
  return reinterpret_cast<const T*>(dynamic_entry(library, tag) + (is_relocated ? 0 : library.l_addr));
}

std::span<const Elf64_Rela> relocations(const link_map& library, int64_t table_tag, int64_t size_tag) {
  return {dynamic_table<Elf64_Rela>(library, table_tag), dynamic_entry(library, size_tag) / sizeof(Elf64_Rela)};
}

// The whole pages that the dynamic linker made read-only once it had relocated them.
std::span<std::byte> sealed_pages(const link_map& library) {
  const auto page_of = [&](uint64_t offset) {
    return reinterpret_cast<std::byte*>((library.l_addr + offset) & -static_cast<uint64_t>(getpagesize()));
  };
  for (const Elf64_Phdr& segment : segments_of(library)) {
    if (segment.p_type == PT_GNU_RELRO) return {page_of(segment.p_vaddr), page_of(segment.p_vaddr + segment.p_memsz)};
  }
  return {};
}

void protect(const link_map& library, int protection) {
  const std::span<std::byte> pages = sealed_pages(library);
  if (!pages.empty() && mprotect(pages.data(), pages.size(), protection) != 0) {
    fatal(fmt::format("cannot redirect the blocking calls of {}: {}", library.l_name, std::strerror(errno)));
  }
}

}  // namespace

void replace_imports(const link_map& library, std::span<const Replacement> replacements) {
  const auto* symbols = dynamic_table<Elf64_Sym>(library, DT_SYMTAB);
  const auto* names = dynamic_table<char>(library, DT_STRTAB);
  protect(library, PROT_READ | PROT_WRITE);
  for (const auto table : {relocations(library, DT_JMPREL, DT_PLTRELSZ), relocations(library, DT_RELA, DT_RELASZ)}) {
    for (const Elf64_Rela& relocation : table) {
      if (!processor::is_import_relocation(ELF64_R_TYPE(relocation.r_info))) continue;
      const std::string_view name = names + symbols[ELF64_R_SYM(relocation.r_info)].st_name;
      const auto found = std::ranges::find(replacements, name, &Replacement::symbol);
      if (found != replacements.end())
        *reinterpret_cast<void**>(library.l_addr + relocation.r_offset) = found->function;
    }
  }
  protect(library, PROT_READ);
}

std::vector<const char*> needed_libraries(const link_map& library) {
  const auto* names = dynamic_table<char>(library, DT_STRTAB);
  std::vector<const char*> needed;
  for (const Elf64_Dyn* entry = library.l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED) needed.push_back(names + entry->d_un.d_val);
  }
  return needed;
}

}  // namespace peep::vm
