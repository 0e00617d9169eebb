import static support.Output.attempt;
import static support.Output.show;

import java.util.List;
import support.Digest;

/** Every long operator on every pair of edge values, with variables and with constants on either side. */
@SuppressWarnings("divzero")
public class LongOperators {
  static final long MIN = Long.MIN_VALUE;
  static final long MAX = Long.MAX_VALUE;
  static final long[] EDGES = {
    0, 1, -1, 7, 32, 63, 64, 65, -65, 0x7fffffffL, 0x80000000L, -0x80000000L, 0xffffffffL, 1L << 32, MIN, MIN + 1, MAX
  };

  public static void main(String[] args) {
    for (long a : EDGES) {
      Digest digest = new Digest();
      for (long b : EDGES) {
        digest.add(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, Math.multiplyHigh(a, b));
        digest.add(a < b ? 1 : 0, a <= b ? 1 : 0, a > b ? 1 : 0, a >= b ? 1 : 0, a == b ? 1 : 0, a != b ? 1 : 0);
        if (b != 0) {
          digest.add(a / b, a % b);
        }
      }
      show("a", a, -a, ~a, digest);
      show("  add", a + 1, 1 - a, a + 0x80000000L, a - -0x80000000L, a - MIN, a * -3, 0x100000001L * a);
      show("  divide", a / -1, a % -1, a / 2, a % 2, a / 10, a % (1L << 32), a / MIN, a % MIN);
      show("  bits", a & 0xffffffffL, -16 & a, a | MIN, a << 33, a << 64, a >> -1, a >>> 65, 1L << a, 1 << a, MIN >> a);
      show("  compare", a < 0, 0 < a, a <= -1, a > 0xffffffffL, 0x80000000L >= a, a == MIN, a != 1L << 32);
      attempt("  as divisor", () -> List.of(MIN / a, MIN % a, 0 / a, 100 % a));
      attempt("  by zero", () -> a % 0);
    }
  }
}
