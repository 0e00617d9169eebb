import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** SharedHashMap, corrected. The map is a concurrent one. */
public class SharedHashMapFixed {
  private static final Map<Integer, Integer> squares = new ConcurrentHashMap<>();

  private static void fill(int from, int to) {
    for (int key = from; key < to; key++) {
      squares.put(key, key * key);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(() -> fill(0, 10), "first");
    Thread second = new Thread(() -> fill(10, 20), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert squares.size() == 20 : "the map has " + squares.size() + " entries";
  }
}
