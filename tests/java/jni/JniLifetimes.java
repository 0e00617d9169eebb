// gc-stress-1: on
import static support.Output.attemptWithMessage;
import static support.Output.show;

import support.NativeLibrary;
import support.Threads;

/** What JNI's references keep alive, and how exceptions and locks pass through C. */
public class JniLifetimes {
  static native long hold(Object object, boolean weakly);
  static native Object held(long reference);
  static native int release(long reference);
  static native String survivors(Runnable collect);
  static native int churn(int rounds);
  static native void throwNew(Class<?> type, boolean withMessage);
  static native void runLocked(Object lock, Runnable task);
  static native void unlock(Object lock);
  static native Throwable throwAndCatch(Throwable thrown, boolean describe);

  static int turns;

  static void showFailure(String label, Runnable task) {
    attemptWithMessage(label, () -> {
      task.run();
      return "no exception";
    });
  }

  static void references() {
    long strong = hold(new StringBuilder("strong"), false);
    long weak = hold(new StringBuilder("weak"), true);
    long both = hold(held(strong), true);
    System.gc();
    show("held", held(strong), held(weak), held(both));
    show("kind", release(strong));
    System.gc();
    show("released", held(both), release(both));
    show("locals", survivors(System::gc));
    show("churn", churn(20_000));
  }

  static void exceptions() {
    showFailure("with a message", () -> throwNew(IllegalStateException.class, true));
    showFailure("without", () -> throwNew(java.io.IOException.class, false));
    show("caught", throwAndCatch(new Error("cleared"), false), throwAndCatch(new Error("described"), true));
  }

  static void locks() throws InterruptedException {
    Object lock = new Object();
    showFailure("pending", () -> runLocked(lock, () -> {
      throw new IllegalStateException("locked: " + Thread.holdsLock(lock));
    }));
    showFailure("not the owner", () -> unlock(lock));

    Threads.Body takeTurns = () -> {
      for (int i = 0; i < 200; i++) {
        runLocked(lock, () -> {
          int seen = turns;
          Thread.yield();
          turns = seen + 1;
        });
      }
    };
    for (Thread thread : new Thread[] {Threads.start(takeTurns), Threads.start(takeTurns), Threads.start(takeTurns)}) {
      thread.join();
    }
    show("turns", turns);
  }

  public static void main(String[] args) throws InterruptedException {
    NativeLibrary.load();
    references();
    exceptions();
    locks();
  }
}
