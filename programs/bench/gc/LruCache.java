import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.SplittableRandom;

/** Looks keys up in a cache whose entries live long enough to grow old, and are relinked on each hit. */
public class LruCache {
  private static final int CAPACITY = 150_000;
  private static final int KEYS = 4 * CAPACITY;
  private static final int LOOKUPS = 1_500_000;

  static long[] load(int key) {
    long[] value = new long[4 + key % 32];
    value[0] = key;
    value[value.length - 1] = ~key;
    return value;
  }

  public static void main(String[] args) {
    LinkedHashMap<Integer, long[]> cache = new LinkedHashMap<>(16, 0.75f, true);
    SplittableRandom random = new SplittableRandom(2);
    long hits = 0;
    for (int lookup = 0; lookup < LOOKUPS; lookup++) {
      // Low keys are the popular ones.
      int key = Math.min(random.nextInt(KEYS), random.nextInt(KEYS));
      long[] value = cache.get(key);
      if (value == null) {
        cache.put(key, load(key));
        if (cache.size() > CAPACITY) {
          cache.remove(cache.keySet().iterator().next());
        }
      } else if (value[0] == key && value[value.length - 1] == ~key) {
        hits++;
      } else {
        throw new AssertionError("the value of " + key + " is damaged");
      }
    }
    if (cache.size() != CAPACITY) {
      throw new AssertionError("the cache holds " + cache.size());
    }
    long millis = 0;
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      millis += collector.getCollectionTime();
    }
    System.out.println("LruCache " + hits + " " + millis * 1_000_000);
  }
}
