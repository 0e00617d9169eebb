import static support.Output.ownFrames;
import static support.Output.show;

import java.util.function.IntUnaryOperator;

/** A small callee that has run a million times still shows in the trace, with its line, when it finally throws. */
public class HotCalleeThrows {
  static final int TURNS = 1_000_000;

  static class Cell {
    Cell next;
    Object value = "text";

    Cell next() {
      return next;
    }

    Object nextValue() {
      return next().value;
    }

    String text() {
      return (String) value;
    }

    synchronized int checked(int n) {
      if (n == 0) {
        throw new IllegalStateException();
      }
      return n;
    }
  }

  static class Ratio {
    final int value;

    Ratio(int n) {
      value = divide(n);
    }
  }

  static int divide(int n) {
    return TURNS / n;
  }

  static int element(int[] array, int index) {
    return array[index];
  }

  static int indirect(int[] array, int index) {
    return 1 + element(array, index);
  }

  static void run(String label, IntUnaryOperator step) {
    long sum = 0;
    int left = TURNS;
    try {
      for (; left >= 0; left--) {
        sum += step.applyAsInt(left);
      }
    } catch (RuntimeException e) {
      show(label, left, sum, e.getClass(), ownFrames(e));
    }
  }

  public static void main(String[] args) {
    int[] array = {1, 2};
    Cell good = new Cell();
    good.next = good;
    Cell bad = new Cell();
    bad.value = 1;
    run("division", n -> divide(n));
    run("two levels", n -> indirect(array, n == 0 ? 2 : n & 1));
    run("null in the callee", n -> (n == 0 ? bad : good).nextValue() == null ? 0 : 1);
    run("null receiver", n -> (n == 0 ? null : good).next() == null ? 0 : 1);
    run("cast", n -> (n == 0 ? bad : good).text().length());
    run("constructor", n -> new Ratio(n).value);
    run("synchronized", good::checked);
    show("lock released", !Thread.holdsLock(good));
  }
}
