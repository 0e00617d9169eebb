import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;

/** Callers and callees for the tests of who inlined whom. No two tests share one. */
final class Inlined {
  static final int OFTEN = 50;

  static int leaf(int a) {
    return a + 1;
  }

  static int middle(int a) {
    return leaf(leaf(a));
  }

  static int top(int a) {
    return middle(a);
  }

  static int cold(int a) {
    return leaf(a);
  }

  static void runChain() {
    middle(0);
    top(0);
  }

  static void runCold() {
    cold(0);
  }

  static int inBothLoops(int a) {
    return a + 2;
  }

  static void twoLoops() {
    for (int i = 0; i < OFTEN; i++) inBothLoops(i);
    for (int i = 0; i < OFTEN; i++) inBothLoops(i);
  }

  static int keptCallee(int a) {
    return a + 3;
  }

  static int droppedCaller(int a) {
    return keptCallee(a);
  }

  static void runDropped() {
    droppedCaller(0);
  }

  /** Defined as a hidden class, so that it can be unloaded. It inlines lastingCallee, and lastingCaller inlines it. */
  static final class Passing implements IntUnaryOperator {
    @Override
    public int applyAsInt(int a) {
      return lastingCallee(a);
    }
  }

  static IntUnaryOperator passing;

  static int lastingCallee(int a) {
    return a + 4;
  }

  static int lastingCaller(int a) {
    return passing.applyAsInt(a);
  }

  static void loadPassing() throws Exception {
    try (InputStream file = Inlined.class.getResourceAsStream("Inlined$Passing.class")) {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(file.readAllBytes(), true).lookupClass();
      passing = (IntUnaryOperator) hidden.getDeclaredConstructor().newInstance();
    }
  }

  static void runPassing() {
    passing.applyAsInt(0);
    lastingCaller(0);
  }

  static void unloadPassing() {
    passing = null;
    System.gc();
  }
}
