// agent: on
// gc-stress: 200
// java-flags: -Xint
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import support.Agent;
import support.Rewriting;
import support.Threads;

/** A hot frame has copies of methods that are redefined while it runs. The very next call is of the new code. */
public class InlinedRedefinition {
  static final int TURNS = 6000;
  static final int LAST = TURNS - 3;

  static class Leaf {
    static boolean isOn() {
      return false;
    }

    static void nothing() {}

    static int first(int one, int other) {
      return one;
    }

    static int around(int turn, int kept) {
      int own = kept + 1;
      return step(turn) + own + number();
    }

    static int number() {
      return 1;
    }

    long virtual(long value, double other) {
      return value;
    }

    static Object same(Object value) {
      return value;
    }
  }

  static class NewLeaf {
    static boolean isOn() {
      return true;
    }

    static void nothing() {
      effects++;
    }

    static int first(int one, int other) {
      return other;
    }

    static int around(int turn, int kept) {
      return -1000;
    }

    static int number() {
      return 50;
    }

    long virtual(long value, double other) {
      return value + (long) other;
    }

    static Object same(Object value) {
      throw new IllegalStateException();
    }
  }

  static class OtherLeaf extends Leaf {
    @Override
    long virtual(long value, double other) {
      return step((int) value);
    }
  }

  static class Passing implements IntUnaryOperator {
    @Override
    public int applyAsInt(int value) {
      return value < 0 ? 0 : value + Leaf.number();
    }
  }

  static class Lazy {
    static int value = 7;

    static {
      change();
    }
  }

  static final byte[] NEW_FILE = Rewriting.renamed(Rewriting.fileOf(NewLeaf.class), Leaf.class.getName());
  static final RuntimeException THROWN = new RuntimeException();
  static int effects;
  static volatile int spins;

  static void change() {
    Agent.redefine(Leaf.class, NEW_FILE);
    System.gc();
  }

  /** Its handler keeps it from being inlined. */
  static int step(int turn) {
    try {
      if (turn == LAST) {
        change();
      }
      return turn;
    } catch (ArithmeticException e) {
      return 0;
    }
  }

  static int deeper(int turn) {
    return 2 * Leaf.around(turn, turn) + Leaf.number();
  }

  static String text(int turn) {
    return Integer.toString(step(turn));
  }

  static long foldedBranch() {
    long sum = 0;
    for (int i = 0; i < TURNS; i++) {
      step(i);
      if (Leaf.isOn()) {
        sum += i;
      }
    }
    return sum;
  }

  static long emptyCall() {
    for (int i = 0; i < TURNS; i++) {
      step(i);
      Leaf.nothing();
      step(0);
    }
    return effects;
  }

  static long resultIntoLocal() {
    long sum = 0;
    int kept = 0;
    for (int i = 0; i < TURNS; i++) {
      kept = Leaf.first(step(i), kept);
      sum += kept;
    }
    return sum;
  }

  static long localSeenByHandler() {
    long sum = 0;
    Object kept = "";
    for (int i = 0; i < TURNS; i++) {
      try {
        kept = Leaf.same(text(i));
      } catch (IllegalStateException e) {
        sum += Integer.parseInt((String) kept);
      }
    }
    return sum;
  }

  static long withinTheCopy() {
    long sum = 0;
    for (int i = 0; i < TURNS; i++) {
      sum += 3 + deeper(i);
    }
    return sum;
  }

  static long add(Object one, long two, double three, int four, Object five, long six) {
    return one.toString().length() + two + (long) three + four + ((int[]) five).length + six;
  }

  static long fullOperandStack() {
    long sum = 0;
    Leaf leaf = new Leaf();
    Leaf other = new OtherLeaf();
    for (int i = 0; i < TURNS; i++) {
      Leaf receiver = i == TURNS - 2 ? other : leaf;
      sum += add(new StringBuilder("ab"), 1L << 40, 2.5 * i, i++, new int[3], receiver.virtual(step(i), 1e6));
    }
    return sum;
  }

