import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** Stands still with a thread in each kind of wait, until it reads a byte. It prints the same on any VM. */
public class Attached {
  record Kept(long value) {}

  static final class Slow {
    static {
      sleep();
    }

    static void use() {}
  }

  static final List<Kept> kept = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 1500; i++) {
      Kept one = new Kept(i);
      if (i % 3 != 0) kept.add(one);
    }
    setProperties();
    deadlock();
    Object signal = new Object();
    await(start("t-waiting", () -> {
      synchronized (Attached.class) {
        waitOn(new Object());
      }
    }), Thread.State.WAITING);
    Thread notified = start("t-notified", () -> waitOn(signal));
    await(notified, Thread.State.WAITING);
    await(start("t-notifier", () -> {
      synchronized (signal) {
        signal.notify();
        sleep();
      }
    }), Thread.State.TIMED_WAITING);
    await(start("t-initialising", Slow::use), Thread.State.TIMED_WAITING);
    System.out.println("ready");
    System.in.read();
    System.out.println("released");
  }

  // The keys with equal hashes make a tree in the map, and the JDK's own are left in the defaults.
  static void setProperties() {
    Properties properties = new Properties(System.getProperties());
    properties.put("t. odd=key", " a:b#\\\u00e9\ud83d\ude00\n\u001b");
    properties.put("t.number", 1);
    for (int i = 0; i < 64; i++) {
      String key = Integer.toBinaryString(64 + i).replace("0", "Aa").replace("1", "BB");
      properties.put("t." + key, "" + i);
    }
    System.setProperties(properties);
  }

  static void deadlock() throws InterruptedException {
    Object monitor = new Object();
    ReentrantLock lock = new ReentrantLock();
    CountDownLatch hasLock = new CountDownLatch(1);
    Thread second = start("t-second", () -> {
      lock.lock();
      hasLock.countDown();
      while (!lock.hasQueuedThreads()) Thread.yield();
      // On one line, since HotSpot's interpreter places a blocked thread after the monitorenter.
      synchronized (monitor) { lock.unlock(); }
    });
    hasLock.await();
    Thread first = start("t-first", () -> {
      synchronized (monitor) {
        lock.lock();
      }
    });
    await(second, Thread.State.BLOCKED);
    await(first, Thread.State.WAITING);
  }

  static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static void await(Thread thread, Thread.State state) {
    while (thread.getState() != state) Thread.yield();
  }

  static void waitOn(Object object) {
    synchronized (object) {
      try {
        object.wait();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  static void sleep() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
