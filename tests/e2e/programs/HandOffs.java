import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Cleaner;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Timer;
import java.util.TimerTask;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Exchanger;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Correct programs that pass plain data between threads. None has a data race of its own in any schedule, and all hold
 * under spurious wake-ups and early timeouts. The argument names the case; without one they are listed.
 */
public class HandOffs extends ThreadedCases {
  static final class Box implements Comparable<Box> {
    int value;

    Box(int value) {
      this.value = value;
    }

    @Override
    public int compareTo(Box that) {
      return Integer.compare(value, that.value);
    }
  }

  static final class Signals {
    volatile boolean truth;
    volatile int number;
    volatile long wide;
    volatile Box box;
  }

  /** Small enough to share a word, which is what a sub-word CAS is built on. */
  static final class Packed {
    boolean truth;
    byte small;
    byte neighbour;
    boolean otherTruth;
  }

  static int data;
  static int reply;
  static int counter;
  static volatile boolean flag;
  static volatile long sequence;

  public static void main(String[] args) throws Throwable {
    runCase(HandOffs.class, args);
  }

  /** Leaves it to send and receive to order a plain write before a plain read. */
  static void handOff(Work send, Work receive) throws InterruptedException {
    writerAndReader(() -> {
      data = 42;
      send.run();
    }, () -> {
      receive.run();
      assert data == 42;
    });
  }

  interface Sink {
    void accept(Box box) throws Exception;
  }

  /** Passes one new object. The source returns null while it has none. */
  static void passOne(Sink sink, Callable<Box> source) throws InterruptedException {
    pass(1, sink, source);
  }

  /** Passes three, so that a queue is met both empty and full. */
  static void passThree(Sink sink, Callable<Box> source) throws InterruptedException {
    pass(3, sink, source);
  }

  static void pass(int count, Sink sink, Callable<Box> source) throws InterruptedException {
    writerAndReader(() -> {
      for (int i = 1; i <= count; i++) {
        sink.accept(new Box(i));
      }
    }, () -> {
      for (int i = 1; i <= count; i++) {
        Box box;
        while ((box = source.call()) == null) {
          Thread.yield();
        }
        assert box.value == i;
      }
    });
  }

