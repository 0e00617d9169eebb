import static support.Output.show;

import support.Garbage;

/** Operands wait on the stack, some of them uninitialised objects, while control flow splits, loops and collects. */
public class ValuesAcrossBranches {
  record Pair(Object left, Object right) {}

  static String fresh(int n) {
    Garbage.leaveGap();
    return Integer.toString(n);
  }

  static void run(int n, long wide, double real) {
    String text = fresh(n);
    show("ternaries", n + (n > 0 ? wide * (n > 1 ? real : -real) : n) - (n == 1 ? 1 : wide));
    show("conditions", n * 10 + (n > 0 && wide > 0 || real < 0 ? 1 : 0), (n > 1 ? text : null) == text);
    show(
        "switch",
        wide
            + switch (n) {
              case 0 -> n;
              case 1 -> wide = 5;
              default -> Garbage.collect(3);
            }
            + wide);
    show(
        "loop inside",
        text,
        n
            + switch (n) {
              default -> {
                int sum = 0;
                for (int i = 0; i < 100_000; i++) {
                  sum += n;
                }
                yield sum;
              }
            });
    show(
        "handler inside",
        text,
        n
            + switch (n) {
              default -> {
                try {
                  yield 6 / n;
                } catch (ArithmeticException e) {
                  yield Garbage.collect(-1);
                }
              }
            });
    Garbage.leaveGap();
    show("uninitialised", new Pair(fresh(1), new Pair(n > 0 ? fresh(2) : wide, n > 1 ? Garbage.collect(n) : text)));
    show("calls", text, fresh(4), wide, Garbage.collect(5), fresh(6), real, Garbage.collect(7), text.length());
    Object merged = n == 0 ? null : n == 1 ? new int[] {n} : fresh(n);
    show("merged types", Garbage.collect(0), merged);
  }

  public static void main(String[] args) {
    for (int n = 0; n < 3; n++) {
      run(n, 1L << 35, 0.25);
    }
  }
}
