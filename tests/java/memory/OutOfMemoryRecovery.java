// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;
import static support.Threads.start;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The heap fills in several ways, on several threads, and the program goes on afterwards. */
public class OutOfMemoryRecovery {
  static Object[] chain;

  static void exhaust(String label, Supplier<Object> allocation) {
    long count = 0;
    try {
      for (; ; count++) {
        chain = new Object[] {chain, allocation.get()};
      }
    } catch (OutOfMemoryError e) {
      chain = null;
      show(label, count > 5, e.getMessage());
    }
  }

  /** Only this frame holds the data, so unwinding it must be enough. */
  static synchronized void hoard() {
    List<long[]> data = new ArrayList<>();
    while (true) {
      data.add(new long[20_000]);
    }
  }

  public static void main(String[] args) throws Exception {
    long[] template = new long[10_000];
    exhaust("primitive arrays", () -> new byte[100_000]);
    exhaust("reference arrays", () -> new Object[5_000]);
    exhaust("arrays of arrays", () -> new int[10][5_000]);
    exhaust("clones", template::clone);
    exhaust("reflective arrays", () -> Array.newInstance(double.class, 10_000));
    start(() -> exhaust("another thread", () -> new char[50_000])).join();
    attempt(
        "held by a frame",
        () -> {
          hoard();
          return null;
        });
    show("  still locked", Thread.holdsLock(OutOfMemoryRecovery.class));

    attemptWithMessage("larger than the heap", () -> new long[100_000_000]);
    attemptWithMessage("longest array", () -> new byte[Integer.MAX_VALUE]);
    attempt("size past 32 bits", () -> new long[1 << 29]);

    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      cache.add(new SoftReference<>(new byte[1 << 20]));
    }
    show("soft references gave way", cache.stream().anyMatch(entry -> entry.get() == null));
    show("usable afterwards", new byte[20 << 20].length);
  }
}