  static void spinUntil(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.yield();
    }
  }

  static void twice(Work work) throws InterruptedException {
    pair(work, work);
  }

  static void thrice(Work work) throws InterruptedException {
    together(new Actor("first", work), new Actor("second", work), new Actor("third", work));
  }

  static void countBetween(Work enter, Work leave) throws InterruptedException {
    thrice(() -> {
      for (int i = 0; i < 2; i++) {
        enter.run();
        counter++;
        leave.run();
      }
    });
    assert counter == 6;
  }

  static Thread worker(Runnable task) {
    return new Thread(task, "worker");
  }

  static VarHandle handle(Class<?> owner, String name, Class<?> type) throws ReflectiveOperationException {
    return MethodHandles.lookup().findVarHandle(owner, name, type);
  }

  public static void synchronizedBlock() throws Exception {
    Object lock = new Object();
    thrice(() -> {
      synchronized (lock) {
        counter++;
      }
    });
    assert counter == 3;
  }

  static synchronized void countAndThrow() {
    counter++;
    throw new IllegalStateException();
  }

  public static void synchronizedMethodThatThrows() throws Exception {
    twice(() -> {
      try {
        countAndThrow();
      } catch (IllegalStateException expected) {
        // Unwinding is what releases the monitor.
      }
    });
    assert counter == 2;
  }

  static void waitForReply(long millis) throws InterruptedException {
    Object lock = new Object();
    handOff(() -> {
      synchronized (lock) {
        reply = 1;
        lock.notify();
      }
    }, () -> {
      synchronized (lock) {
        while (reply == 0) {
          lock.wait(millis);
        }
      }
    });
  }

  public static void waitNotify() throws Exception {
    waitForReply(0);
  }

  public static void timedWait() throws Exception {
    waitForReply(10);
  }

  public static void volatileStaticBoolean() throws Exception {
    handOff(() -> flag = true, () -> spinUntil(() -> flag));
  }

  public static void volatileStaticLong() throws Exception {
    handOff(() -> sequence = 1L << 40, () -> spinUntil(() -> sequence != 0));
  }

  public static void volatileInstanceBoolean() throws Exception {
    Signals signals = new Signals();
    handOff(() -> signals.truth = true, () -> spinUntil(() -> signals.truth));
  }

  public static void volatileInstanceLong() throws Exception {
    Signals signals = new Signals();
    handOff(() -> signals.wide = -1, () -> spinUntil(() -> signals.wide != 0));
  }

  public static void volatileReference() throws Exception {
    Signals signals = new Signals();
    passOne(box -> signals.box = box, () -> signals.box);
  }

  public static void volatileThroughReflection() throws Exception {
    Signals signals = new Signals();
    Field field = Signals.class.getDeclaredField("number");
    handOff(() -> field.setInt(signals, 1), () -> spinUntil(() -> signals.number == 1));
  }

  public static void throughThirdThread() throws Exception {
    Semaphore relayed = new Semaphore(0);
    together(new Actor("writer", () -> {
      data = 42;
      flag = true;
    }), new Actor("relay", () -> {
      spinUntil(() -> flag);
      relayed.release();
    }), new Actor("reader", () -> {
      relayed.acquire();
      assert data == 42;
    }));
  }

  public static void doubleCheckedLockingWithVolatile() throws Exception {
    Signals signals = new Signals();
    thrice(() -> {
      if (signals.box == null) {
        synchronized (signals) {
          if (signals.box == null) {
            signals.box = new Box(42);
          }
        }
      }
      assert signals.box.value == 42;
    });
  }

  public static void startAndJoin() throws Exception {
    Thread child = new Thread(() -> reply = data + 1, "child");
    data = 42;
    child.start();
    child.join();
    assert reply == 43;
  }

  public static void isAlivePolling() throws Exception {
    Thread writer = new Thread(() -> data = 42, "writer");
    writer.start();
    while (writer.isAlive()) {
      Thread.yield();
    }
    assert data == 42;
  }

  static void interruptAfterWrite(Work untilInterrupted) throws InterruptedException {
    Actor reader = new Actor("reader", () -> {
      try {
        untilInterrupted.run();
      } catch (InterruptedException expected) {
        // One of the ways to learn of the interrupt.
      }
      assert data == 42;
    });
    startAll(reader);
    data = 42;
    reader.interrupt();
    reader.finish();
  }

  public static void interruptPolled() throws Exception {
    interruptAfterWrite(() -> spinUntil(() -> Thread.currentThread().isInterrupted()));
  }

  public static void interruptCleared() throws Exception {
    interruptAfterWrite(() -> spinUntil(Thread::interrupted));
  }

  public static void interruptedSleep() throws Exception {
    interruptAfterWrite(() -> {
      while (true) {
        Thread.sleep(1000);
      }
    });
  }

  public static void interruptedWait() throws Exception {
    Object lock = new Object();
    interruptAfterWrite(() -> {
      synchronized (lock) {
        while (true) {
          lock.wait();
        }
      }
    });
  }

  static final class Holder {
    static Box box = new Box(42);
  }

  static class SetsData {
    static {
      data = 42;
    }

    static void touch() {}
  }

  static final class Derived extends SetsData {}

  public static void initialisationByHolder() throws Exception {
    thrice(() -> {
      assert Holder.box.value == 42;
    });
  }

  static void readAfter(Work use) throws InterruptedException {
    thrice(() -> {
      use.run();
      assert data == 42;
    });
  }

  public static void initialisationByStaticMethod() throws Exception {
    readAfter(() -> SetsData.touch());
  }

  public static void initialisationByConstructor() throws Exception {
    readAfter(() -> new SetsData());
  }

  public static void initialisationByForName() throws Exception {
    readAfter(() -> Class.forName("HandOffs$SetsData"));
  }

  public static void initialisationOfSuperclass() throws Exception {
    pair(() -> SetsData.touch(), () -> {
      new Derived();
      assert data == 42;
    });
  }

  public static void reentrantLock() throws Exception {
    Lock lock = new ReentrantLock();
    countBetween(lock::lock, lock::unlock);
  }

  public static void fairLock() throws Exception {
    Lock lock = new ReentrantLock(true);
    countBetween(lock::lockInterruptibly, lock::unlock);
  }

  public static void timedTryLock() throws Exception {
    Lock lock = new ReentrantLock();
    countBetween(() -> spinUntil(() -> lock.tryLock(10, TimeUnit.MILLISECONDS)), lock::unlock);
  }

  public static void condition() throws Exception {
    Lock lock = new ReentrantLock();
    Condition replied = lock.newCondition();
    handOff(() -> {
      lock.lock();
      reply = 1;
      replied.signal();
      lock.unlock();
    }, () -> {
      lock.lock();
      while (reply == 0) {
        replied.await();
      }
      lock.unlock();
    });
  }

  static void readAndWriteUnder(ReadWriteLock lock) throws InterruptedException {
    Work read = () -> {
      lock.readLock().lock();
      boolean consistent = data == reply;
      lock.readLock().unlock();
      assert consistent;
    };
    together(new Actor("reader-1", read), new Actor("writer", () -> {
      lock.writeLock().lock();
      data = 42;
      reply = 42;
      lock.writeLock().unlock();
    }), new Actor("reader-2", read));
  }

  public static void readWriteLock() throws Exception {
    readAndWriteUnder(new ReentrantReadWriteLock());
  }

  public static void stampedLock() throws Exception {
    readAndWriteUnder(new StampedLock().asReadWriteLock());
  }

  /** Reads only once the stamp shows that the one write is over: an overlapping plain read would be a data race. */
  public static void stampedLockOptimistic() throws Exception {
    StampedLock lock = new StampedLock();
    long unwritten = lock.tryOptimisticRead();
    writerAndReader(() -> {
      long stamp = lock.writeLock();
      data = 42;
      lock.unlockWrite(stamp);
    }, () -> {
      long stamp;
      while ((stamp = lock.tryOptimisticRead()) == 0 || stamp == unwritten) {
        Thread.yield();
      }
      int seen = data;
      assert lock.validate(stamp) && seen == 42;
    });
  }

  /** The reads that may overlap the write are opaque; the plain one waits for validation. */
  public static void stampedLockOptimisticOverlapping() throws Exception {
    StampedLock lock = new StampedLock();
    AtomicReference<Box> current = new AtomicReference<>();
    passOne(box -> {
      long stamp = lock.writeLock();
      current.setOpaque(box);
      lock.unlockWrite(stamp);
    }, () -> {
      long stamp = lock.tryOptimisticRead();
      Box box = current.getOpaque();
      return lock.validate(stamp) ? box : null;
    });
  }

  public static void semaphore() throws Exception {
    Semaphore permits = new Semaphore(1);
    countBetween(permits::acquire, permits::release);
  }

  public static void countDownLatch() throws Exception {
    CountDownLatch latch = new CountDownLatch(2);
    together(new Actor("writer-1", () -> {
      data = 42;
      latch.countDown();
    }), new Actor("writer-2", () -> {
      reply = 43;
      latch.countDown();
    }), new Actor("reader", () -> {
      latch.await();
      assert data == 42 && reply == 43;
    }));
  }

  /** The meeting must run an action that sets counter to data + reply. */
  static void meetForRounds(Work meet) throws InterruptedException {
    pair(() -> {
      for (int round = 1; round <= 2; round++) {
        data = round;
        meet.run();
        assert counter == 11 * round;
      }
    }, () -> {
      for (int round = 1; round <= 2; round++) {
        reply = 10 * round;
        meet.run();
        assert counter == 11 * round;
      }
    });
  }

  public static void cyclicBarrier() throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(2, () -> counter = data + reply);
    meetForRounds(barrier::await);
  }

  public static void phaser() throws Exception {
    Phaser phaser = new Phaser(2) {
      @Override
      protected boolean onAdvance(int phase, int parties) {
        counter = data + reply;
        return false;
      }
    };
    meetForRounds(phaser::arriveAndAwaitAdvance);
  }

  public static void exchanger() throws Exception {
    Exchanger<Box> exchanger = new Exchanger<>();
    pair(() -> {
      Box got = exchanger.exchange(new Box(1));
      assert got.value == 2;
    }, () -> {
      Box got = exchanger.exchange(new Box(2));
      assert got.value == 1;
    });
  }

  static void passThrough(BlockingQueue<Box> queue) throws InterruptedException {
    passThree(queue::put, queue::take);
  }

  public static void arrayBlockingQueue() throws Exception {
    passThrough(new ArrayBlockingQueue<>(1));
  }

  public static void linkedBlockingQueue() throws Exception {
    passThrough(new LinkedBlockingQueue<>(2));
  }

  public static void timedPoll() throws Exception {
    BlockingQueue<Box> queue = new LinkedBlockingQueue<>();
    passThree(queue::put, () -> queue.poll(10, TimeUnit.MILLISECONDS));
  }

  public static void linkedBlockingDeque() throws Exception {
    BlockingDeque<Box> deque = new LinkedBlockingDeque<>(2);
    passThree(deque::putFirst, deque::takeLast);
  }

  public static void priorityBlockingQueue() throws Exception {
    passThrough(new PriorityBlockingQueue<>(1));
  }

  public static void synchronousQueue() throws Exception {
    passThrough(new SynchronousQueue<>());
  }

  public static void fairSynchronousQueue() throws Exception {
    passThrough(new SynchronousQueue<>(true));
  }

  public static void linkedTransferQueue() throws Exception {
    passThrough(new LinkedTransferQueue<>());
  }

  public static void transfer() throws Exception {
    TransferQueue<Box> queue = new LinkedTransferQueue<>();
    passThree(queue::transfer, queue::take);
  }

  static final class Parcel implements Delayed {
    long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(1);
    Box box;

    Parcel(Box box) {
      this.box = box;
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed that) {
      return Long.signum(due - ((Parcel) that).due);
    }
  }

  public static void delayQueue() throws Exception {
    DelayQueue<Parcel> queue = new DelayQueue<>();
    passOne(box -> queue.put(new Parcel(box)), () -> queue.take().box);
  }

  public static void concurrentLinkedQueue() throws Exception {
    Queue<Box> queue = new ConcurrentLinkedQueue<>();
    passThree(queue::offer, queue::poll);
  }

  public static void concurrentLinkedDeque() throws Exception {
    Deque<Box> deque = new ConcurrentLinkedDeque<>();
    passThree(deque::offerFirst, deque::pollLast);
  }

  static void passThrough(Map<String, Box> map) throws InterruptedException {
    passOne(box -> map.put("key", box), () -> map.get("key"));
  }

  public static void concurrentHashMap() throws Exception {
    passThrough(new ConcurrentHashMap<>());
  }

  public static void concurrentHashMapResizing() throws Exception {
    Map<Integer, Box> map = new ConcurrentHashMap<>(1);
    thrice(() -> {
      for (int key = 1; key <= 8; key++) {
        Box box = map.computeIfAbsent(key, Box::new);
        assert box.value == key;
      }
    });
  }

  public static void concurrentHashMapCompute() throws Exception {
    Map<String, Box> map = new ConcurrentHashMap<>();
    map.put("key", new Box(0));
    thrice(() -> map.compute("key", (key, box) -> {
      box.value++;
      return box;
    }));
    assert map.get("key").value == 3;
  }

  public static void concurrentSkipListMap() throws Exception {
    passThrough(new ConcurrentSkipListMap<>());
  }

  public static void concurrentSkipListSet() throws Exception {
    NavigableSet<Box> set = new ConcurrentSkipListSet<>();
    passThree(set::add, set::pollFirst);
  }

  public static void copyOnWriteArrayList() throws Exception {
    List<Box> list = new CopyOnWriteArrayList<>();
    passOne(list::add, () -> list.isEmpty() ? null : list.get(0));
  }

  public static void synchronizedMap() throws Exception {
    passThrough(Collections.synchronizedMap(new HashMap<>()));
  }

  public static void hashtable() throws Exception {
    passThrough(new Hashtable<>());
  }

  public static void stringBuffer() throws Exception {
    StringBuffer buffer = new StringBuffer();
    handOff(() -> buffer.append("sent"), () -> spinUntil(() -> buffer.length() > 0));
  }

  public static void futureTask() throws Exception {
    FutureTask<Box> task = new FutureTask<>(() -> new Box(42));
    writerAndReader(task::run, () -> {
      Box box = task.get();
      assert box.value == 42;
    });
  }

  public static void completableFuture() throws Exception {
    CompletableFuture<Box> future = new CompletableFuture<>();
    passOne(future::complete, future::get);
  }

  /** Either thread may be the one that runs the stage. */
  public static void completableFutureStage() throws Exception {
    CompletableFuture<Box> future = new CompletableFuture<>();
    pair(() -> future.complete(new Box(1)), () -> {
      data = 41;
      Box sum = future.thenApply(box -> new Box(box.value + data)).join();
      assert sum.value == 42;
    });
  }

  public static void completableFutureAsync() throws Exception {
    data = 20;
    CompletableFuture<Box> left = CompletableFuture.supplyAsync(() -> new Box(data));
    CompletableFuture<Box> right = CompletableFuture.supplyAsync(() -> new Box(data + 2));
    Box sum = left.thenCombineAsync(right, (a, b) -> new Box(a.value + b.value)).join();
    assert sum.value == 42;
  }

  /** Later rounds find the worker running, so Thread.start cannot be what orders them. */
  static void roundTrips(ExecutorService pool, Function<Callable<Integer>, Future<Integer>> submit) throws Exception {
    try {
      for (int round = 1; round <= 3; round++) {
        data = round;
        submit.apply(() -> reply = data + 1).get();
        assert reply == round + 1;
      }
    } finally {
      pool.shutdown();
    }
  }

  public static void threadPoolExecutor() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2, HandOffs::worker);
    roundTrips(pool, pool::submit);
  }

  public static void cachedThreadPool() throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool(HandOffs::worker);
    roundTrips(pool, pool::submit);
  }

  public static void scheduledExecutor() throws Exception {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1, HandOffs::worker);
    roundTrips(pool, task -> pool.schedule(task, 1, TimeUnit.MILLISECONDS));
  }

  /** Successive runs are ordered even when different workers make them. */
  public static void periodicTask() throws Exception {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(2, HandOffs::worker);
    CountDownLatch done = new CountDownLatch(1);
    pool.scheduleWithFixedDelay(() -> {
      if (counter < 3 && ++counter == 3) {
        done.countDown();
      }
    }, 0, 1, TimeUnit.MILLISECONDS);
    done.await();
    pool.shutdown();
    assert counter == 3;
  }

  public static void invokeAll() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2, HandOffs::worker);
    List<Callable<Integer>> tasks = List.of(() -> data = 42, () -> reply = 43);
    List<Future<Integer>> futures = pool.invokeAll(tasks);
    pool.shutdown();
    for (Future<Integer> future : futures) {
      future.get();
    }
    assert data == 42 && reply == 43;
  }

  public static void awaitTermination() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2, HandOffs::worker);
    pool.execute(() -> data = 42);
    pool.execute(() -> reply = 43);
    pool.shutdown();
    spinUntil(() -> pool.awaitTermination(1, TimeUnit.SECONDS));
    assert data == 42 && reply == 43;
  }

  public static void completionService() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2, HandOffs::worker);
    CompletionService<Box> service = new ExecutorCompletionService<>(pool);
    service.submit(() -> new Box(20));
    service.submit(() -> new Box(22));
    int sum = service.take().get().value + service.take().get().value;
    pool.shutdown();
    assert sum == 42;
  }

  public static void forkJoinSubmit() throws Exception {
    ExecutorService pool = new ForkJoinPool(2);
    roundTrips(pool, pool::submit);
  }

  static final class Leaves extends RecursiveAction {
    private static final long serialVersionUID = 1;
    int depth;
    int count;

    Leaves(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      if (depth == 0) {
        count = 1;
        return;
      }
      Leaves left = new Leaves(depth - 1);
      Leaves right = new Leaves(depth - 1);
      left.fork();
      right.invoke();
      left.join();
      count = left.count + right.count;
    }
  }

  public static void forkAndJoin() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    Leaves root = new Leaves(3);
    pool.invoke(root);
    pool.shutdown();
    assert root.count == 8;
  }

  static final class Doubler extends CountedCompleter<Void> {
    private static final long serialVersionUID = 1;
    int[] values;
    int from;
    int to;

    Doubler(Doubler parent, int[] values, int from, int to) {
      super(parent);
      this.values = values;
      this.from = from;
      this.to = to;
    }

    @Override
    public void compute() {
      for (int i = from + 1; i < to; i++) {
        addToPendingCount(1);
        new Doubler(this, values, i, i + 1).fork();
      }
      values[from] *= 2;
      tryComplete();
    }
  }

  public static void countedCompleter() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    int[] values = {1, 2, 3, 4};
    pool.invoke(new Doubler(null, values, 0, values.length));
    pool.shutdown();
    assert Arrays.equals(values, new int[] {2, 4, 6, 8});
  }

  public static void parallelForEach() {
    int[] values = {1, 2, 3, 4};
    IntStream.range(0, values.length).parallel().forEach(i -> values[i] *= 2);
    assert Arrays.equals(values, new int[] {2, 4, 6, 8});
  }

  public static void parallelForEachOrdered() {
    IntStream.rangeClosed(1, 4).parallel().forEachOrdered(i -> counter = 10 * counter + i);
    assert counter == 1234;
  }

  public static void parallelCollect() {
    List<Box> boxes = IntStream.range(0, 8).parallel().mapToObj(Box::new).collect(Collectors.toList());
    for (int i = 0; i < 8; i++) {
      assert boxes.get(i).value == i;
    }
  }

  public static void submissionPublisher() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2, HandOffs::worker);
    CompletableFuture<Void> consumed;
    try (SubmissionPublisher<Box> publisher = new SubmissionPublisher<>(pool, 2)) {
      consumed = publisher.consume(box -> counter += box.value);
      for (int i = 1; i <= 3; i++) {
        publisher.submit(new Box(i));
      }
    }
    consumed.get();
    pool.shutdown();
    assert counter == 6;
  }

  public static void atomicBooleanLock() throws Exception {
    AtomicBoolean held = new AtomicBoolean();
    countBetween(() -> spinUntil(() -> held.compareAndSet(false, true)), () -> held.set(false));
  }

  public static void atomicIntegerLastOneReads() throws Exception {
    AtomicInteger arrivals = new AtomicInteger();
    Work arrive = () -> {
      if (arrivals.incrementAndGet() == 2) {
        assert data == 42 && reply == 43;
      }
    };
    pair(() -> {
      data = 42;
      arrive.run();
    }, () -> {
      reply = 43;
      arrive.run();
    });
  }

  public static void atomicLongLazySet() throws Exception {
    AtomicLong published = new AtomicLong();
    handOff(() -> published.lazySet(1), () -> spinUntil(() -> published.get() == 1));
  }

  public static void atomicReference() throws Exception {
    AtomicReference<Box> slot = new AtomicReference<>();
    passThree(box -> spinUntil(() -> slot.compareAndSet(null, box)), () -> slot.getAndSet(null));
  }

  public static void atomicStampedReference() throws Exception {
    AtomicStampedReference<Box> slot = new AtomicStampedReference<>(null, 0);
    passOne(box -> slot.compareAndSet(null, box, 0, 1), slot::getReference);
  }

  public static void atomicIntegerArray() throws Exception {
    AtomicIntegerArray array = new AtomicIntegerArray(4);
    handOff(() -> array.set(2, 1), () -> spinUntil(() -> array.get(2) == 1));
  }

  public static void atomicLongArray() throws Exception {
    AtomicLongArray array = new AtomicLongArray(4);
    handOff(() -> array.incrementAndGet(3), () -> spinUntil(() -> array.get(3) == 1));
  }

  public static void atomicReferenceArray() throws Exception {
    AtomicReferenceArray<Box> array = new AtomicReferenceArray<>(4);
    passOne(box -> array.set(1, box), () -> array.get(1));
  }

  public static void integerFieldUpdater() throws Exception {
    Signals signals = new Signals();
    var updater = AtomicIntegerFieldUpdater.newUpdater(Signals.class, "number");
    handOff(() -> updater.incrementAndGet(signals), () -> spinUntil(() -> signals.number == 1));
  }

  public static void longFieldUpdater() throws Exception {
    Signals signals = new Signals();
    var updater = AtomicLongFieldUpdater.newUpdater(Signals.class, "wide");
    handOff(() -> signals.wide = 1, () -> spinUntil(() -> updater.compareAndSet(signals, 1, 2)));
  }

  public static void referenceFieldUpdater() throws Exception {
    Signals signals = new Signals();
    var updater = AtomicReferenceFieldUpdater.newUpdater(Signals.class, Box.class, "box");
    passOne(box -> updater.lazySet(signals, box), () -> signals.box);
  }

  public static void parkWithVolatileFlag() throws Exception {
    Actor reader = new Actor("reader", () -> {
      while (!flag) {
        LockSupport.park();
      }
      assert data == 42;
    });
    startAll(reader);
    data = 42;
    flag = true;
    LockSupport.unpark(reader);
    reader.finish();
  }

  public static void releaseAcquire() throws Exception {
    VarHandle value = handle(Box.class, "value", int.class);
    Box box = new Box(0);
    handOff(() -> value.setRelease(box, 1), () -> spinUntil(() -> (int) value.getAcquire(box) == 1));
  }

  public static void releaseAcquireElement() throws Exception {
    VarHandle element = MethodHandles.arrayElementVarHandle(Box[].class);
    Box[] boxes = new Box[4];
    passOne(box -> element.setRelease(boxes, 2, box), () -> (Box) element.getAcquire(boxes, 2));
  }

  public static void acquiringCasLock() throws Exception {
    VarHandle value = handle(Box.class, "value", int.class);
    Box lock = new Box(0);
    countBetween(() -> spinUntil(() -> value.weakCompareAndSetAcquire(lock, 0, 1)), () -> value.setRelease(lock, 0));
  }

  public static void failedCasAcquires() throws Exception {
    VarHandle value = handle(Box.class, "value", int.class);
    Box box = new Box(0);
    handOff(() -> value.setVolatile(box, 1), () -> spinUntil(() -> (int) value.compareAndExchange(box, 2, 3) == 1));
  }

  static void besideNeighbour(Packed packed, Work send, Work receive) throws InterruptedException {
    Actor owner = new Actor("owner", () -> {
      for (int i = 0; i < 3; i++) {
        packed.neighbour++;
      }
    });
    startAll(owner);
    handOff(send, receive);
    owner.finish();
    assert packed.neighbour == 3;
  }

  public static void casOfBooleanBesidePlainByte() throws Exception {
    VarHandle truth = handle(Packed.class, "truth", boolean.class);
    Packed packed = new Packed();
    besideNeighbour(packed, () -> truth.compareAndSet(packed, false, true),
        () -> spinUntil(() -> truth.compareAndSet(packed, true, false)));
  }

  public static void casOfByteBesidePlainByte() throws Exception {
    VarHandle small = handle(Packed.class, "small", byte.class);
    Packed packed = new Packed();
    besideNeighbour(packed, () -> small.compareAndSet(packed, (byte) 0, (byte) 1),
        () -> spinUntil(() -> (byte) small.getVolatile(packed) == 1));
  }

  static void fencedFlag(Work beforeWrite, Work afterRead) throws InterruptedException {
    AtomicInteger sent = new AtomicInteger();
    handOff(() -> {
      beforeWrite.run();
      sent.setOpaque(1);
    }, () -> {
      spinUntil(() -> sent.getOpaque() == 1);
      afterRead.run();
    });
  }

  public static void releaseAndAcquireFences() throws Exception {
    fencedFlag(VarHandle::releaseFence, VarHandle::acquireFence);
  }

  public static void fullFences() throws Exception {
    fencedFlag(VarHandle::fullFence, VarHandle::fullFence);
  }

  public static void releaseFenceAndAcquireRead() throws Exception {
    AtomicInteger sent = new AtomicInteger();
    handOff(() -> {
      VarHandle.releaseFence();
      sent.setOpaque(1);
    }, () -> spinUntil(() -> sent.getAcquire() == 1));
  }

  public static void releaseWriteAndAcquireFence() throws Exception {
    AtomicInteger sent = new AtomicInteger();
    handOff(() -> sent.setRelease(1), () -> {
      spinUntil(() -> sent.getOpaque() == 1);
      VarHandle.acquireFence();
    });
  }

  public static void timer() throws Exception {
    Timer timer = new Timer("timer");
    CountDownLatch done = new CountDownLatch(1);
    data = 42;
    timer.schedule(new TimerTask() {
      @Override
      public void run() {
        reply = data + 1;
        done.countDown();
      }
    }, 1);
    done.await();
    timer.cancel();
    assert reply == 43;
  }

  public static void pipedStreams() throws Exception {
    PipedOutputStream out = new PipedOutputStream();
    try (PipedInputStream in = new PipedInputStream(out)) {
      handOff(() -> {
        out.write(7);
        out.close();
      }, () -> {
        int got = in.read();
        assert got == 7;
      });
    }
  }

  public static void classValue() throws Exception {
    ClassValue<Box> boxes = new ClassValue<>() {
      @Override
      protected Box computeValue(Class<?> type) {
        return new Box(42);
      }
    };
    thrice(() -> {
      assert boxes.get(Box.class).value == 42;
    });
  }

  public static void cleaner() throws Exception {
    Cleaner cleaner = Cleaner.create();
    CountDownLatch done = new CountDownLatch(1);
    data = 42;
    cleaner.register(new Object(), () -> {
      reply = data + 1;
      done.countDown();
    });
    do {
      System.gc();
    } while (!done.await(10, TimeUnit.MILLISECONDS));
    assert reply == 43;
  }

  public static void shutdownHook() throws Exception {
    Thread hook = new Thread(() -> {
      if (data != 42) {
        Runtime.getRuntime().halt(1); // A hook's exception would leave the exit status at 0.
      }
    }, "hook");
    together(new Actor("writer", () -> {
      data = 42;
      Runtime.getRuntime().addShutdownHook(hook);
    }));
  }

  public static void neighbouringBytes() throws Exception {
    byte[] bytes = new byte[4];
    pair(() -> {
      bytes[0] = 1;
      bytes[2] = 3;
    }, () -> {
      bytes[1] = 2;
      bytes[3] = 4;
    });
    assert Arrays.equals(bytes, new byte[] {1, 2, 3, 4});
  }

  public static void neighbouringBooleanFields() throws Exception {
    Packed packed = new Packed();
    pair(() -> packed.truth = true, () -> packed.otherTruth = true);
    assert packed.truth && packed.otherTruth;
  }

  public static void neighbouringRanges() throws Exception {
    byte[] bytes = new byte[6];
    pair(() -> Arrays.fill(bytes, 0, 3, (byte) 1), () -> System.arraycopy(new byte[] {2, 2, 2}, 0, bytes, 3, 3));
    assert Arrays.equals(bytes, new byte[] {1, 1, 1, 2, 2, 2});
  }

  public static void manyReadersThenWriter() throws Exception {
    data = 42;
    thrice(() -> {
      assert data == 42;
    });
    data = 43;
  }

  // From here on the JDK fills caches without locks, by design. A user can do nothing about those races.

  static <K> void readTogether(Map<K, Box> map, K one, K two) throws InterruptedException {
    map.put(one, new Box(20));
    map.put(two, new Box(22));
    thrice(() -> {
      int sum = 0;
      for (K key : map.keySet()) {
        sum += map.get(key).value;
      }
      for (Map.Entry<K, Box> entry : map.entrySet()) {
        sum += entry.getValue().value;
      }
      for (Box box : map.values()) {
        sum += box.value;
      }
      assert sum == 3 * 42;
    });
  }

  public static void readOnlyHashMap() throws Exception {
    readTogether(new HashMap<>(), "one", "two");
  }

  public static void readOnlyTreeMap() throws Exception {
    readTogether(new TreeMap<>(), "one", "two");
  }

  enum Side { LEFT, RIGHT }

  public static void readOnlyEnumMap() throws Exception {
    readTogether(new EnumMap<>(Side.class), Side.LEFT, Side.RIGHT);
  }

  static void allGet(Object expected, Callable<Object> source) throws InterruptedException {
    thrice(() -> {
      Object got = source.call();
      assert expected.equals(got) : got;
    });
  }

  public static void stringHashCode() throws Exception {
    String unhashed = new String(new char[] {'a', 'b'});
    allGet(31 * 'a' + 'b', unhashed::hashCode);
  }

  public static void bigDecimalToString() throws Exception {
    BigDecimal number = BigDecimal.valueOf(12345, 3);
    allGet("12.345", number::toString);
  }

  public static void sharedPattern() throws Exception {
    Pattern pattern = Pattern.compile("([a-z]+)(\\d+)");
    allGet("42abc", () -> pattern.matcher("abc42").replaceAll("$2$1"));
  }

  public static void sharedDateTimeFormatter() throws Exception {
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern("uuuu-MM-dd", Locale.ROOT);
    allGet("2001-02-03", () -> formatter.format(LocalDate.parse("2001-02-03", formatter)));
  }

  public static void stringFormat() throws Exception {
    allGet("a 042", () -> String.format(Locale.ROOT, "%s %03d", "a", 42));
  }

  public static void sharedReflection() throws Exception {
    Field value = Box.class.getDeclaredField("value");
    Method compare = Box.class.getMethod("compareTo", Box.class);
    allGet(42, () -> {
      Box box = Box.class.getDeclaredConstructor(int.class).newInstance(42);
      return value.getInt(box) + (int) compare.invoke(box, box);
    });
  }

  public static void linkingLambda() throws Exception {
    data = 41;
    allGet(42, () -> {
      int captured = data;
      IntSupplier next = () -> captured + 1;
      return next.getAsInt();
    });
  }

  public static void linkingConcatenation() throws Exception {
    data = 42;
    allGet("<42>", () -> "<" + data + ">");
  }

  public static void internedString() throws Exception {
    allGet("42", () -> "user-42,x".split(",")[0].intern().substring(5));
  }

  static final class Settings {
    static int port = 8080;
  }

  public static void staticReadByReflection() throws Exception {
    allGet(8080, () -> Settings.class.getDeclaredField("port").getInt(null));
  }

  static final class Registering {
    static {
      data = 42;
    }
  }

  public static void initializedByLookup() throws Exception {
    allGet(42, () -> {
      MethodHandles.lookup().ensureInitialized(Registering.class);
      return data;
    });
  }

  public static void lockOnThreadGroup() throws Exception {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    allGet(true, () -> {
      synchronized (group) {
        return ++data > 0;
      }
    });
  }

  public static void waitOnThreadGroup() throws Exception {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    allGet(true, () -> {
      synchronized (group) {
        data++;
        group.notifyAll();
        while (data < 3) {
          group.wait();
        }
        return true;
      }
    });
  }

  static class Copied {
    int count;

    Object copy() {
      try {
        return clone();
      } catch (CloneNotSupportedException e) {
        return this;
      }
    }

    synchronized boolean add() {
      return ++count > 0;
    }
  }

  static class CopiedUnderLock extends Copied implements Cloneable {
    @Override
    protected synchronized Object clone() throws CloneNotSupportedException {
      return super.clone();
    }
  }

  public static void cloneThatLocksOrIsRefused() throws Exception {
    for (Copied shared : List.of(new CopiedUnderLock(), new Copied())) {
      allGet(true, () -> shared.add() && shared.copy() != null);
    }
  }

  public static void waitsThatCannotWait() throws Exception {
    allGet(false, () -> {
      ReentrantLock lock = new ReentrantLock();
      lock.lock();
      synchronized (lock) {
        try {
          lock.wait(-1);
          return true;
        } catch (IllegalArgumentException expected) {
          return lock.newCondition().await(0, TimeUnit.SECONDS) || lock.newCondition().awaitNanos(0) > 0;
        }
      }
    });
  }
}
