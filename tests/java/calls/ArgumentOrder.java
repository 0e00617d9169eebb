// gc-stress-1: on
import static support.Output.show;

import java.util.List;

/** Arguments that are the caller's own parameters, permuted, repeated, or the results of other calls. */
public class ArgumentOrder {
  static String rotate(int turns, int a, long b, Object c, int d, long e, Object f) {
    return turns == 0 ? List.of(a, b, c, d, e, f).toString() : rotate(turns - 1, d, e, f, a + 1, b, c);
  }

  /** The callee's stores to its parameters must not reach the caller's locals. */
  static long clobber(int a, long b, int[] c) {
    a *= 2;
    b += a;
    c = new int[] {c[0] + 1};
    return b + c[0];
  }

  static int subtract(int a, int b) {
    return a - b;
  }

  static double second(long ignored, double value) {
    return value;
  }

  static int count(Object... values) {
    return values.length;
  }

  public static void main(String[] args) {
    for (int turns = 0; turns < 4; turns++) {
      show("rotated", rotate(turns, 1, 2L << 40, "c", 4, -5, 'f'));
    }
    int a = 3 + args.length;
    long b = 1L << 36;
    int[] c = {9};
    show("clobbered", clobber(a, b, c), clobber(a, a, c), a, b, c);
    show("nested", subtract(subtract(a, 1), subtract(subtract(10, a), subtract(a, a))), subtract(a++, a++), a);
    a = subtract(100, a);
    clobber(a, b, c);
    show("results", a, second(clobber(1, 2, c), second(b, 0.5) + a), count(), count(a, b, count(c, c)));
  }
}
