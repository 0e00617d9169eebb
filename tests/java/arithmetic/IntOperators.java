import static support.Output.attempt;
import static support.Output.show;

import java.util.List;
import support.Digest;

/** Every int operator on every pair of edge values, with variables and with constants on either side. */
@SuppressWarnings("divzero")
public class IntOperators {
  static final int MIN = Integer.MIN_VALUE;
  static final int MAX = Integer.MAX_VALUE;
  static final int[] EDGES = {
    0, 1, -1, 2, -2, 7, 31, 32, 33, -33, 127, -128, 255, 32767, -32768, 65536, MIN, MIN + 1, MAX
  };

  public static void main(String[] args) {
    for (int a : EDGES) {
      Digest digest = new Digest();
      for (int b : EDGES) {
        digest.add(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
        digest.add(a < b ? 1 : 0, a <= b ? 1 : 0, a > b ? 1 : 0, a >= b ? 1 : 0, a == b ? 1 : 0, a != b ? 1 : 0);
        if (b != 0) {
          digest.add(a / b, a % b);
        }
      }
      show("a", a, -a, ~a, digest);
      show("  add", a + 1, a - 1, 1 - a, a + 40000, a - MIN, MIN - a, a * -3, 65537 * a);
      show("  divide", a / 1, a / -1, a % -1, a / 2, a % 2, a / -8, a % 8, a / 7, a / MIN, a % MIN);
      show("  bits", a & 0xff, -16 & a, a | MIN, a ^ 0x5555, a << 33, a >> -1, a >>> 32, 1 << a, MIN >> a, -1 >>> a);
      show("  compare", a < 0, 0 < a, a <= -1, 7 >= a, a > 32767, a == MIN, MAX != a);
      attempt("  as divisor", () -> List.of(MIN / a, MIN % a, 0 / a, 100 % a));
      attempt("  by zero", () -> a / 0);
    }
  }
}
