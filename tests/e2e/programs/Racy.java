import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.text.SimpleDateFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Date;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Programs with a data race (JLS 17.4.5) in every schedule. The argument names the case; without one they are listed.
 *
 * <p>Above each case, "races" names the field that the report should mention, "stale" marks a case that only a stale
 * read makes fail or run forever, and "interleaving" one that can fail under sequential consistency.
 */
public class Racy extends ThreadedCases {
  static final class Box {
    int value;
    long wide;
    byte small;
    boolean truth;
    char letter;

    Box(int value) {
      this.value = value;
    }
  }

  static final class Leaky {
    final int value;

    Leaky() {
      value = 42;
      leaked = this;
    }
  }

  static final class Plugin {
    static {
      registered = 42;
    }

    static void load() {}
  }

  static final class Tally {
    static int total;

    synchronized void addUnderInstance() {
      total++;
    }

    static synchronized void addUnderClass() {
      total++;
    }
  }

  static class Parent {
    int inherited;
  }

  static final class Child extends Parent {}

  static int data;
  static int other;
  static int counter;
  static int registered;
  static int cachedHash;
  static double ratio;
  static boolean ready;
  static boolean stop;
  static String text;
  static Box instance;
  static Leaky leaked;
  static volatile boolean flag;
  static volatile boolean otherFlag;

  static int[] ints;
  static long[] longs;
  static byte[] bytes;
  static boolean[] booleans;
  static char[] chars;
  static Object[] objects;
  static int[][] grid;
  static volatile int[] volatileInts;

  static Map<String, String> hashMap;
  static Map<String, String> treeMap;
  static Map<String, String> recentlyUsed;
  static List<String> arrayList;
  static Deque<String> arrayDeque;
  static BitSet bitSet;
  static StringBuilder builder;
  static SimpleDateFormat dateFormat;
  static ByteBuffer buffer;

  public static void main(String[] args) throws Throwable {
    runCase(Racy.class, args);
  }

  /** Accepts either side of the race, so that no schedule and no stale read fails. */
  static void zeroOr42(long seen) {
    assert seen == 0 || seen == 42 : seen;
  }

  static void nullOrNew(Object seen) {
    assert seen == null || seen == "new" : seen;
  }

  static void awaitFlag() {
    while (!flag) {
      Thread.yield();
    }
  }

  /** Waits without gaining a happens-before edge. */
  static void awaitOpaque(Cell cell) {
    while (cell.getOpaque() == 0) {
      Thread.yield();
    }
  }

  // races: Racy.data
  public static void staticWriteWrite() throws Exception {
    pair(() -> data = 1, () -> data = 2);
  }

  // races: Racy.data
  public static void staticWriteRead() throws Exception {
    writerAndReader(() -> data = 42, () -> zeroOr42(data));
  }

  // races: Racy.data
  public static void staticReadWrite() throws Exception {
    Cell read = new Cell();
    writerAndReader(() -> {
      awaitOpaque(read);
      data = 42;
    }, () -> {
      zeroOr42(data);
      read.setOpaque(1);
    });
  }

  // races: Racy.data
  public static void sameValueWrittenTwice() throws Exception {
    pair(() -> data = 0, () -> data = 0);
  }

  // races: Box.value
  public static void instanceWriteWrite() throws Exception {
    Box box = new Box(0);
    pair(() -> box.value = 1, () -> box.value = 2);
  }

  // races: Box.value
  public static void instanceWriteRead() throws Exception {
    Box box = new Box(0);
    writerAndReader(() -> box.value = 42, () -> zeroOr42(box.value));
  }

  // races: Box.value
  public static void instanceReadWrite() throws Exception {
    Box box = new Box(0);
    together(new Actor("reader", () -> zeroOr42(box.value)), new Actor("writer", () -> box.value = 42));
  }

  // races: Parent.inherited
  public static void inheritedField() throws Exception {
    Child child = new Child();
    Parent parent = child;
    writerAndReader(() -> child.inherited = 42, () -> zeroOr42(parent.inherited));
  }

  // races: Racy.counter
  // interleaving: fails
  public static void lostUpdate() throws Exception {
    pair(() -> counter++, () -> counter++);
    assert counter == 2 : counter;
  }

  // races: Box.wide
  public static void longField() throws Exception {
    Box box = new Box(0);
    writerAndReader(() -> box.wide = 42, () -> zeroOr42(box.wide));
  }

