import static support.Output.show;

import support.Digest;

/** Float and double operators and the maths that a VM runs inline, on signed zeros, infinities and NaN. */
public class RealOperators {
  static final double[] EDGES = {
    0.0,
    -0.0,
    1,
    -1,
    0.1,
    2.5,
    -3.5,
    1e17,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  public static void main(String[] args) {
    for (double a : EDGES) {
      float x = (float) a;
      Digest doubles = new Digest();
      Digest floats = new Digest();
      for (double b : EDGES) {
        float y = (float) b;
        doubles.addReals(a + b, a - b, a * b, a / b, a % b, a * b + a, Math.min(a, b), Math.max(a, b));
        floats.addReals(x + y, x - y, x * y, x / y, x % y, x * y + x, Math.min(x, y), Math.max(x, y));
      }
      show("a", a, -a, -x, doubles, floats);
      show("  double", a + 0.0, 0.0 - a, a - 0.0, a * 0.0, 1 * a, a / 3, 1 / a, a % 2, 2 % a);
      show("  float", x + 0f, 0f - x, x - 0f, x * 0f, 2f * x, x / 3, 1 / x, x % 2, 2 % x);
      show("  maths", Math.sqrt(a), Math.abs(a), Math.abs(x), Math.floor(a), Math.ceil(a), Math.rint(a), Math.round(a));
      show("  library", Math.sin(a), Math.cos(a), Math.exp(a), Math.log(a), Math.pow(a, 1.5), Math.fma(a, a, -0.01));
      show("  bits", Double.doubleToLongBits(a), Float.floatToIntBits(x));
    }
    show(
        "NaN payloads",
        Double.doubleToRawLongBits(Double.longBitsToDouble(0x7ff8000000001234L)),
        Float.floatToRawIntBits(Float.intBitsToFloat(0xffc01234)));
  }
}
