import com.sun.squawk.VM;

/** Passes numbers between two threads. A larger buffer needs fewer thread switches for the same work. */
public class ProducerConsumer {
  private static final int ITEMS = 20_000;

  static class Buffer {
    private final int[] items;
    private int first;
    private int size;

    Buffer(int capacity) {
      items = new int[capacity];
    }

    synchronized void put(int item) throws InterruptedException {
      while (size == items.length) {
        wait();
      }
      items[(first + size++) % items.length] = item;
      notifyAll();
    }

    synchronized int take() throws InterruptedException {
      while (size == 0) {
        wait();
      }
      int item = items[first];
      first = (first + 1) % items.length;
      size--;
      notifyAll();
      return item;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    System.out.println("Capacity        Sum  Switches  Monitors");
    for (int capacity = 1; capacity <= 1000; capacity *= 10) {
      int switches = VM.Stats.getThreadSwitchCount();
      int monitors = VM.Stats.getMonitorsAllocatedCount();
      long sum = transfer(new Buffer(capacity));
      switches = VM.Stats.getThreadSwitchCount() - switches;
      monitors = VM.Stats.getMonitorsAllocatedCount() - monitors;
      System.out.printf("%8d %10d %9d %9d%n", capacity, sum, switches, monitors);
    }
  }

  private static long transfer(Buffer buffer) throws InterruptedException {
    Thread producer = new Thread(() -> produce(buffer), "producer");
    producer.start();
    long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
      sum += buffer.take();
    }
    producer.join();
    return sum;
  }

  private static void produce(Buffer buffer) {
    try {
      for (int item = 1; item <= ITEMS; item++) {
        buffer.put(item);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