  // races: Racy.ratio
  public static void doubleField() throws Exception {
    writerAndReader(() -> ratio = 42, () -> zeroOr42((long) ratio));
  }

  // races: Box.small
  public static void byteField() throws Exception {
    Box box = new Box(0);
    writerAndReader(() -> box.small = 42, () -> zeroOr42(box.small));
  }

  // races: Box.truth
  public static void booleanField() throws Exception {
    Box box = new Box(0);
    pair(() -> box.truth = true, () -> box.truth = false);
  }

  // races: Box.letter
  public static void charField() throws Exception {
    Box box = new Box(0);
    writerAndReader(() -> box.letter = 42, () -> zeroOr42(box.letter));
  }

  // races: Racy.ints
  public static void intElement() throws Exception {
    ints = new int[8];
    writerAndReader(() -> ints[5] = 42, () -> zeroOr42(ints[5]));
  }

  // races: Racy.longs
  public static void longElement() throws Exception {
    longs = new long[8];
    pair(() -> longs[7] = 1, () -> longs[7] = 2);
  }

  // races: Racy.bytes
  public static void byteElement() throws Exception {
    bytes = new byte[8];
    writerAndReader(() -> {
      bytes[3] = 42;
      bytes[2] = 1; // A neighbour in the same word must not hide the first write.
    }, () -> zeroOr42(bytes[3]));
  }

  // races: Racy.booleans
  public static void booleanElement() throws Exception {
    booleans = new boolean[8];
    pair(() -> booleans[1] = true, () -> booleans[1] = true);
  }

  // races: Racy.chars
  public static void charElement() throws Exception {
    chars = new char[8];
    writerAndReader(() -> chars[3] = 42, () -> zeroOr42(chars[3]));
  }

  // races: Racy.objects
  public static void objectElement() throws Exception {
    objects = new Object[8];
    writerAndReader(() -> objects[2] = "new", () -> nullOrNew(objects[2]));
  }

  // races: Racy.grid
  public static void nestedElement() throws Exception {
    grid = new int[3][3];
    writerAndReader(() -> grid[1][2] = 42, () -> zeroOr42(grid[1][2]));
  }

  // races: Racy.volatileInts
  public static void elementOfVolatileArray() throws Exception {
    volatileInts = new int[8];
    writerAndReader(() -> volatileInts[0] = 42, () -> zeroOr42(volatileInts[0]));
  }

  // races: Racy.ints
  public static void arraycopyFrom() throws Exception {
    ints = new int[8];
    writerAndReader(() -> ints[5] = 42, () -> System.arraycopy(ints, 2, new int[4], 0, 4));
  }

  // races: Racy.objects
  public static void arraycopyInto() throws Exception {
    objects = new Object[8];
    pair(() -> objects[5] = "new", () -> System.arraycopy(new Object[4], 0, objects, 2, 4));
  }

  // races: Racy.ints
  public static void arraysFill() throws Exception {
    ints = new int[8];
    pair(() -> ints[5] = 42, () -> Arrays.fill(ints, 1));
  }

  // races: Racy.ints
  public static void arrayClone() throws Exception {
    ints = new int[8];
    writerAndReader(() -> ints[5] = 42, () -> zeroOr42(ints.clone()[5]));
  }

  // races: Racy.hashMap
  public static void sharedHashMap() throws Exception {
    hashMap = new HashMap<>(Map.of("a", "old"));
    writerAndReader(() -> hashMap.put("b", "new"), () -> nullOrNew(hashMap.get("b")));
  }

  // races: Racy.treeMap
  public static void sharedTreeMap() throws Exception {
    treeMap = new TreeMap<>();
    treeMap.put("a", null); // A new entry's key could be read stale, and get would throw.
    writerAndReader(() -> treeMap.put("a", "new"), () -> nullOrNew(treeMap.get("a")));
  }

  // races: Racy.recentlyUsed
  public static void getReordersLinkedHashMap() throws Exception {
    recentlyUsed = new LinkedHashMap<>(4, 0.75f, true);
    recentlyUsed.put("a", "old");
    recentlyUsed.put("b", "old");
    pair(() -> recentlyUsed.get("a"), () -> recentlyUsed.get("a"));
  }

  // races: Racy.arrayList
  public static void sharedArrayList() throws Exception {
    arrayList = new ArrayList<>();
    writerAndReader(() -> arrayList.add("new"), () -> arrayList.size());
  }

