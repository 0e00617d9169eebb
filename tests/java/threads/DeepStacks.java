import static support.Output.show;
import static support.Threads.start;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import support.Digest;

/** Many threads grow their stacks in turns, and wait at the bottom while their frames' objects move. */
public class DeepStacks {
  static final int THREADS = 100;
  static final CountDownLatch atBottom = new CountDownLatch(THREADS);
  static final CountDownLatch collected = new CountDownLatch(1);

  static long descend(int depth, long wide, double real) throws InterruptedException {
    int[] mine = {depth};
    if (depth == 0) {
      atBottom.countDown();
      collected.await();
      return wide;
    }
    if (depth % 256 == 0) {
      Thread.yield();
    }
    return (long) real + descend(depth - 1, wide + depth, real + 0.5) * 3 + mine[0];
  }

  public static void main(String[] args) throws Exception {
    long[] results = new long[THREADS];
    List<Thread> threads =
        IntStream.range(0, THREADS).mapToObj(i -> start(() -> results[i] = descend(20 * i, 1L << 40, i))).toList();
    atBottom.await();
    System.gc();
    collected.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    show("results", new Digest().add(results));
  }
}
