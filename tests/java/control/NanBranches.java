import static support.Output.show;

/** With NaN, "not less" differs from "greater or equal", so a translator must not invert a branch naively. */
public class NanBranches {
  static final double[] VALUES = {Double.NaN, -1, -0.0, 0.0, 1};

  static void doubles(double a, double b) {
    show("double", a, b, a < b, a <= b, a > b, a >= b, a == b, a != b);
    show("  negated", !(a < b), !(a <= b), !(a > b), !(a >= b), !(a == b), !(a != b));
    show("  combined", a < b || a > b, a <= b && a >= b, !(a < b) && !(a >= b));
  }

  static void floats(float a, float b) {
    show("float", a, b, a < b, a <= b, a > b, a >= b, a == b, a != b);
    show("  negated", !(a < b), !(a <= b), !(a > b), !(a >= b), !(a == b), !(a != b));
  }

  /** Counts the turns of loops whose comparison is at the bottom and at the top. */
  static void loops(double a, double b) {
    int[] turns = new int[6];
    do {
      turns[0]++;
    } while (turns[0] < 3 && a < b);
    do {
      turns[1]++;
    } while (turns[1] < 3 && !(a >= b));
    do {
      turns[2]++;
    } while (turns[2] < 3 && (float) a > (float) b);
    while (a <= b && turns[3] < 3) {
      turns[3]++;
    }
    while (!(a > b) && turns[4] < 3) {
      turns[4]++;
    }
    while (!((float) a <= (float) b) && turns[5] < 3) {
      turns[5]++;
    }
    show("  loops", turns);
  }

  public static void main(String[] args) {
    for (double a : VALUES) {
      show("constants", a, a < 0, 0 < a, !(a >= 1), !(1 >= a), a < Double.NaN, !(Float.NaN > (float) a), a != a);
      for (double b : VALUES) {
        doubles(a, b);
        floats((float) a, (float) b);
        loops(a, b);
      }
    }
  }
}
