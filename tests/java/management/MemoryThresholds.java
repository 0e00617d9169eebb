// java-flags: -XX:+UseG1GC

import static java.lang.management.MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED;
import static java.lang.management.MemoryNotificationInfo.MEMORY_THRESHOLD_EXCEEDED;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryNotificationInfo;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** A usage threshold reports each rise past it, and a collection threshold each collection that ends past it. */
public class MemoryThresholds {
  static final int MIB = 1 << 20;
  static final BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
  static volatile Object kept;

  static MemoryPoolMXBean largestPool(MemoryType type) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == type && pool.isUsageThresholdSupported())
        .max(Comparator.comparing(pool -> pool.getUsage().getUsed())).orElseThrow();
  }

  static long expect(String type, MemoryPoolMXBean pool, long threshold) throws InterruptedException {
    Notification notification = heard.take();
    MemoryNotificationInfo info = MemoryNotificationInfo.from((CompositeData) notification.getUserData());
    if (!notification.getType().equals(type) || !info.getPoolName().equals(pool.getName())
        || info.getUsage().getUsed() < threshold) {
      show("unexpected", notification.getType(), info.getPoolName(), info.getUsage());
    }
    return info.getCount();
  }

  static void usage(MemoryPoolMXBean heap) throws InterruptedException {
    heap.setUsageThreshold(24 * MIB);
    for (int i = 0; i < 200_000; i++) {
      kept = new byte[1000];
    }
    show("garbage", heap.getUsageThresholdCount());
    for (int round = 0; round < 2; round++) {
      kept = new byte[25 * MIB];
      show("rise", expect(MEMORY_THRESHOLD_EXCEEDED, heap, 24 * MIB), heap.isUsageThresholdExceeded());
      System.gc();
      kept = null;
      System.gc();
      while (heap.isUsageThresholdExceeded()) {
        Thread.yield();
      }
      show("fall", heap.getUsageThresholdCount(), heard.size());
    }
    heap.setUsageThreshold(0);
  }

  static void afterCollection(MemoryPoolMXBean heap) throws InterruptedException {
    kept = new byte[9 * MIB];
    heap.setCollectionUsageThreshold(8 * MIB);
    for (int round = 0; round < 2; round++) {
      System.gc();
      show("collection", expect(MEMORY_COLLECTION_THRESHOLD_EXCEEDED, heap, 8 * MIB),
          heap.isCollectionUsageThresholdExceeded());
    }
    kept = null;
    System.gc();
    while (heap.isCollectionUsageThresholdExceeded()) {
      Thread.yield();
    }
    show("freed", heap.getCollectionUsageThresholdCount() >= 2, heap.getCollectionUsage().getUsed() < 8 * MIB);
  }

  public static void main(String[] args) throws InterruptedException {
    ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
        .addNotificationListener((notification, handback) -> heard.add(notification), null, null);
    MemoryPoolMXBean classes = largestPool(MemoryType.NON_HEAP);
    classes.setUsageThreshold(1);
    show("classes", expect(MEMORY_THRESHOLD_EXCEEDED, classes, 1), classes.isCollectionUsageThresholdSupported());

    MemoryPoolMXBean heap = largestPool(MemoryType.HEAP);
    show("at first", heap.getUsageThreshold(), heap.getCollectionUsageThreshold(), heap.getUsage().getInit() > 0);
    attempt("too high", () -> {
      heap.setUsageThreshold(Long.MAX_VALUE);
      return null;
    });
    usage(heap);
    afterCollection(heap);
  }
}
