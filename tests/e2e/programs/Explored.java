import java.io.File;
import java.io.RandomAccessFile;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Subjects for peep explore. The first argument names the method to run. */
public class Explored {
  interface Work {
    void run() throws Exception;
  }

  static volatile boolean flag;
  static int plain;
  static String[] arguments;

  public static void main(String[] args) throws Exception {
    arguments = args;
    Explored.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static Thread start(Work work) {
    Thread thread = new Thread(() -> {
      try {
        work.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    });
    thread.start();
    return thread;
  }

  static void together(Work... works) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (Work work : works) {
      threads.add(start(work));
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static void check(boolean condition) {
    if (!condition) {
      throw new AssertionError();
    }
  }

  // Correct programs

  static void sleeps() throws Exception {
    long before = System.nanoTime();
    Thread sleeper = start(() -> Thread.sleep(3_600_000));
    sleeper.join(1000);
    check(sleeper.isAlive());
    check(!new CountDownLatch(1).await(10, TimeUnit.MINUTES));
    sleeper.join();
    check(System.nanoTime() - before >= TimeUnit.HOURS.toNanos(1));
  }

  // A sleep that stands for slow work lasts, and one that ends well within a timeout does not use it up.
  static void slowWork() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Callable<Object> slow = () -> {
      Thread.sleep(1000);
      return null;
    };
    check(pool.submit(slow).cancel(true));
    Callable<Object> quick = () -> {
      Thread.sleep(150);
      return null;
    };
    check(pool.invokeAll(List.of(quick, quick), 400, TimeUnit.MILLISECONDS).stream().noneMatch(Future::isCancelled));
    pool.shutdown();
  }

  static void spins() throws Exception {
    AtomicBoolean taken = new AtomicBoolean();
    Lock lock = new ReentrantLock();
    Work spinLock = () -> {
      while (taken.getAndSet(true)) {}
      plain++;
      taken.set(false);
    };
    Work pollUnderLock = () -> {
      for (boolean isDone = false; !isDone; lock.unlock()) {
        lock.lock();
        isDone = flag;
      }
    };
    together(spinLock, spinLock, pollUnderLock, () -> {
      Thread.sleep(100);
      flag = true;
    });
    check(plain == 2);
    start(() -> {
      Thread.sleep(60_000);
      flag = false;
    });
    while (flag) {}
    for (long end = System.currentTimeMillis() + 2000; System.currentTimeMillis() < end; ) {}
  }

  static void pools() throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool();
    AtomicInteger sum = new AtomicInteger();
    CyclicBarrier barrier = new CyclicBarrier(3);
    Callable<Integer> task = () -> {
      barrier.await(5, TimeUnit.SECONDS);
      for (int i = 0; i < 3000; i++) {
        sum.incrementAndGet();
      }
      return 1;
    };
    for (Future<Integer> future : pool.invokeAll(List.of(task, task, task), 5, TimeUnit.SECONDS)) {
      check(future.get() == 1);
    }
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    check(timer.schedule(sum::get, 30, TimeUnit.SECONDS).get(1, TimeUnit.MINUTES) == 9000);
    check(CompletableFuture.supplyAsync(() -> 1).thenCombine(CompletableFuture.supplyAsync(() -> 2, pool), Integer::sum)
        .get(1, TimeUnit.SECONDS) == 3);
    check(IntStream.range(0, 100).parallel().sum() == 4950);
    timer.shutdown();
    pool.shutdown();
    check(pool.awaitTermination(1, TimeUnit.SECONDS));
    System.exit(0);
  }

  static void queues() throws Exception {
    BlockingQueue<Integer> first = new ArrayBlockingQueue<>(2);
    BlockingQueue<Integer> second = new SynchronousQueue<>();
    start(() -> {
      for (int i = 0; i < 200; i++) {
        first.put(i);
      }
    });
    start(() -> {
      for (int i = 0; i < 200; i++) {
        second.put(first.take());
      }
    });
    for (int i = 0; i < 200; i++) {
      check(second.poll(1, TimeUnit.SECONDS) == i);
    }
  }

  static void sockets() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      start(() -> {
        try (Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
          client.getOutputStream().write(7);
        }
      });
      try (Socket peer = server.accept()) {
        check(peer.getInputStream().read() == 7);
      }
    }
  }

  // The file is open, and partly read, at the fork.
  static void files() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(arguments[1], "r")) {
      check(file.read() == 'a');
      together(() -> check(file.read() == 'b'), () -> check(System.in.read() == -1));
      check(file.read() == 'c');
    }
  }

  static void alone() {
    System.out.println("alone");
  }

  static void announces() throws Exception {
    start(() -> {}).join();
    new File("running").createNewFile();
    while (new File("running").exists()) {}
  }

  // Faulty programs

  static void early() {
    throw new IllegalStateException("too early");
  }

  static void endless() throws Exception {
    together(() -> plain++, () -> plain++);
    while (plain != 2) {}
  }

  static void unclosedPool() throws Exception {
    Executors.newFixedThreadPool(1).submit(() -> {}).get();
  }

  static void swallowed() throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, exception) -> {});
    start(() -> check(flag));
    flag = true;
  }

  static void weak() throws Exception {
    start(() -> {});
    WeakReference<Object> reference = new WeakReference<>(new Object());
    check(reference.get() == null || reference.get() != null);
  }

  static void shortSleep() throws Exception {
    start(() -> flag = true);
    Thread.sleep(10);
    check(flag);
  }

  static void longSleep() throws Exception {
    start(() -> flag = true);
    Thread.sleep(1000);
    check(flag);
  }

  static void sleepOfSibling() throws Exception {
    together(() -> flag = true, () -> {
      Thread.sleep(100);
      check(flag);
    });
  }

  static void raceAfterNaps() throws Exception {
    start(() -> {}).join();
    for (int i = 0; i < 500; i++) {
      Thread.sleep(10_000);
    }
    together(() -> plain++, () -> plain++);
    check(plain == 2);
  }

  static void endlessRally() throws Exception {
    Work rally = () -> {
      while (!flag) {
        Thread.yield();
      }
    };
    together(rally, rally);
  }

  static void exitsWith256() {
    start(() -> System.exit(256));
  }

  static void sharedBuilder() throws Exception {
    StringBuilder text = new StringBuilder();
    together(() -> text.append("ab"), () -> text.append("cd"));
    check(text.length() == 4);
  }

  static void fivePhilosophers() {
    Lock[] forks = IntStream.range(0, 5).mapToObj(i -> new ReentrantLock()).toArray(Lock[]::new);
    for (int seat = 0; seat < forks.length; seat++) {
      Lock left = forks[seat];
      Lock right = forks[(seat + 1) % forks.length];
      start(() -> {
        left.lock();
        right.lock();
        right.unlock();
        left.unlock();
      });
    }
  }

  // One line races, after thousands that do not.
  static void needle() throws Exception {
    AtomicInteger hay = new AtomicInteger();
    Work work = () -> {
      for (int i = 0; i < 5000; i++) {
        hay.incrementAndGet();
      }
      plain++;
    };
    together(work, work);
    check(plain == 2);
  }

  // A replay must see the same hashes, random numbers and time.
  static void chancy() throws Exception {
    System.out.println("before the fork");
    together(() -> plain++, () -> plain++);
    System.out.println("after the fork");
    if (plain != 2) {
      List<String> rest = List.of(arguments).subList(1, arguments.length);
      Object hashed = new HashSet<>(List.of(new Object(), new Object()));
      System.err.println("saw " + hashed + " " + new Random().nextInt() + " " + System.nanoTime() + " " + rest);
      System.exit(7);
    }
  }

  static void increment() {
    plain++;
  }

  static class Registry {
    static final Thread HELPER = start(Explored::increment);

    static {
      plain++;
    }
  }

  static void initializer() throws Exception {
    Registry.HELPER.join();
    check(plain == 2);
  }
}
