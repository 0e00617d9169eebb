import static support.Output.attempt;
import static support.Output.show;

/** Overflow, division, shifts, narrowing and the order in which operands are evaluated. */
@SuppressWarnings("lossy-conversions") // They are under test.
public class IntegerArithmetic {
  static byte smallStatic;
  byte b;
  short s;
  char c;
  long wide;
  boolean flag;

  static double mixed(byte a, long b, float c, double d, char e, long f, short g, boolean h, double i) {
    return a + b + c + d + e + f + g + (h ? i : -i);
  }

  public static void main(String[] args) {
    for (int a : new int[] {Integer.MIN_VALUE, -7, 7, Integer.MAX_VALUE}) {
      for (int b : new int[] {-1, 0, 2, -3, Integer.MIN_VALUE}) {
        attempt(
            "int " + a + " " + b,
            () ->
                (a + b)
                    + " "
                    + (a - b)
                    + " "
                    + a * b
                    + " "
                    + a / b
                    + " "
                    + Math.floorMod(a, b)
                    + " "
                    + Integer.divideUnsigned(a, b));
        attempt("  remainder", () -> a % b);
      }
    }
    for (long a : new long[] {Long.MIN_VALUE, -7, Long.MAX_VALUE}) {
      for (long b : new long[] {-1, 0, 3, 1L << 32, Long.MIN_VALUE}) {
        attempt(
            "long " + a + " " + b,
            () -> (a + b) + " " + a * b + " " + a / b + " " + (a < b) + " " + (a > b) + " " + Math.multiplyHigh(a, b));
        attempt("  remainder", () -> a % b);
      }
    }
    int pattern = 0x80000005;
    long longPattern = 0x8000000000000005L;
    for (long n : new long[] {0, 1, 31, 32, 33, 63, 64, 65, -1, -33, (1L << 32) + 2}) {
      show(
          "shift by " + n,
          (pattern << n)
              + " "
              + (pattern >> n)
              + " "
              + (pattern >>> n)
              + " "
              + (longPattern << n)
              + " "
              + (longPattern >> n)
              + " "
              + (longPattern >>> n));
    }
    for (long n : new long[] {0, 128, 255, 32768, 65535, -1, 0x180000000L, Long.MIN_VALUE}) {
      int i = (int) n;
      show(
          "narrow " + n,
          i
              + " "
              + (short) n
              + " "
              + (int) (char) n
              + " "
              + (byte) n
              + " "
              + (int) (char) (byte) n
              + " neg "
              + -i
              + " "
              + -n
              + " abs "
              + Math.abs(i));
      show(
          "  bits",
          Integer.numberOfLeadingZeros(i)
              + " "
              + Long.numberOfTrailingZeros(n)
              + " "
              + Long.bitCount(n)
              + " "
              + Integer.reverseBytes(i)
              + " "
              + Long.rotateLeft(n, 65));
      attempt("  exact", () -> Math.toIntExact(Math.multiplyExact(n, 2L)));
    }
    IntegerArithmetic o = new IntegerArithmetic();
    o.b = 127;
    o.b++;
    o.s = -1;
    o.s >>>= 1;
    o.c--;
    o.flag ^= true;
    smallStatic += 200;
    show("fields", o.b + " " + o.s + " " + (int) o.c + " " + o.flag + " " + smallStatic);
    byte[] bytes = {-128};
    short[] shorts = {32767};
    char[] chars = {0};
    long[] longs = {5, 6};
    show(
        "elements",
        --bytes[0] + " " + ++shorts[0] + " " + (int) --chars[0] + " " + longs[0]++ + " " + (longs[1] *= longs[0]));
    long copy = o.wide = longs[0] = o.wide++ - 3;
    show("chained long assignment", copy + " " + o.wide + " " + longs[0]);
    int i = Integer.MAX_VALUE - 100;
    i += 127;
    show("increment wraps", i);
    i -= 32768;
    show("wide increment", i);
    i = 5;
    i = i++ + i++ * --i;
    show("side effects", i);
    i = 10;
    i *= 0.35;
    show("compound narrowing", i);
    int[] cells = {0, 0, 0};
    i = 0;
    cells[i] = i = 2;
    show("index before value", cells[0] + " " + cells[2]);
    show("mixed arguments", mixed((byte) -1, 1L << 20, 0.5f, 0.25, '\uffff', -3, (short) -2, true, 0.125));
    show(
        "small boxes are shared",
        (Integer.valueOf(127) == Integer.valueOf(127)) + " " + (Character.valueOf('a') == Character.valueOf('a')));
    attempt(
        "unboxing null",
        () -> {
          Integer none = null;
          return none + 1;
        });
  }
}