  // races: Racy.arrayDeque
  public static void sharedArrayDeque() throws Exception {
    arrayDeque = new ArrayDeque<>();
    writerAndReader(() -> arrayDeque.addLast("new"), () -> nullOrNew(arrayDeque.peekFirst()));
  }

  // races: Racy.bitSet
  public static void neighbouringBits() throws Exception {
    bitSet = new BitSet();
    bitSet.set(0);
    pair(() -> bitSet.set(1), () -> bitSet.set(2));
  }

  // races: Racy.builder
  public static void sharedStringBuilder() throws Exception {
    builder = new StringBuilder();
    writerAndReader(() -> builder.append("new"), () -> builder.length());
  }

  // races: Racy.dateFormat
  // interleaving: fails
  public static void sharedSimpleDateFormat() throws Exception {
    dateFormat = new SimpleDateFormat("yyyy", Locale.US);
    Date early = new Date(TimeUnit.DAYS.toMillis(180));
    Date late = new Date(TimeUnit.DAYS.toMillis(180 + 3650));
    dateFormat.format(early); // The first use loads classes and fills concurrent caches.
    pair(() -> {
      String year = dateFormat.format(early);
      assert year.equals("1970") : year;
    }, () -> {
      String year = dateFormat.format(late);
      assert year.equals("1980") : year;
    });
  }

  // races: Racy.buffer
  public static void sharedByteBuffer() throws Exception {
    buffer = ByteBuffer.allocate(8);
    writerAndReader(() -> buffer.put(3, (byte) 42), () -> zeroOr42(buffer.get(3)));
  }

  // races: Racy.buffer
  public static void byteInsideWideWrite() throws Exception {
    buffer = ByteBuffer.allocate(8);
    writerAndReader(() -> buffer.putInt(0, 42), () -> zeroOr42(buffer.get(3)));
  }

  // races: Racy.counter
  public static void twoMonitors() throws Exception {
    Object one = new Object();
    Object two = new Object();
    pair(() -> {
      synchronized (one) {
        counter++;
      }
    }, () -> {
      synchronized (two) {
        counter++;
      }
    });
  }

  static void countUnder(Lock lock) {
    lock.lock();
    try {
      counter++;
    } finally {
      lock.unlock();
    }
  }

  // races: Racy.counter
  public static void twoReentrantLocks() throws Exception {
    Lock one = new ReentrantLock();
    Lock two = new ReentrantLock();
    countUnder(one); // Leaves nothing for the threads to load.
    pair(() -> countUnder(one), () -> countUnder(two));
  }

  // races: Racy.counter
  public static void lockAndItsMonitor() throws Exception {
    Lock lock = new ReentrantLock();
    pair(() -> countUnder(lock), () -> {
      synchronized (lock) {
        counter++;
      }
    });
  }

  // races: Tally.total
  public static void instanceAndClassMonitors() throws Exception {
    Tally tally = new Tally();
    pair(tally::addUnderInstance, Tally::addUnderClass);
  }

  // races: Racy.data
  public static void lockOnOneSide() throws Exception {
    Object lock = new Object();
    writerAndReader(() -> {
      synchronized (lock) {
        data = 42;
      }
    }, () -> zeroOr42(data));
  }

  // races: Racy.data
  public static void accessAfterUnlock() throws Exception {
    Object lock = new Object();
    Work work = () -> {
      synchronized (lock) {
        counter++;
      }
      data++;
    };
    pair(work, work);
  }

  // races: Racy.counter
  public static void writeUnderReadLock() throws Exception {
    Lock lock = new ReentrantReadWriteLock().readLock();
    AtomicInteger holders = new AtomicInteger();
    Work work = () -> {
      lock.lock();
      try {
        // If they took turns, the lock's volatile state would order them.
        holders.incrementAndGet();
        while (holders.get() < 2) {
          Thread.yield();
        }
        counter++;
      } finally {
        lock.unlock();
      }
    };
    pair(work, work);
  }

  // races: Racy.data
  public static void writeAfterVolatileFlag() throws Exception {
    writerAndReader(() -> {
      flag = true;
      data = 42;
    }, () -> {
      awaitFlag();
      zeroOr42(data);
    });
  }

  // races: Racy.data
  public static void wrongVolatile() throws Exception {
    writerAndReader(() -> {
      data = 42;
      flag = true;
    }, () -> {
      if (!otherFlag) {
        zeroOr42(data);
      }
    });
  }

