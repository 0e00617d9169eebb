#include "vm/runtime/library/natives.h"

#include <algorithm>
#include <array>

namespace peep::vm {

const KnownClass direct_buffer_interface{"sun/nio/ch/DirectBuffer"};
const KnownField<int64_t> buffer_address{"java/nio/Buffer", "address"};
const KnownField<int32_t> buffer_capacity{"java/nio/Buffer", "capacity"};

const KnownClass native_library_loader{"jdk/internal/loader/NativeLibraries"};
const KnownMethod<Object*()> native_library_requester{"jdk/internal/loader/NativeLibraries", "getFromClass",
                                                      "()Ljava/lang/Class;"};

const KnownMethod<void(int32_t)> dispatch_signal{"jdk/internal/misc/Signal", "dispatch", "(I)V"};

std::string_view library::base_native_library() { return "java"; }

bool library::takes_memory_for_objects(std::string_view file_name) {
  // The JDK's own, and then the system's that do the same work in a distribution's build.
  constexpr std::array kPrefixes = {"libzip.",         "libnio.",      "libjavajpeg.", "liblcms.",
                                    "libfontmanager.", "libfreetype.", "libj2pkcs11.", "libz.",
                                    "libjpeg.",        "liblcms2.",    "libharfbuzz."};
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return file_name.starts_with(prefix); });
}

bool library::can_block(std::string_view file_name) {
  constexpr std::array kBlockingLibraries = {"libjava.so", "libnet.so", "libnio.so", "libsctp.so", "libattach.so"};
  return std::ranges::find(kBlockingLibraries, file_name) != kBlockingLibraries.end();
}

}  // namespace peep::vm
