import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps an index of about 60 MB up to date for so many seconds, reading the clock as it goes. */
public class LongRun {
  static final long PID = ProcessHandle.current().pid();

  record Entry(String key, List<Integer> counts) {}

  public static void main(String[] args) {
    long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000_000L;
    Map<String, Entry> index = new HashMap<>();
    int state = 1;
    while (System.nanoTime() < end) {
      for (int count = 0; count < 100; count++) {
        state = state * 1_103_515_245 + 12_345;
        update(index, "key" + (state >>> 8) % 300_000, state);
      }
    }
    report(index);
  }

  static void update(Map<String, Entry> index, String key, int value) {
    Entry entry = index.get(key);
    if (entry == null || entry.counts().size() == 6) {
      entry = new Entry(key, new ArrayList<>());
      index.put(key, entry);
    }
    entry.counts().add(value);
  }

  static void report(Map<String, Entry> index) {
    System.out.println(index.size());
  }
}
