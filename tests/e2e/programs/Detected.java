import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.StampedLock;

/** Subjects for what the race detector reports, and how. The first argument names the method to run. */
public class Detected {
  static int hits;
  static int other;
  static final Map<Integer, Integer> CACHE = new HashMap<>();
  static Frozen published;
  static volatile int turn;

  record Frozen(int[] values) {}

  public static class Loaded implements Runnable {
    static int count;

    @Override
    public void run() {
      count++;
    }
  }

  public static void main(String[] args) throws Exception {
    Detected.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void inOrder(Runnable first, Runnable second) throws InterruptedException {
    Thread early = new Thread(first, "early");
    Thread late = new Thread(second, "late \u001b[2J");
    early.start();
    late.start();
    early.join();
    late.join();
  }

  static void count() {
    hits++;
  }

  static void descend(int depth) {
    if (depth == 0) {
      other++;
    } else {
      descend(depth - 1);
    }
  }

  static void threePlaces() throws InterruptedException {
    Runnable work = () -> {
      for (int i = 0; i < 100_000; i++) {
        count();
        CACHE.put(i % 100, i);
      }
      descend(500);
    };
    inOrder(work, work);
  }

  static void racyButFinal() throws InterruptedException {
    inOrder(() -> published = new Frozen(new int[] {42}), () -> System.out.println(awaitPublished().values()[0]));
  }

  // Enough epochs for many sweeps of what the detector keeps, and enough garbage for many collections.
  static void longAgo() throws InterruptedException {
    int[] early = new int[1];
    inOrder(() -> early[0] = 1, () -> {
      Object lock = new Object();
      int[][] churn = new int[1000][];
      for (int i = 0; i < 1_000_000; i++) {
        synchronized (lock) {
          churn[i % 1000] = new int[] {i};
        }
      }
      early[0] = 2;
    });
  }

  static void manyThreadsInTurn() throws InterruptedException {
    Thread[] threads = new Thread[5000];
    for (int i = 0; i < threads.length; i++) {
      threads[i] = new Thread(() -> {
        synchronized (CACHE) {
          hits++;
        }
      });
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println(hits);
  }

  static void ownFormats() throws InterruptedException {
    Runnable work = () -> new SimpleDateFormat("d MMM y").format(new Date(0));
    work.run();
    inOrder(work, work);
  }

  static void optimisticRead() throws InterruptedException {
    StampedLock lock = new StampedLock();
    inOrder(() -> {
      long stamp = lock.tryOptimisticRead();
      int seen = hits;
      if (lock.validate(stamp)) {
        System.out.println(seen + other);
      }
    }, () -> {
      long stamp = lock.writeLock();
      hits++;
      other++;
      lock.unlockWrite(stamp);
    });
  }

  static void unloaded() throws Exception {
    URL[] path = {new File(System.getProperty("java.class.path")).toURI().toURL()};
    Runnable work = () -> {
      for (int i = 0; i < 30; i++) {
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
          ((Runnable) loader.loadClass(Loaded.class.getName()).getConstructor().newInstance()).run();
        } catch (Exception e) {
          throw new IllegalStateException(e);
        }
        System.gc();
        Thread.yield();
      }
    };
    inOrder(work, work);
  }

  static Frozen awaitPublished() {
    while (published == null) {
      Thread.yield();
    }
    return published;
  }

  static void fill(Map<Integer, Integer> map) {
    map.put(1, 2);
  }

  static void twoMapsOnOneLine() throws InterruptedException {
    Map<Integer, Integer> second = new HashMap<>();
    Runnable work = () -> {
      fill(CACHE);
      fill(second);
    };
    inOrder(work, work);
  }

  static void twoMapsManyCollectionsApart() throws InterruptedException {
    for (int i = 0; i < 40; i++) {
      inOrder(() -> fill(CACHE), () -> fill(CACHE));
      System.gc();
    }
    Map<Integer, Integer> second = new HashMap<>();
    inOrder(() -> fill(second), () -> fill(second));
  }

  // Left to themselves, each of these tasks would end before the next began.
  static void shortTasks() throws InterruptedException {
    countTwice(java.util.concurrent.Executors.newFixedThreadPool(2), () -> {});
  }

  static void printedAround() throws InterruptedException {
    Runnable work = () -> {
      System.out.println("before");
      count();
      System.out.println("after");
    };
    inOrder(work, work);
  }

  static void collectedWhileOptimistic() throws InterruptedException {
    StampedLock lock = new StampedLock();
    inOrder(() -> {
      other++;
      long stamp = lock.tryOptimisticRead();
      System.gc();
      int seen = hits;
      System.out.println(lock.validate(stamp) ? seen : -1);
    }, () -> {
      long stamp = lock.writeLock();
      hits++;
      lock.unlockWrite(stamp);
    });
  }

  // The first task begins before the second is handed in, as when the submitter's slice happens to end there.
  static void shortTasksASliceApart() throws InterruptedException {
    countTwice(java.util.concurrent.Executors.newFixedThreadPool(2), Thread::yield);
  }

  // Waking the first worker shortens the submitter's slice.
  static void shortTasksForIdleWorkers() throws InterruptedException {
    var pool = (java.util.concurrent.ThreadPoolExecutor) java.util.concurrent.Executors.newFixedThreadPool(2);
    pool.prestartAllCoreThreads();
    Thread.sleep(5);
    countTwice(pool, () -> java.util.stream.IntStream.range(0, 2000).sum());
  }

  static void countTwice(java.util.concurrent.ExecutorService pool, Runnable between) throws InterruptedException {
    pool.execute(Detected::count);
    between.run();
    pool.execute(Detected::count);
    pool.shutdown();
    pool.awaitTermination(1, java.util.concurrent.TimeUnit.MINUTES);
  }
}
