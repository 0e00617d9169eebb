// jdk: 25+
// java-flags: --enable-native-access=ALL-UNNAMED

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import support.C;
import support.NativeLibrary;

/** The three kinds of lookup, and the life of a library that an arena holds. */
@SuppressWarnings("restricted")
public class ForeignLookups {
  static final Linker LINKER = Linker.nativeLinker();

  static MethodHandle function(SymbolLookup lookup, String name, FunctionDescriptor type) {
    return LINKER.downcallHandle(lookup.findOrThrow(name), type);
  }

  static String text(Object pointer) {
    return ((MemorySegment) pointer).reinterpret(Integer.MAX_VALUE).getString(0);
  }

  public static void main(String[] args) {
    SymbolLookup libc = LINKER.defaultLookup();
    show("default", libc.find("no_such_function").isPresent(), libc.find("JVM_Halt").isPresent());
    show("libm", C.call(function(libc, "ldexp", of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT)), 1.5, 4));
    show("strerror", text(C.call(function(libc, "strerror", of(ADDRESS, JAVA_INT)), 2)));
    Object path = C.call(function(libc, "getenv", of(ADDRESS, ADDRESS)), Arena.ofAuto().allocateFrom("PATH"));
    show("getenv", text(path).equals(System.getenv("PATH")));

    SymbolLookup byName = SymbolLookup.libraryLookup("libc.so.6", Arena.global());
    for (String name : new String[] {"strlen", "read"}) {
      show("by name", name, byName.findOrThrow(name).address() == libc.findOrThrow(name).address());
    }
    attemptWithMessage("missing", () -> SymbolLookup.libraryLookup("libno_such_library.so", Arena.global()));

    for (int round = 0; round < 2; round++) {
      MethodHandle next;
      try (Arena arena = Arena.ofConfined()) {
        SymbolLookup library = SymbolLookup.libraryLookup(Path.of(NativeLibrary.path("foreign_counter")), arena);
        next = function(library, "next_count", of(JAVA_INT));
        show("loaded anew", C.call(next), C.call(next), library.findOrThrow("count").reinterpret(4).get(JAVA_INT, 0));
      }
      attempt("unloaded", () -> C.call(next));
    }

    show("loader, before", SymbolLookup.loaderLookup().find("next_count").isPresent());
    NativeLibrary.load("foreign_counter");
    show("loader, after", C.call(function(SymbolLookup.loaderLookup(), "next_count", of(JAVA_INT))));
  }
}
