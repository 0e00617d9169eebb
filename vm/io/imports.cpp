#include "vm/io/imports.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "vm/exceptions/raise.h"

namespace peep::vm {
namespace {

// glibc has already relocated the entries that are addresses.
uint64_t dynamic_entry(const link_map& library, int64_t tag) {
  for (const Elf64_Dyn* entry = library.l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

std::span<const Elf64_Rela> relocations(const link_map& library, int64_t table_tag, int64_t size_tag) {
  return {reinterpret_cast<const Elf64_Rela*>(dynamic_entry(library, table_tag)),
          dynamic_entry(library, size_tag) / sizeof(Elf64_Rela)};
}

// The whole pages that the dynamic linker made read-only once it had relocated them.
std::span<std::byte> sealed_pages(const link_map& library) {
  const auto page_of = [&](uint64_t offset) {
    return reinterpret_cast<std::byte*>((library.l_addr + offset) & -static_cast<uint64_t>(getpagesize()));
  };
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(library.l_addr);
  const std::span segments(reinterpret_cast<const Elf64_Phdr*>(library.l_addr + header->e_phoff), header->e_phnum);
  for (const Elf64_Phdr& segment : segments) {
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
  const auto* symbols = reinterpret_cast<const Elf64_Sym*>(dynamic_entry(library, DT_SYMTAB));
  const auto* names = reinterpret_cast<const char*>(dynamic_entry(library, DT_STRTAB));
  protect(library, PROT_READ | PROT_WRITE);
  for (const auto table : {relocations(library, DT_JMPREL, DT_PLTRELSZ), relocations(library, DT_RELA, DT_RELASZ)}) {
    for (const Elf64_Rela& relocation : table) {
      const auto type = ELF64_R_TYPE(relocation.r_info);
      if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) continue;
      const std::string_view name = names + symbols[ELF64_R_SYM(relocation.r_info)].st_name;
      const auto found = std::ranges::find(replacements, name, &Replacement::symbol);
      if (found != replacements.end())
        *reinterpret_cast<void**>(library.l_addr + relocation.r_offset) = found->function;
    }
  }
  protect(library, PROT_READ);
}

}  // namespace peep::vm