  // races: Racy.data
  public static void volatileWriteDoesNotAcquire() throws Exception {
    writerAndReader(() -> {
      data = 42;
      flag = true;
    }, () -> {
      flag = false;
      zeroOr42(data);
    });
  }

  // races: Racy.data
  public static void volatileReadDoesNotRelease() throws Exception {
    writerAndReader(() -> {
      data = 42;
      other = flag ? 1 : 0;
    }, () -> {
      if (!flag) {
        zeroOr42(data);
      }
    });
  }

  // races: Racy.data
  public static void failedCasDoesNotRelease() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      cell.compareAndSet(1, 2);
    }, () -> {
      cell.getAcquire();
      zeroOr42(data);
    });
  }

  // races: Racy.data
  public static void writeAfterStart() throws Exception {
    Actor reader = new Actor("reader", () -> zeroOr42(data));
    startAll(reader);
    data = 42;
    reader.finish();
  }

  // races: Racy.data
  public static void readBeforeJoin() throws Exception {
    Actor writer = new Actor("writer", () -> data = 42);
    startAll(writer);
    zeroOr42(data);
    writer.finish();
  }

  // races: Racy.data
  public static void sleepInsteadOfJoin() throws Exception {
    Actor writer = new Actor("writer", () -> data = 42);
    startAll(writer);
    Thread.sleep(5);
    zeroOr42(data);
    writer.finish();
  }

  // races: Racy.data
  public static void writeAfterCountDown() throws Exception {
    CountDownLatch latch = new CountDownLatch(1);
    writerAndReader(() -> {
      latch.countDown();
      data = 42;
    }, () -> {
      latch.await();
      zeroOr42(data);
    });
  }

  // races: Box.value
  public static void writeAfterEnqueue() throws Exception {
    BlockingQueue<Box> queue = new ArrayBlockingQueue<>(1);
    Box box = new Box(0);
    writerAndReader(() -> {
      queue.put(box);
      box.value = 42;
    }, () -> zeroOr42(queue.take().value));
  }

  // races: Racy.data
  public static void writeAfterExecute() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "reader"));
    pool.execute(() -> {
      zeroOr42(data);
      flag = true;
    });
    data = 42;
    awaitFlag(); // An earlier shutdown would publish the write through the pool's state.
    pool.shutdown();
  }

  // races: Cell.value
  public static void plainVarHandle() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> cell.setPlain(42), () -> zeroOr42(cell.getPlain()));
  }

  // races: Box.value
  public static void reflectiveSet() throws Exception {
    Box box = new Box(0);
    Field field = Box.class.getDeclaredField("value");
    field.set(box, 0); // The first use makes the accessor.
    writerAndReader(() -> field.set(box, 42), () -> zeroOr42(box.value));
  }

  // races: Box.value
  public static void acrossCollections() throws Exception {
    Box box = new Box(0);
    Cell written = new Cell();
    writerAndReader(() -> {
      box.value = 42;
      written.setOpaque(1);
    }, () -> {
      awaitOpaque(written);
      Object[] survivors = new Object[16];
      for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 1000; i++) {
          survivors[i % survivors.length] = new byte[4096];
        }
        System.gc();
      }
      zeroOr42(box.value);
    });
  }

  // races: Racy.data
  public static void oneReaderOfFiftyNotJoined() throws Exception {
    int forgotten = 37;
    Object exit = new Object();
    Actor[] readers = new Actor[50];
    for (int i = 0; i < readers.length; i++) {
      boolean lingers = i == forgotten;
      readers[i] = new Actor("reader-" + i, () -> {
        zeroOr42(data);
        if (lingers) {
          synchronized (exit) {
            // An earlier exit would reach the writer through the thread group's lock and a joined reader.
          }
        }
      });
    }
    synchronized (exit) {
      startAll(readers);
      for (int i = 0; i < readers.length; i++) {
        if (i != forgotten) {
          readers[i].finish();
        }
      }
      data = 42;
    }
    readers[forgotten].finish();
  }

  // races: Racy.registered
  public static void initialiserWritesElsewhere() throws Exception {
    writerAndReader(() -> Plugin.load(), () -> zeroOr42(registered));
  }

  // races: Box.value
  public static void threadLocalOfSharedObject() throws Exception {
    Box box = new Box(0);
    ThreadLocal<Box> local = ThreadLocal.withInitial(() -> box);
    pair(() -> local.get().value = 1, () -> local.get().value = 2);
  }

  // races: Racy.ready
  // stale: fails
  public static void plainFlag() throws Exception {
    writerAndReader(() -> {
      data = 42;
      ready = true;
    }, () -> {
      if (ready) {
        assert data == 42;
      }
    });
  }

  // races: Racy.data
  // stale: fails
  public static void opaqueFlag() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      cell.setOpaque(1);
    }, () -> {
      awaitOpaque(cell);
      assert data == 42;
    });
  }

  // races: Racy.data
  // stale: fails
  public static void releaseReadPlainly() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      cell.setRelease(1);
    }, () -> {
      while (cell.getPlain() == 0) {
        Thread.yield();
      }
      assert data == 42;
    });
  }

  // races: Racy.data
  // stale: fails
  public static void acquireOfOpaqueWrite() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      cell.setOpaque(1);
    }, () -> {
      while (cell.getAcquire() == 0) {
        Thread.yield();
      }
      assert data == 42;
    });
  }

  // races: Racy.data
  // stale: fails
  public static void releaseFenceAlone() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      VarHandle.releaseFence();
      cell.setOpaque(1);
    }, () -> {
      awaitOpaque(cell);
      assert data == 42;
    });
  }

  // races: Racy.data
  // stale: fails
  public static void acquireFenceAlone() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      data = 42;
      cell.setOpaque(1);
    }, () -> {
      awaitOpaque(cell);
      VarHandle.acquireFence();
      assert data == 42;
    });
  }

  // races: Racy.data
  // stale: fails
  public static void releaseFenceTooEarly() throws Exception {
    Cell cell = new Cell();
    writerAndReader(() -> {
      VarHandle.releaseFence();
      data = 42;
      cell.setOpaque(1);
    }, () -> {
      awaitOpaque(cell);
      VarHandle.acquireFence();
      assert data == 42;
    });
  }

  // races: Racy.instance
  // stale: fails
  public static void doubleCheckedLocking() throws Exception {
    Object lock = new Object();
    Work work = () -> {
      Box box = instance;
      if (box == null) {
        synchronized (lock) {
          if (instance == null) {
            instance = new Box(42);
          }
          box = instance;
        }
      }
      assert box.value == 42;
    };
    pair(work, work);
  }

  // races: Racy.stop
  // stale: fails
  public static void stopFlag() throws Exception {
    writerAndReader(() -> stop = true, () -> {
      while (!stop) {
        Thread.yield();
      }
    });
  }

  // races: Racy.instance
  // stale: fails
  public static void unsafePublication() throws Exception {
    writerAndReader(() -> instance = new Box(42), () -> {
      Box box = instance;
      assert box == null || box.value == 42;
    });
  }

  // races: Racy.leaked
  // stale: fails
  public static void thisEscapesBeforeFreeze() throws Exception {
    writerAndReader(() -> new Leaky(), () -> {
      Leaky seen = leaked;
      assert seen == null || seen.value == 42;
    });
  }

  // races: Racy.text
  // stale: fails
  public static void checkThenReadAgain() throws Exception {
    writerAndReader(() -> text = "new", () -> {
      if (text != null) {
        assert text != null;
      }
    });
  }

  // races: Racy.cachedHash
  // stale: fails
  public static void lazyHashReadTwice() throws Exception {
    Work work = () -> {
      if (cachedHash == 0) {
        cachedHash = 42;
      }
      assert cachedHash == 42;
    };
    pair(work, work);
  }

  // races: Racy.booleans
  // stale: fails
  public static void dekkerWithPlainFlags() throws Exception {
    booleans = new boolean[2];
    boolean[] entered = new boolean[2];
    pair(() -> {
      booleans[0] = true;
      entered[0] = !booleans[1];
    }, () -> {
      booleans[1] = true;
      entered[1] = !booleans[0];
    });
    assert !(entered[0] && entered[1]);
  }

  static final class Point implements Cloneable {
    int x;

    Object copy() throws CloneNotSupportedException {
      return clone();
    }
  }

  // races: Point.x
  public static void clonedWhileWritten() throws Exception {
    Point point = new Point();
    pair(() -> point.x = 1, point::copy);
  }

  // races: Object
  public static void printedWhileWritten() throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1));
    pair(() -> list.set(0, 2), () -> System.out.println(list));
  }
}
