/** The waiter tests the flag outside the lock, so the notification can come just before it waits. */
public class MissedNotify {
  private static final Object lock = new Object();
  private static volatile boolean done;

  private static void finish() {
    synchronized (lock) {
      done = true;
      lock.notifyAll();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    new Thread(MissedNotify::finish, "worker").start();
    while (!done) {
      synchronized (lock) {
        lock.wait();
      }
    }
  }
}
