import static support.Output.show;

import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;

/** Hot code that has inlined a method meets the first class to override it, wherever its frames stand. */
public class LateOverrides {
  static final int HOT = 5000;

  // By name, so that nothing loads it sooner.
  static <T> T late(String name, Class<T> type) {
    try {
      return type.cast(Class.forName("LateOverrides$" + name).getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException error) {
      throw new AssertionError(error);
    }
  }

  static class Plain {
    int inLoop() {
      return 1;
    }

    int inCallee() {
      return 1;
    }

    int inOtherThread() {
      return 1;
    }

    int inRecursion() {
      return 1;
    }

    int inHandler() {
      return 1;
    }

    int byGrandchild() {
      return 1;
    }

    int madeAbstract() {
      return 1;
    }
  }

  static class InLoop extends Plain {
    @Override
    int inLoop() {
      return 1000;
    }
  }

  static long inLoop() {
    Plain receiver = new Plain();
    long sum = 0;
    for (int i = 0; i < 3 * HOT; i++) {
      if (i == HOT) receiver = late("InLoop", Plain.class);
      sum += receiver.inLoop();
    }
    return sum;
  }

  static class InCallee extends Plain {
    @Override
    int inCallee() {
      return 1000;
    }
  }

  static Plain choose(Plain usual, int i) {
    return i < HOT ? usual : late("InCallee", Plain.class);
  }

  static int relay(Plain usual, int i) {
    return usual.inCallee() + choose(usual, i).inCallee();
  }

  static long inCallee() {
    Plain usual = new Plain();
    long sum = 0;
    for (int i = 0; i < HOT + 3; i++) sum += 7 * relay(usual, i);
    return sum;
  }

  static class InOtherThread extends Plain {
    @Override
    int inOtherThread() {
      return 1000;
    }
  }

  static volatile Plain shared = new Plain();
  static volatile int turns;

  static String inOtherThread() throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    new Thread(
            () -> {
              while (shared.inOtherThread() == 1) turns++;
              done.countDown();
            })
        .start();
    while (turns < 20 * HOT) Thread.yield();
    shared = late("InOtherThread", Plain.class);
    done.await();
    return "ended";
  }

  static class InRecursion extends Plain {
    @Override
    int inRecursion() {
      return 1000;
    }
  }

  static Plain deepest = new Plain();

  static int descend(int depth, boolean loads) {
    if (depth > 0) return descend(depth - 1, loads) + deepest.inRecursion();
    if (loads) deepest = late("InRecursion", Plain.class);
    return 0;
  }

  static class InHandler extends Plain {
    @Override
    int inHandler() {
      return 1000;
    }
  }

  static class Carrier extends RuntimeException {
    private static final long serialVersionUID = 1;
    final transient Plain carried;

    Carrier(Plain carried) {
      super(null, null, false, false);
      this.carried = carried;
    }
  }

  static int afterThrow(IntSupplier thrower) {
    try {
      return thrower.getAsInt();
    } catch (Carrier carrier) {
      return carrier.carried.inHandler();
    }
  }

  static class Child extends Plain {}

  static class Grandchild extends Child {
    @Override
    int byGrandchild() {
      return 1000;
    }
  }

  abstract static class Abstracted extends Plain {
    @Override
    abstract int madeAbstract();
  }

  static class Concrete extends Abstracted {
    @Override
    int madeAbstract() {
      return 1000;
    }
  }

  static int throughChild(Child child) {
    return child.byGrandchild();
  }

  static int throughPlain(Plain plain) {
    return plain.madeAbstract();
  }

  public static void main(String[] args) throws InterruptedException {
    show("in a running loop", inLoop());
    show("from within an inlined callee", inCallee());
    show("while another thread is in the loop", inOtherThread());

    for (int i = 0; i < HOT; i++) descend(3, false);
    show("beneath many frames", descend(40, true));

    Plain plain = new Plain();
    for (int i = 0; i < HOT; i++) {
      afterThrow(() -> {
        throw new Carrier(plain);
      });
    }
    show("before a handler", afterThrow(() -> {
      throw new Carrier(late("InHandler", Plain.class));
    }));

    Child child = new Child();
    for (int i = 0; i < HOT; i++) turns = throughChild(child) + throughPlain(plain);
    show("two classes down", throughChild(late("Grandchild", Child.class)), throughChild(child));
    show("past an abstract one", throughPlain(late("Concrete", Plain.class)), throughPlain(plain));
  }
}
