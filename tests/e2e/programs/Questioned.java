import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Arranges the heap or the threads as its argument says, and then stands quite still until it reads a byte. */
public class Questioned {
  interface Held {}

  record Session(int id, byte[] buffer) implements Held {}

  record Payload(Object contents) implements Held {}

  record Cached(byte[] buffer) {}

  record Local(String text) {}

  record Aged(int collections) {}

  record Values(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] ints) {}

  static class Link {
    Object next;

    Link(Object next) {
      this.next = next;
    }
  }

  static final class OddLink extends Link {
    OddLink(Object next) {
      super(next);
    }
  }

  record Pair(Object rest) {}

  /** For a loader of its own. */
  public static final class Plugin {
    static final Object state = new long[7][7][0];
  }

  static final class Finalized {
    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() {
      chain = this;
    }
  }

  static final Map<Integer, Session> openSessions = new HashMap<>();
  static final List<Session> recent = new ArrayList<>();
  static final long answer = Long.parseLong("-42");
  // System.in may put off making its buffer until the first read.
  static final FileInputStream input = new FileInputStream(FileDescriptor.in);
  static final byte[] typed = new byte[1];
  static Object chain;
  static Object zigzag;
  static Object[] slots;
  static Object plugin;
  static Values values;

  public static void main(String[] args) throws Exception {
    // With the heap full no class can be looked up, so those that are needed then are used first.
    Thread.yield();
    OutOfMemoryError.class.getName();
    System.out.write(new byte[0], 0, 0);
    byte[] ready = "ready\n".getBytes();
    input.available();
    Local local = new Local("a\u001b[31m");
    switch (args[0]) {
      case "leak" -> leak();
      case "chains" -> chains();
      case "references" -> references();
      case "loader" -> loader();
      case "redeployed" -> redeployed();
      case "timed park" -> await(startTimedPark(), Thread.State.TIMED_WAITING);
      case "long text" -> chain = new Local("x".repeat(59) + "\ud835\udcb3" + "y".repeat(20_000_000));
      case "ages" -> ages();
      case "threads" -> threads();
      case "virtual waits" -> VirtualScenes.waits();
      case "virtual deadlock" -> VirtualScenes.deadlockOfVirtualThreads();
      case "virtual starved" -> VirtualScenes.starved();
      case "virtual crowd" -> VirtualScenes.crowd();
      case "virtual lambdas" -> VirtualScenes.lambdas();
      case "virtual locals" -> VirtualScenes.locals();
      case "full" -> fill();
      case "overflow" -> {
        fill();
        chain = null;
        fill();
        chain = null;
        return;
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
    standStill(ready);
    chain = null;
    System.out.println(local.text().isEmpty() ? "" : "released");
  }

  static void standStill(byte[] ready) throws IOException {
    System.out.write(ready, 0, ready.length);
    input.read(typed);
  }

  static void leak() {
    for (int id = 0; id < 1000; id++) {
      openSessions.put(id, new Session(id, new byte[100]));
    }
    byte[] shared = new byte[5000];
    for (int id = 0; id < 3; id++) {
      recent.add(new Session(id, shared));
    }
    int[] ints = {1, -2};
    values = new Values(true, (byte) -2, '\u20ac', (short) -300, -70000, 1L << 40, 1.5f, -2.25, ints);
    System.gc();
    new Session(-1, null).id();
  }

  static void chains() {
    chain = new Payload(null);
    for (int i = 0; i < 100_000; i++) {
      chain = new Link(chain);
    }
    zigzag = new Cached(null);
    for (int i = 0; i < 500; i++) {
      zigzag = new Pair(new OddLink(zigzag));
    }
    slots = new Object[9];
    slots[7] = new Aged(0);
  }

  static void references() {
    System.gc();
    Cached both = new Cached(new byte[100]);
    Cached strong = new Cached(new byte[100]);
    slots =
        new Object[] {
          new WeakReference<>(both),
          new Pair(new SoftReference<>(both)),
          new WeakReference<>(strong),
          new Pair(new Pair(new Pair(strong))),
          new SoftReference<>(new WeakReference<>(new Cached(strong.buffer().clone()))),
          new PhantomReference<>(new Cached(strong.buffer()), null)
        };
    new Finalized().hashCode();
  }

  static void loader() throws Exception {
    URL[] path = {Questioned.class.getProtectionDomain().getCodeSource().getLocation()};
    plugin = new URLClassLoader(path, null).loadClass("Questioned$Plugin").getConstructor().newInstance();
    // Calling its constructor by reflection could leave the class in a table of method types.
    Class.forName("Questioned$Plugin", true, new URLClassLoader(path, null));
  }

  /** Each copy of the plugin is left in a ThreadLocal of a thread that also has itself in a local. */
  static void redeployed() throws Exception {
    URL[] path = {Questioned.class.getProtectionDomain().getCodeSource().getLocation()};
    Thread self = Thread.currentThread();
    for (int copy = 0; copy < 3; copy++) {
      Class<?> type = new URLClassLoader(path, null).loadClass("Questioned$Plugin");
      new ThreadLocal<Object>().set(type.getConstructor().newInstance());
    }
    standStill("ready\n".getBytes());
    self.getName();
  }

  static void ages() {
    slots = new Object[150];
    chain = new Payload(null);
    for (int i = 0; i < slots.length; i++) {
      if (i == slots.length - 3) {
        zigzag = new Aged(3);
      }
      slots[i] = new Link(null);
      plugin = new byte[1000];
      System.gc();
    }
    plugin = new Cached(null);
  }

  static void threads() {
    Object gate = new Object();
    ReentrantLock lock = new ReentrantLock();
    Runnable parkInside =
        () -> {
          synchronized (gate) {
            lock.lock();
            while (true) {
              LockSupport.park();
            }
          }
        };
    await(Deadlocks.start("holder\u001b[2J", parkInside), Thread.State.WAITING);
    await(Deadlocks.start("blocked", parkInside), Thread.State.BLOCKED);
    await(Deadlocks.start("parked", lock::lock), Thread.State.WAITING);
    ReentrantLock abandoned = new ReentrantLock();
    await(Deadlocks.start("careless", abandoned::lock), Thread.State.TERMINATED);
    await(Deadlocks.start("stranded", abandoned::lock), Thread.State.WAITING);
    try {
      Deadlocks.form("mixed");
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    // The last unpark woke one of the two.
    Thread.yield();
  }

  static Thread startTimedPark() {
    Thread thread =
        new Thread() {
          @Override
          public void run() {
            LockSupport.parkNanos(this, 1L << 50);
          }
        };
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static void await(Thread thread, Thread.State state) {
    while (thread.getState() != state) {
      Thread.yield();
    }
  }

  static void fill() {
    try {
      while (true) {
        chain = new Link(chain);
      }
    } catch (OutOfMemoryError expected) {
      // The threads that the collections woke settle down.
      for (int turn = 0; turn < 100; turn++) {
        Thread.yield();
      }
    }
  }
}
