// gc-stress-1: on
import static support.Output.show;

import support.NativeLibrary;
import support.Threads;

/** A thread waits for a library's mutex while its holder waits for a monitor. With an argument, they deadlock. */
public class JniLockOrder {
  static final Object MONITOR = new Object();

  public static void main(String[] args) throws Exception {
    NativeLibrary.load("jni_threads");
    // As libraries do to learn what system they are on.
    show("subprocess", new ProcessBuilder("true").start().waitFor());
    Thread other;
    synchronized (MONITOR) {
      other = Threads.start(() -> JniLocks.under(0, () -> {
        synchronized (MONITOR) {
          show("second", "has both");
        }
      }));
      while (other.getState() != Thread.State.BLOCKED) {
        Threads.nap();
      }
      if (args.length > 0) {
        JniLocks.under(0, () -> {});
      }
    }
    JniLocks.under(0, () -> show("main", "has the mutex"));
    other.join();
  }
}
