import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Subjects for the choices, the isolation and the stories of peep explore. The first argument names the method to run. */
public class Searched {
  interface Work {
    void run() throws Exception;
  }

  static final Object LEFT = new Object();
  static final Object RIGHT = new Object();
  static final ReentrantLock LOCK = new ReentrantLock();
  static final ReentrantLock OTHER_LOCK = new ReentrantLock();
  static final ReentrantReadWriteLock TABLE = new ReentrantReadWriteLock();
  static final AtomicReference<String> LEADER = new AtomicReference<>();
  static final AtomicInteger ELECTED = new AtomicInteger();
  static volatile boolean ready;
  static int work;

  public static void main(String[] args) throws Throwable {
    try {
      Searched.class.getDeclaredMethod(args[0]).invoke(null);
    } catch (java.lang.reflect.InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static Thread start(String name, Work body) {
    Thread thread = new Thread(() -> {
      try {
        body.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }, name);
    thread.start();
    return thread;
  }

  static void join(Thread... threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }

  // What the specification allows

  static void waitUnderIf() throws Exception {
    Thread setter = start("setter", () -> {
      synchronized (LEFT) {
        ready = true;
        LEFT.notifyAll();
      }
    });
    synchronized (LEFT) {
      if (!ready) {
        LEFT.wait();
      }
    }
    assert ready;
    join(setter);
  }

  static void awaitUnderIf() throws Exception {
    Condition done = LOCK.newCondition();
    Thread setter = start("setter", () -> {
      LOCK.lock();
      ready = true;
      done.signalAll();
      LOCK.unlock();
    });
    LOCK.lock();
    boolean isInTime = ready || done.await(1, TimeUnit.HOURS);
    assert ready || !isInTime;
    LOCK.unlock();
    join(setter);
  }

  static void parkOnce() throws Exception {
    Thread self = Thread.currentThread();
    Thread setter = start("setter", () -> {
      ready = true;
      LockSupport.unpark(self);
    });
    LockSupport.park();
    assert ready;
    join(setter);
  }

  static void replyLostAtTimeout() throws Exception {
    CompletableFuture<String> reply = new CompletableFuture<>();
    Thread server = start("server", () -> ready = reply.complete("done"));
    boolean hasReply = true;
    try {
      reply.get(5, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      hasReply = false;
      reply.cancel(false);
    }
    join(server);
    assert hasReply == ready;
  }

  static final class Buffer {
    volatile boolean isFreed;
    volatile int uses;
  }

  static final class Owner {
    final Buffer buffer = new Buffer();

    Owner(Cleaner cleaner) {
      Buffer own = buffer;
      cleaner.register(this, () -> own.isFreed = true);
    }

    void use() {
      Buffer own = buffer;
      own.uses++;
      assert !own.isFreed;
    }
  }

  static void cleanedInUse() throws Exception {
    Cleaner cleaner = Cleaner.create();
    join(start("user", () -> new Owner(cleaner).use()));
  }

  // Deadlocks and stories

  static void cycleBesideTimer() throws Exception {
    Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(() -> work++, 1, 1, TimeUnit.SECONDS);
    join(start("left", () -> {
      synchronized (LEFT) {
        LOCK.lock();
        LOCK.unlock();
      }
    }), start("right", () -> {
      LOCK.lock();
      synchronized (LEFT) {
        LOCK.unlock();
      }
    }));
    System.exit(0);
  }

  static void cycleThatAnInterruptBreaks() throws Exception {
    CountDownLatch both = new CountDownLatch(2);
    Thread[] threads = new Thread[2];
    Lock[] locks = {LOCK, OTHER_LOCK};
    for (int i = 0; i < 2; i++) {
      Lock first = locks[i];
      Lock second = locks[1 - i];
      threads[i] = start("locker", () -> {
        first.lock();
        try {
          both.countDown();
          both.await();
          second.lockInterruptibly();
          second.unlock();
        } catch (InterruptedException e) {
          both.countDown();
        } finally {
          first.unlock();
        }
      });
    }
    Thread.sleep(5000);
    threads[0].interrupt();
    join(threads);
  }

  // The first reader is kept in the lock itself, and any other apart.
  static void cycleThroughReadLock() throws Exception {
    CountDownLatch reading = new CountDownLatch(1);
    CountDownLatch holding = new CountDownLatch(1);
    TABLE.readLock().lock();
    Thread reader = start("reader", () -> {
      TABLE.readLock().lock();
      reading.countDown();
      holding.await();
      synchronized (RIGHT) {
        TABLE.readLock().unlock();
      }
    });
    reading.await();
    TABLE.readLock().unlock();
    Thread writer = start("writer", () -> TABLE.writeLock().lock());
    while (!TABLE.hasQueuedThreads()) {
      Thread.sleep(1);
    }
    Thread late = start("late", () -> {
      synchronized (RIGHT) {
        holding.countDown();
        TABLE.readLock().lock();
      }
    });
    while (reader.getState() != Thread.State.BLOCKED || TABLE.getQueueLength() < 2) {
      Thread.sleep(1);
    }
    System.out.println("ready");
    join(reader, writer, late);
  }

  static void election() throws Exception {
    Work stand = () -> {
      if (LEADER.get() == null) {
        LEADER.getAndSet(Thread.currentThread().getName());
        ELECTED.incrementAndGet();
      }
    };
    join(start("x", stand), start("y", stand));
    assert ELECTED.get() == 1;
  }

  // No false alarm

  static void ownFiles() throws Exception {
    Path folder = Files.createDirectory(Path.of("made"));
    Path kept = Files.writeString(folder.resolve("kept"), "a");
    try (FileOutputStream open = new FileOutputStream("made/open")) {
      join(start("first", () -> {
        open.write('x');
        Files.writeString(kept, "b", StandardOpenOption.APPEND);
        Files.writeString(Path.of("fixture"), "+", StandardOpenOption.APPEND);
      }), start("second", () -> {
        Files.createFile(Path.of("fresh"));
        Files.move(Path.of("inputs"), folder.resolve("moved"));
      }));
    }
    assert Files.readString(kept).equals("ab") && Files.readString(folder.resolve("open")).equals("x");
    assert Files.readString(Path.of("fixture")).equals("given+");
    assert Files.readString(folder.resolve("moved/input")).equals("given");
    Files.delete(kept);
    Files.delete(folder.resolve("open"));
    Files.delete(folder.resolve("moved/input"));
  }

  static void fileOnRarePath() throws Exception {
    Thread other = start("other", () -> ready = true);
    if (ready && Math.random() < 0.2) {
      Files.createFile(Path.of("rare"));
    }
    join(other);
  }

  static void leavesProcess() throws Exception {
    join(start("spawner", () -> {
      String script = "test ! -e pid || ! kill -0 $(cat pid) || exit 1; setsid sleep 600 & echo $! >pid";
      assert new ProcessBuilder("sh", "-c", script).start().waitFor() == 0;
    }));
  }

  static void writesWithoutEnd() throws Exception {
    byte[] line = ("x".repeat(9999) + "\n").getBytes();
    join(start("writer", () -> {
      for (int i = 0; i < 3000; i++) {
        System.out.write(line);
      }
      throw new IOException("the end");
    }));
  }

  static void longButCorrect() throws Exception {
    join(start("worker", () -> {
      for (int i = 0; i < 30_000_000; i++) {
        work++;
      }
    }));
  }

  // It fails only in a fork, which a replay is not.
  static void failsOnlyInSearch() throws Exception {
    String process = new File("/proc/self").getCanonicalPath();
    join(start("other", () -> {
      assert new File("/proc/self").getCanonicalPath().equals(process);
    }));
  }

  static void longWithNaps() throws Exception {
    join(start("worker", () -> {
      for (int round = 0; round < 70_000; round++) {
        for (int i = 0; i < 400; i++) {
          work++;
        }
        Thread.sleep(1);
      }
    }));
  }

  static void countsForEver() throws Exception {
    join(start("worker", () -> {
      while (!ready) {
        work++;
      }
    }));
  }

  /** It records an owner, but any thread may release it. */
  static final class Baton extends java.util.concurrent.locks.AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    @Override
    protected boolean tryAcquire(int unused) {
      boolean isTaken = compareAndSetState(0, 1);
      if (isTaken) {
        setExclusiveOwnerThread(Thread.currentThread());
      }
      return isTaken;
    }

    @Override
    protected boolean tryRelease(int unused) {
      setExclusiveOwnerThread(null);
      setState(0);
      return true;
    }
  }

  static void releasedByAnother() throws Exception {
    Baton baton = new Baton();
    baton.acquire(1);
    Thread other = start("other", () -> baton.release(1));
    baton.acquire(1);
    join(other);
  }
}
