import static com.sun.squawk.VM.Stats.STAT_THROW_COUNT;

import java.lang.reflect.Method;
import support.Checks;
import support.Meter;
import support.Threads;

/** THROW_COUNT: each athrow, and each exception that the VM or a native raises. */
public class Throws {
  static int zero;
  static Object nothing;

  static void check(String label, long throwCount, Threads.Body failure) throws Exception {
    Meter.expectChange(
        label,
        STAT_THROW_COUNT,
        throwCount,
        () -> {
          try {
            failure.run();
          } catch (Exception | StackOverflowError | OutOfMemoryError e) {
            zero = 0;
          }
        });
  }

  static int failBelow(int depth) {
    if (depth == 0) {
      throw new IllegalStateException();
    }
    return failBelow(depth - 1);
  }

  static synchronized void failLocked() {
    failBelow(0);
  }

  public static void main(String[] args) throws Exception {
    Object[] strings = new String[1];
    Method reflected = Throws.class.getDeclaredMethod("failLocked");
    check("made but not thrown", 0, IllegalStateException::new);
    check("athrow", 1, () -> failBelow(0));
    check("unwinding is not throwing", 1, () -> failBelow(100));
    check(
        "a handler that does not match",
        1,
        () -> {
          try {
            failBelow(3);
          } catch (ArithmeticException e) {
            zero = 0;
          }
        });
    check(
        "finally throws again",
        2,
        () -> {
          try {
            failBelow(0);
          } finally {
            zero = 0;
          }
        });
    check(
        "a synchronized block throws again",
        2,
        () -> {
          synchronized (strings) {
            failBelow(0);
          }
        });
    check("a synchronized method does not", 1, Throws::failLocked);
    check("reflection wraps", 2, () -> reflected.invoke(null));
    check("division", 1, () -> zero = 1 / zero);
    check("null", 1, () -> nothing.hashCode());
    check(
        "throwing null",
        1,
        () -> {
          throw (Exception) nothing;
        });
    check("index", 1, () -> strings[1] = "");
    check("array store", 1, () -> strings[0] = strings);
    check("cast", 1, () -> nothing = (Integer[]) strings);
    check("negative size", 1, () -> nothing = new int[zero - 1]);
    check("stack overflow", 1, () -> failBelow(-1));
    check("out of memory", 1, () -> nothing = new long[1 << 28]);
    check("a native of the VM", 1, () -> System.arraycopy(strings, 0, strings, 1, 1));
    check("a native of the JDK", 1, () -> System.mapLibraryName(null));
    check(
        "many",
        5_000,
        () -> {
          for (int i = 0; i < 5_000; i++) {
            try {
              failBelow(1);
            } catch (IllegalStateException e) {
              zero = 0;
            }
          }
        });
    Checks.finish();
  }
}
