// gc-stress-1: on
import static support.Output.show;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import support.Blocked;
import support.NativeLibrary;
import support.Threads;

/** To a library each Java thread is a thread of its own, with its variables, its exceptions and its size of stack. */
public class JniThreadState {
  static native int swapLocal(int value);

  static native int destructions();

  static native long self();

  static native int rethrowAfter(int value, Runnable callback);

  static native int inFlightAfter(Runnable callback);

  static native int descend(int kibibytes);

  static native boolean isOnOwnStack();

  static native void lockForLife();

  static native int keepGroup();

  static native int readForEver();

  static native void signal(long thread);

  public static void main(String[] args) throws Exception {
    NativeLibrary.load(args.length > 0 ? args[0] : "jni_threads");
    show("set while loading", swapLocal(1));
    long main = self();
    Threads.start(() -> show("another thread", swapLocal(2), swapLocal(3), self() == main)).join();
    show("this thread", swapLocal(0), self() == main);
    while (destructions() == 0) {
      Thread.sleep(1);
    }
    show("destructions", destructions());

    // The first to catch is the first to go on, so the two do not nest.
    CountDownLatch firstIn = new CountDownLatch(2);
    CountDownLatch secondIn = new CountDownLatch(2);
    Thread first = Threads.start(() -> show("first rethrows", rethrowAfter(1, () -> {
      Threads.meet(firstIn);
      Threads.meet(secondIn);
    })));
    Threads.meet(firstIn);
    show("second rethrows", rethrowAfter(2, () -> {
      Threads.meet(secondIn);
      Threads.awaitState(first, Thread.State.TERMINATED);
    }));

    show("in flight", inFlightAfter(() -> {
      Thread other = Threads.start(() -> show("in flight beside it", inFlightAfter(() -> {})));
      Threads.awaitState(other, Thread.State.TERMINATED);
    }));

    Threads.Body holding = () -> {
      lockForLife();
      Threads.nap();
    };
    for (Thread holder : new Thread[] {Threads.start(holding), Threads.start(holding)}) {
      holder.join();
    }

    show("own stack", isOnOwnStack());
    show("set the group", keepGroup());
    AtomicLong identity = new AtomicLong();
    Blocked reader = Blocked.in("readForEver", () -> {
      identity.set(self());
      return readForEver();
    });
    // A signal that comes just before the call is lost.
    do {
      signal(identity.get());
      Thread.sleep(200);
    } while (reader.isIn("readForEver"));
    show("signalled", reader.outcome());

    Thread deep = new Thread(null, () -> show("deep", descend(20_000)), "deep", 64 << 20);
    deep.start();
    deep.join();
  }
}
