import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads that lock, wait, park, sleep, throw, block on I/O and fill the heap many times over. */
public class Pipeline {
  private static final int WORKERS = 4;
  private static final int JOBS = 2000;
  private static final Object LOCK = new Object();
  private static long total;
  private static int finished;

  public static void main(String[] args) throws Exception {
    System.out.println("VM: " + System.getProperty("java.vm.name"));
    ExecutorService pool = Executors.newFixedThreadPool(WORKERS);
    BlockingQueue<Integer> jobs = new ArrayBlockingQueue<>(8);
    List<Future<Integer>> failures = new ArrayList<>();
    for (int i = 0; i < WORKERS; i++) {
      failures.add(pool.submit(() -> work(jobs)));
    }
    for (int job = 0; job < JOBS; job++) {
      jobs.put(job);
    }
    synchronized (LOCK) {
      while (finished < WORKERS) {
        LOCK.wait();
      }
    }
    int failed = 0;
    for (Future<Integer> count : failures) {
      failed += count.get();
    }
    System.out.println("total " + total + ", failed " + failed);

    Pipe pipe = Pipe.open();
    Future<Integer> read = pool.submit(() -> pipe.source().read(ByteBuffer.allocate(8)));
    Thread.sleep(20);
    pipe.sink().write(ByteBuffer.allocate(3));
    System.out.println("read " + read.get());
    pool.shutdown();

    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakReference<Object> weak = new WeakReference<>(new Object(), queue);
    System.gc();
    System.out.println("cleared " + (queue.remove() == weak));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("done")));
  }

  private static int work(BlockingQueue<Integer> jobs) throws InterruptedException {
    int failed = 0;
    for (int i = 0; i < JOBS / WORKERS; i++) {
      int job = jobs.take();
      int[] scratch = new int[20_000];
      try {
        synchronized (LOCK) {
          for (int at = 0; at < 500; at++) {
            total += scratch[at] + job / (job % 7);
          }
        }
      } catch (ArithmeticException e) {
        failed++;
      }
    }
    synchronized (LOCK) {
      finished++;
      LOCK.notifyAll();
    }
    return failed;
  }
}