  static long besideTheGuard() {
    long sum = 0;
    Leaf leaf = new Leaf();
    Leaf other = new OtherLeaf();
    for (int i = 0; i < TURNS; i++) {
      sum += (i == LAST ? other : leaf).virtual(i, 1e6) + Leaf.number();
    }
    return sum;
  }

  static void throwAt(int turn) {
    step(turn);
    throw THROWN;
  }

  static long inHandler() {
    for (int i = 0; i < TURNS; i++) {
      try {
        throwAt(i);
      } catch (RuntimeException e) {
        Leaf.nothing();
        step(0);
      }
    }
    return effects;
  }

  static long whileQuickening() {
    long sum = 0;
    for (int i = 0; i < TURNS; i++) {
      Leaf.nothing();
      sum += (i == LAST ? Lazy.value : 0) + Leaf.number();
    }
    return sum + effects;
  }

  static long holdingLocks() {
    long sum = 0;
    Object lock = new Object();
    for (int i = 0; i < TURNS; i++) {
      synchronized (lock) {
        sum += step(i) + Leaf.number() + (Thread.holdsLock(lock) ? 1 : 0);
      }
    }
    return Thread.holdsLock(lock) ? -1 : sum;
  }

  static long callSite() {
    long sum = 0;
    for (int i = 0; i < TURNS; i++) {
      int turn = i;
      IntFunction<String> joined = value -> value + ":" + turn;
      sum += joined.apply(step(i) * Leaf.number()).length();
    }
    return sum;
  }

  static long descend(int depth, int turn) {
    return (depth == 0 ? step(turn) : descend(depth - 1, turn)) + Leaf.number();
  }

  static long manyFrames() {
    for (int i = 0; i < 100; i++) {
      descend(30, 0);
    }
    return descend(1500, LAST);
  }

  static IntUnaryOperator unloadable() {
    try {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(Rewriting.fileOf(Passing.class), true).lookupClass();
      return (IntUnaryOperator) hidden.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** The frame's code also has a copy from a class that is gone. */
  static long afterUnloading() {
    long sum = 0;
    IntUnaryOperator operator = unloadable();
    WeakReference<Class<?>> gone = new WeakReference<>(operator.getClass());
    for (int i = 0; i < TURNS; i++) {
      if (i == TURNS / 2) {
        operator = new Passing();
        System.gc();
        show("unloaded", gone.get() == null);
      }
      sum += operator.applyAsInt(i) + step(i) + Leaf.number();
    }
    return sum;
  }

  /** It would spin for ever in its copy. */
  static long anotherThread() {
    Thread spinner = Threads.start(() -> {
      while (!Leaf.isOn()) {
        spins++;
      }
    });
    while (spins < TURNS) {
      Threads.nap();
    }
    change();
    Threads.awaitState(spinner, Thread.State.TERMINATED);
    return 1;
  }

  static void run(String label, LongSupplier scenario) {
    Agent.redefine(Leaf.class, Rewriting.fileOf(Leaf.class));
    effects = 0;
    show(label, scenario.getAsLong());
  }

  public static void main(String[] args) {
    for (int round = 0; round < 2; round++) {
      run("a folded branch", InlinedRedefinition::foldedBranch);
      run("an empty call", InlinedRedefinition::emptyCall);
      run("a result that goes into a local", InlinedRedefinition::resultIntoLocal);
      run("a local that a handler sees", InlinedRedefinition::localSeenByHandler);
      run("within the copy", InlinedRedefinition::withinTheCopy);
      run("a full operand stack", InlinedRedefinition::fullOperandStack);
      run("beside the guard", InlinedRedefinition::besideTheGuard);
      run("in a handler", InlinedRedefinition::inHandler);
      run("while quickening", InlinedRedefinition::whileQuickening);
      run("holding locks", InlinedRedefinition::holdingLocks);
      run("a call site", InlinedRedefinition::callSite);
      run("many frames", InlinedRedefinition::manyFrames);
      run("after unloading", InlinedRedefinition::afterUnloading);
      spins = 0;
      run("another thread", InlinedRedefinition::anotherThread);
    }
  }
}
