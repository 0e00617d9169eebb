import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;

/** Updates atomic numbers, references and arrays, an adder and a lock-free queue, from one thread. */
public class Atomics {
  private static final int UPDATES = 600_000 * Integer.getInteger("scale", 1);

  public static void main(String[] args) {
    AtomicInteger tickets = new AtomicInteger();
    AtomicLong largest = new AtomicLong();
    AtomicLongArray buckets = new AtomicLongArray(64);
    AtomicReference<String> state = new AtomicReference<>("idle");
    LongAdder total = new LongAdder();
    ConcurrentLinkedQueue<String> queue = new ConcurrentLinkedQueue<>();

    long start = System.nanoTime();
    for (int i = 0; i < UPDATES; i++) {
      int ticket = tickets.incrementAndGet();
      largest.accumulateAndGet(ticket * 7919 % 10_007, Math::max);
      buckets.addAndGet(ticket % buckets.length(), ticket);
      if (!state.compareAndSet("idle", "busy")) {
        state.set("idle");
      }
      queue.offer(state.get());
      total.add(queue.poll().length());
    }
    long checksum = largest.get() + buckets.get(5) + total.sum();
    System.out.println("Atomics " + checksum + " " + (System.nanoTime() - start));
  }
}
