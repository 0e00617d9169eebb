import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;

/** Each gate is held for 100 ms while another thread waits for it. */
public class Waiting {
  static final Object MONITOR = new Object();
  static final ReentrantLock LOCK = new ReentrantLock();
  static final Semaphore PERMITS = new Semaphore(2);
  static final Semaphore FAIR = new Semaphore(1, true);
  static final StampedLock STAMPED = new StampedLock();

  static void nap() {
    try {
      Thread.sleep(100);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static void monitor() {
    synchronized (MONITOR) { // monitor
      nap();
    }
  }

  static void lock() {
    LOCK.lock(); // lock
    nap();
    LOCK.unlock();
  }

  static void permits() {
    PERMITS.acquireUninterruptibly(2); // permits
    nap();
    PERMITS.release(2);
  }

  static void fair() {
    FAIR.acquireUninterruptibly(); // fair
    nap();
    FAIR.release();
  }

  static void write() {
    long stamp = STAMPED.writeLock(); // write
    nap();
    STAMPED.unlockWrite(stamp);
  }

  static void read() {
    long stamp = STAMPED.readLock(); // read
    nap();
    STAMPED.unlockRead(stamp);
  }

  static void viaFirst() {
    monitor();
  }

  static void viaSecond() {
    monitor();
  }

  static void contend(Runnable holder, Runnable waiter) throws InterruptedException {
    Thread thread = new Thread(waiter, "waiter");
    thread.start();
    holder.run();
    thread.join();
  }

  static void latch() throws InterruptedException {
    CountDownLatch latch = new CountDownLatch(1);
    new Thread(() -> {
      nap();
      latch.countDown();
    }).start();
    latch.await(); // latch
  }

  static void signal() {
    Semaphore items = new Semaphore(0);
    new Thread(() -> {
      for (int i = 0; i < 3; i++) {
        nap();
        System.gc();
        items.release();
      }
    }).start();
    for (int i = 0; i < 3; i++) items.acquireUninterruptibly();
  }

  public static void main(String[] args) throws InterruptedException {
    if (args.length > 0 && args[0].equals("signal")) {
      signal();
      return;
    }
    if (args.length > 0) {
      contend(Waiting::viaFirst, Waiting::monitor);
      for (int i = 0; i < 2; i++) contend(Waiting::viaSecond, Waiting::monitor);
      return;
    }
    Runnable[] gates = {Waiting::monitor, Waiting::lock, Waiting::permits, Waiting::fair, Waiting::write};
    for (Runnable gate : gates) contend(gate, gate);
    contend(Waiting::write, Waiting::read);
    contend(Waiting::read, Waiting::read);
    latch();
  }
}
