import static support.Output.attempt;
import static support.Output.show;

/** Every conversion, alone and chained, so that stale high bits of a register would show. */
public class Conversions {
  static final long[] INTEGERS = {
    0,
    -1,
    128,
    -129,
    0x8000,
    0xffff,
    0x1000001,
    0x7fffffffL,
    0x80000000L,
    0x1ffffff80L,
    (1L << 53) + 1,
    0x4000004000000001L,
    Long.MIN_VALUE,
    Long.MAX_VALUE
  };
  static final double[] REALS = {
    -0.0,
    0.99,
    -1.99,
    300.5,
    2147483647.5,
    2147483648.0,
    -2147483649.0,
    0x1p63,
    -0x1p63,
    1e-50,
    1e300,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  static int low(long value) {
    return (int) value;
  }

  public static void main(String[] args) {
    int[] table = {10, 11, 12};
    for (long value : INTEGERS) {
      int narrow = (int) value;
      show("long", value, narrow, (float) value, (double) value, (long) (int) value, (long) low(value));
      show("  int", (byte) narrow, (short) narrow, (int) (char) narrow, (float) narrow, (double) narrow);
      show("  chained", (long) (narrow + narrow), (long) (narrow >>> 1), (long) (char) (byte) narrow, narrow == 0);
      attempt("  as an index", () -> table[(int) (value << 32 | 1)]);
    }
    for (double value : REALS) {
      float narrow = (float) value;
      show("double", value, (int) value, (long) value, narrow, (byte) value, (int) (char) value);
      show("  float", (int) narrow, (long) narrow, (double) narrow, (short) narrow, (long) (int) narrow);
    }
  }
}
