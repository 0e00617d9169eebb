/** LazySingleton, corrected. The check and the assignment are under one lock. */
public class LazySingletonFixed {
  private static Object instance;

  private static synchronized Object get() {
    if (instance == null) {
      instance = new Object();
    }
    return instance;
  }

  public static void main(String[] args) throws InterruptedException {
    Object[] seen = new Object[2];
    Thread first = new Thread(() -> seen[0] = get(), "first");
    Thread second = new Thread(() -> seen[1] = get(), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert seen[0] == seen[1] : "there are two instances";
  }
}
