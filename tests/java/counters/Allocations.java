import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_OBJECTS_TOTAL_ALLOCATED;
import static support.Checks.expectEqual;

import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import support.Checks;
import support.Meter;

/** OBJECTS_TOTAL_ALLOCATED and BYTES_TOTAL_ALLOCATED: an 8-byte header, 4-byte references, 8-byte alignment. */
public class Allocations {
  static Object sink;

  record OneInt(int a) {}

  record TwoReferences(Object a, Object b) {}

  record Mixed(byte a, long b, Object c, short d, boolean e) {}

  static void check(String label, long objects, long bytes, Callable<Object> allocation) throws Exception {
    long[] change = Meter.changes(() -> sink = allocation.call());
    expectEqual(label + ", objects", change[STAT_OBJECTS_TOTAL_ALLOCATED], objects);
    expectEqual(label + ", bytes", change[STAT_BYTES_TOTAL_ALLOCATED], bytes);
  }

  static Object many(int count, int length) {
    for (int i = 0; i < count; i++) {
      sink = new int[length];
    }
    return null;
  }

  public static void main(String[] args) throws Exception {
    check("nothing", 0, 0, () -> "a constant");
    check("an empty object", 1, 8, Object::new);
    check("padding", 1, 16, () -> new OneInt(1));
    check("two references", 1, 16, () -> new TwoReferences(null, null));
    check("packed fields", 1, 24, () -> new Mixed((byte) 1, 2, null, (short) 3, true));
    check(
        "an object that is never used",
        1,
        8,
        () -> {
          new Object();
          return null;
        });
    check("byte[0]", 1, 16, () -> new byte[0]);
    check("byte[4]", 1, 16, () -> new byte[4]);
    check("boolean[5]", 1, 24, () -> new boolean[5]);
    check("char[3]", 1, 24, () -> new char[3]);
    check("int[1]", 1, 16, () -> new int[1]);
    check("long[1]", 1, 24, () -> new long[1]);
    check("double[2]", 1, 32, () -> new double[2]);
    check("Object[5]", 1, 32, () -> new Object[5]);
    check("a large array", 1, (4 << 20) + 16, () -> new byte[4 << 20]);
    check("int[2][3]", 3, 24 + 2 * 24, () -> new int[2][3]);
    check("a clone", 1, 56, new long[5]::clone);
    check("a reflective array", 1, 32, () -> Array.newInstance(short.class, 10));
    check("a box", 1, 16, () -> Long.valueOf(1000));
    check("a cached box", 0, 0, () -> Long.valueOf(1));
    check("a capturing lambda", 1, 16, () -> (Supplier<Object>) () -> args);
    check("more than the heap holds", 100_000, 100_000 * 1016L, () -> many(100_000, 251));
    Checks.finish();
  }
}
