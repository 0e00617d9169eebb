#include "tools/launcher/text_locale.h"

#include <langinfo.h>

#include <algorithm>
#include <clocale>

namespace peep::tools {

bool locale_is_ascii() {
  locale_t locale = newlocale(LC_ALL_MASK, "", nullptr);
  if (locale == nullptr) return true;
  const bool ascii = std::string_view(nl_langinfo_l(CODESET, locale)) == "ANSI_X3.4-1968";
  freelocale(locale);
  return ascii;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace peep::tools
