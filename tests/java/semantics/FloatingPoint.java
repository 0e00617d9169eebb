import static support.Output.flags;
import static support.Output.show;

/** Conversions, comparisons and remainders of float and double. Operands come from arrays so nothing is folded. */
public class FloatingPoint {
  static String bits(double d) {
    return Long.toHexString(Double.doubleToLongBits(d));
  }

  static String bits(float f) {
    return Integer.toHexString(Float.floatToIntBits(f));
  }

  public static void main(String[] args) {
    double inf = Double.POSITIVE_INFINITY, nan = Double.NaN;
    double[] values = {
      nan,
      inf,
      -inf,
      0.0,
      -0.0,
      0.99,
      -0.99,
      2.5,
      -2.5,
      300.7,
      -70000.2,
      0.49999999999999994,
      2147483647.5,
      0x1p31,
      -2147483648.9,
      -2147483649.0,
      0x1p32,
      0x1p63,
      0x1.fffffffffffffp62,
      -0x1p63,
      1e300,
      Double.MIN_VALUE,
      0x1p-150,
      0x1.8p-150,
      0x1.ffffffp127
    };
    for (double d : values) {
      float f = (float) d;
      show(
          "double " + bits(d),
          (int) d
              + " "
              + (long) d
              + " "
              + (short) d
              + " "
              + (byte) d
              + " "
              + (int) (char) d
              + " round "
              + Math.round(d)
              + " rint "
              + bits(Math.rint(d))
              + " floor "
              + bits(Math.floor(d))
              + " neg "
              + bits(-d));
      show(
          "  as float " + bits(f),
          (int) f + " " + (long) f + " round " + Math.round(f) + " neg " + bits(-f) + " widened " + bits((double) f));
    }
    for (long n :
        new long[] {
          16777217,
          16777219,
          Integer.MAX_VALUE,
          (1L << 53) + 1,
          (1L << 60) + (1L << 36) + 1,
          Long.MAX_VALUE,
          Long.MIN_VALUE
        }) {
      show("from long " + n, bits((float) n) + " " + bits((double) n) + " from int " + bits((float) (int) n));
    }
    double[] few = {nan, -0.0, 0.0, 1, -inf};
    for (double a : few) {
      for (double b : few) {
        float x = (float) a, y = (float) b;
        show(
            "compare " + a + " " + b,
            flags(a < b, a <= b, a == b, a != b, a >= b, a > b, !(a < b), !(a > b))
                + " "
                + flags(x < y, x <= y, x == y, x != y, x >= y, x > y, !(x < y), !(x > y))
                + " "
                + Double.compare(a, b)
                + " min "
                + Math.min(a, b)
                + " max "
                + Math.max(x, y)
                + " sum "
                + (a + b)
                + " product "
                + x * y
                + " quotient "
                + a / b);
      }
    }
    double[][] pairs = {
      {5.5, 2},
      {-5.5, 2},
      {5.5, -2},
      {-4, 2},
      {-0.0, 3},
      {1, 0},
      {inf, 2},
      {2, inf},
      {nan, 1},
      {1e30, 7},
      {1e308, 1e-308},
      {1, 0.1}
    };
    for (double[] p : pairs) {
      show(
          "remainder " + bits(p[0]) + " " + bits(p[1]),
          bits(p[0] % p[1])
              + " "
              + bits((float) p[0] % (float) p[1])
              + " ieee "
              + bits(Math.IEEEremainder(p[0], p[1])));
    }
    double tenth = 0.1, smallest = Double.MIN_VALUE;
    float big = 16777216f;
    show("multiply then add rounds twice", bits(tenth * 10 - 1));
    show("fma rounds once", bits(Math.fma(tenth, 10, -1)));
    show("float sums stay float", bits(big + 1f + 1f));
    show("subnormals", bits(smallest / 2) + " " + bits(smallest * 3 / 2));
    show("raw NaN payload", Long.toHexString(Double.doubleToRawLongBits(Double.longBitsToDouble(0x7ff8000000000123L))));
    for (double d : new double[] {0.3, 2, 1e10}) {
      show(
          "strict " + d,
          bits(Math.sqrt(d))
              + " "
              + bits(StrictMath.sin(d))
              + " "
              + bits(StrictMath.log(d))
              + " "
              + bits(StrictMath.pow(d, 1.7))
              + " "
              + bits(StrictMath.atan2(d, 3)));
    }
    show(
        "pow special cases",
        Math.pow(nan, 0)
            + " "
            + Math.pow(1, inf)
            + " "
            + Math.pow(1, nan)
            + " "
            + Math.pow(-8, 0.5)
            + " "
            + Math.pow(-0.0, -3));
  }
}
