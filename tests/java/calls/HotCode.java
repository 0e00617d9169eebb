// gc-stress-1: on
import static support.Output.show;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.function.IntUnaryOperator;

/** What must stay the same once a method is hot, translated again, and entered in the middle of a loop. */
public class HotCode {
  static final int HOT = 5_000;

  static int twice(int value) {
    return value * 2;
  }

  static boolean isOdd(int value) {
    return value % 2 != 0;
  }

  static int assignsItsArgument(int value) {
    value += 3;
    return value;
  }

  /** Each loop is still cold when the one before it has the method optimised. */
  static String loopsInTurn() {
    StringBuilder kept = new StringBuilder("kept");
    long sum = 0;
    double product = 1;
    for (int i = 0; i < HOT; i++) {
      sum += twice(i);
    }
    for (int i = 0; i < HOT; i++) {
      product *= isOdd(i) && !isOdd(i + 1) ? 1.0001 : 0.9999;
    }
    for (int i = 0; i < HOT; i++) {
      for (int j = 0; j < 3; j++) {
        sum += i + assignsItsArgument(i) + (j = assignsItsArgument(j) - 3);
      }
    }
    return kept.append(sum).append(product).toString();
  }

  static int sumOf(IntUnaryOperator function) {
    int sum = 0;
    for (int i = 0; i < HOT; i++) {
      sum += 7 + function.applyAsInt(i);
    }
    return sum;
  }

  @SuppressWarnings("removal")
  static int distinctContexts() {
    var context = AccessController.getContext();
    PrivilegedAction<Object> action = AccessController::getContext;
    Object first = AccessController.doPrivileged(action, context);
    int distinct = 0;
    for (int i = 0; i < HOT; i++) {
      distinct += AccessController.doPrivileged(action, context).equals(first) ? 0 : 1;
    }
    return distinct;
  }

  public static void main(String[] args) {
    show("loops in turn", loopsInTurn());
    show("the receiver that was inlined", sumOf(i -> i + 1));
    show("another", sumOf(i -> -i));
    try {
      sumOf(null);
    } catch (NullPointerException e) {
      show("none", e.getMessage());
    }
    show("contexts", distinctContexts());
  }
}
