/** MissedNotify, corrected. The waiter tests the flag while it holds the lock. */
public class MissedNotifyFixed {
  private static final Object lock = new Object();
  private static volatile boolean done;

  private static void finish() {
    synchronized (lock) {
      done = true;
      lock.notifyAll();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    new Thread(MissedNotifyFixed::finish, "worker").start();
    synchronized (lock) {
      while (!done) {
        lock.wait();
      }
    }
  }
}
