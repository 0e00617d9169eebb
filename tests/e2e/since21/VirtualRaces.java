import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;

/** Subjects for the race detector on virtual threads, which may well share one carrier. */
public class VirtualRaces {
  static int shared;

  public static void main(String[] args) throws Exception {
    VirtualRaces.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void oneAfterAnother() throws InterruptedException {
    Thread first = Thread.ofVirtual().name("first").start(() -> shared = 1);
    Thread second = Thread.ofVirtual().name("second").start(() -> shared = 2);
    first.join();
    second.join();
  }

  // One timer wakes both.
  static void sleepsBetween() throws InterruptedException {
    try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
      each.submit(() -> {
        shared = 1;
        Thread.sleep(200);
        return null;
      });
      each.submit(() -> {
        Thread.sleep(100);
        return shared;
      });
    }
  }

  static void handOffs() throws Exception {
    int[] results = new int[20_000];
    shared = 1;
    try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < results.length; i++) {
        int index = i;
        each.submit(() -> {
          Thread.sleep(index % 3);
          synchronized (results) {
            shared++;
          }
          return results[index] = 1;
        });
      }
    }
    SynchronousQueue<int[]> queue = new SynchronousQueue<>();
    List<Integer> taken = new ArrayList<>();
    Thread taker = Thread.ofVirtual().start(() -> {
      try {
        taken.add(queue.take()[0] + results[7]);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    });
    queue.put(new int[] {shared});
    taker.join();
    System.out.println(taken);
  }
}
