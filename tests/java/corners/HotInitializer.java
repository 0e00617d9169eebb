// gc-stress-1: on
// java-flags: -Xint
import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * An initialiser's own loops run at full speed, while other threads still wait for it, and its failure still counts.
 * HotSpot 17 crashes on the last case with its JIT.
 */
public class HotInitializer {
  static final int HOT = 3000;

  static class Slow {
    static int total;
    static Thread reader;
    static int[] seen = new int[1];

    static void add(int step) {
      total += step;
    }

    int read() {
      return total;
    }

    static {
      Slow early = new Slow();
      for (int i = 0; i < HOT; i++) add(1 + early.read() % 2);
      reader = new Thread(new Reader(early, seen));
      reader.start();
      for (int i = 0; i < 100 * HOT; i++) add(1);
      total = -1;
    }
  }

  record Reader(Slow slow, int[] seen) implements Runnable {
    @Override
    public void run() {
      seen[0] = slow.read();
    }
  }

  static Failing escaped;
  static MethodHandle handle;

  static class Failing {
    static int total;

    static int next() {
      return ++total;
    }

    int viaCall() {
      return next();
    }

    static {
      escaped = new Failing();
      try {
        handle = MethodHandles.lookup().findStatic(Failing.class, "next", MethodType.methodType(int.class));
        total = (int) handle.invokeExact();
      } catch (Throwable error) {
        throw new AssertionError(error);
      }
      for (int i = 0; i < HOT; i++) total = (next() + escaped.viaCall()) % 1000;
      if (total >= 0) throw new IllegalStateException();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Slow.reader.join();
    show("another thread saw", Slow.seen[0]);
    attempt("the initialiser", Failing::new);
    attempt("a static call from an instance that it left", () -> escaped.viaCall());
    attempt("a static call", () -> Failing.next());
    attempt("a handle that it left", () -> (int) handle.invokeExact());
  }
}
