import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;

/** Uses the foreign function and memory API, while the instruments look on. */
@SuppressWarnings("restricted")
public class Segments {
  static final Linker LINKER = Linker.nativeLinker();
  static final MethodHandle USLEEP = function("usleep", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
  static MemorySegment kept;

  /** Only its stub refers to it. */
  static final class Comparer {
    int compare(long one, long other) {
      return 0;
    }
  }

  static MethodHandle function(String name, FunctionDescriptor type) {
    return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), type);
  }

  static void awaitFile(String name) throws Throwable {
    while (!Files.exists(Path.of(name))) {
      USLEEP.invoke(20_000);
    }
  }

  static void allocate(Arena arena) {
    kept = arena.allocate(6 << 20);
  }

  static void sortInC() throws Throwable {
    FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG);
    MethodHandle compare = MethodHandles.lookup().bind(new Comparer(), "compare", type.toMethodType());
    function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
        .invoke(Arena.global().allocate(1000), 1000L, 1L, LINKER.upcallStub(compare, type, Arena.global()));
  }

  public static void main(String[] args) throws Throwable {
    sortInC();
    if (args.length > 0) {
      Thread other = Thread.startVirtualThread(() -> allocate(Arena.ofAuto()));
      USLEEP.invoke(1000);
      other.join();
      return;
    }
    System.out.println("ready");
    awaitFile("allocate");
    try (Arena arena = Arena.ofShared()) {
      allocate(arena);
      System.out.println("allocated");
      awaitFile("free");
    }
    System.out.println("freed");
    awaitFile("release");
    System.out.println("released");
  }
}
