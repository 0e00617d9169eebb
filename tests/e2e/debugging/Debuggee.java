import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntUnaryOperator;

/** What the debuggers look at. Its first argument says what to do. They count lines from the start of each method. */
public class Debuggee {
  interface Shape {
    double area();

    static String kind() {
      return "shape";
    }
  }

  static class Square implements Shape {
    static int made;
    long side;
    String label = "sq\u00e9\ud83d\ude00";
    int shown;

    Square(long side) {
      this.side = side;
      made++;
    }

    @Override
    public double area() {
      double width = side;
      return width * width;
    }

    synchronized void grow(int by) {
      side += by;
    }

    @Override
    public String toString() {
      shown++;
      System.out.println("shown");
      return label + side + "/" + Integer.toHexString(new Object().hashCode()).isEmpty();
    }
  }

  static class Late {
    static int value = compute();

    static int compute() {
      return 7;
    }
  }

  record Pair<A>(A first, byte second) {}

  static int sum;
  static volatile boolean released;

  public static void main(String[] args) throws Exception {
    Debuggee.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void tour() {
    Square square = new Square(3);
    int[] numbers = {4, -5, 6};
    char letter = 'x';
    for (int number : numbers) {
      if (number < 0) {
        continue;
      }
      square.grow(number);
      letter = number > 5
          ? 'y'
          : 'z';
    }
    IntUnaryOperator twice = n -> n * 2;
    sum = twice.applyAsInt(countDown(2)) + Late.value;
    switch (letter) {
      case 'y':
        sum += (int) factorial(3);
        break;
      default:
        sum = 0;
    }
    try {
      fail(square);
    } catch (IllegalStateException expected) {
      sum++;
    } finally {
      sum += (int) square.area();
    }
    Pair<String> pair = new Pair<>("a", (byte) -3);
    List.of(1, 2).forEach(each -> sum += each);
    float half = sum / 2f;
    System.out.println(sum + " " + half + " " + pair.first() + " " + square.shown + " " + numbers[0]);
  }

  static int countDown(int left) {
    while (left > 0) {
      left--;
    }
    return left + 4;
  }

  static long factorial(int n) {
    if (n <= 1) {
      return 1;
    }
    return n * factorial(n - 1);
  }

  static void fail(Shape shape) {
    try {
      Object none = null;
      none.notify();
    } catch (NullPointerException implicit) {
      throw new IllegalStateException("of " + shape.area());
    }
  }

  static void hot() {
    Square square = new Square(2);
    long total = 0;
    for (int round = 0; round < 30_000; round++) {
      total += outer(square, round, "constant");
    }
    System.out.println(total);
  }

  static long outer(Square square, int round, String unused) {
    int doubled = round * 2;
    long result = middle(square, doubled, 5L, 0.5) + doubled;
    return result + 1;
  }

  static long middle(Square square, int value, long constant, double part) {
    value += 3;
    String note = "kept";
    long scaled = inner(value) * constant;
    return scaled + square.side + (long) part;
  }

  static int inner(int value) {
    if (value == 2 * 20_000 + 3) {
      rare();
    }
    return value + 1;
  }

  static synchronized void rare() {
    sum++;
  }

  static void threads() throws InterruptedException {
    Object lock = new Square(1);
    Object bell = new Square(2);
    Thread blocked = new Thread(() -> enter(lock), "blocked");
    Thread waiting = new Thread(new ThreadGroup("own"), () -> await(bell), "waiting");
    Thread sleeping = new Thread(() -> sleep(), "sleeping");
    sleeping.setDaemon(true);
    synchronized (lock) {
      startAndAwait(blocked, Thread.State.BLOCKED);
      startAndAwait(waiting, Thread.State.WAITING);
      startAndAwait(sleeping, Thread.State.TIMED_WAITING);
      rare();
    }
    waiting.interrupt();
    blocked.join();
    waiting.join();
  }

  static void startAndAwait(Thread thread, Thread.State state) {
    thread.start();
    while (thread.getState() != state) {
      Thread.yield();
    }
  }

  static void enter(Object lock) {
    synchronized (lock) {
      sum++;
    }
  }

  static void await(Object bell) {
    synchronized (bell) {
      try {
        bell.wait();
      } catch (InterruptedException done) {
        sum++;
      }
    }
  }

  static void sleep() {
    try {
      Thread.sleep(600_000);
    } catch (InterruptedException done) {
      sum++;
    }
  }

  static void virtual() throws Exception {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    var factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    CountDownLatch latch = new CountDownLatch(1);
    Thread thread = factory.newThread(() -> park(latch, 41));
    thread.setName("light");
    startAndAwait(thread, Thread.State.WAITING);
    rare();
    latch.countDown();
    thread.join();
  }

  static void park(CountDownLatch latch, int number) {
    String note = "before";
    try {
      latch.await();
      number++;
      Thread.sleep(1);
    } catch (InterruptedException never) {
      return;
    }
    sum = number;
  }

  static void drop() {
    Square lost = new Square(8);
    Square kept = new Square(9);
    List<Square> holder = new ArrayList<>(List.of(kept));
    rare();
    System.gc();
    rare();
    System.out.println(holder.size());
  }

  /** All that it prints would show a run that has been moved. */
  static void busy() throws InterruptedException {
    StringBuffer order = new StringBuffer();
    List<Thread> workers = new ArrayList<>();
    for (char name = 'a'; name < 'd'; name++) {
      char own = name;
      workers.add(new Thread(() -> work(own, order), "worker " + name));
    }
    workers.forEach(Thread::start);
    for (Thread worker : workers) {
      worker.join();
    }
    rare();
    System.out.println(order + " " + new Object().hashCode() + " " + Runtime.getRuntime().freeMemory());
  }

  static void work(char name, StringBuffer order) {
    Square[] recent = new Square[500];
    for (int round = 0; round < 150_000; round++) {
      Square square = new Square(round);
      recent[round % recent.length] = square;
      if (outer(square, round, null) % 50_000 == 1 || round % 20_000 == 0) {
        mark(name, square, order);
      }
    }
  }

  static void mark(char name, Square square, StringBuffer order) {
    long now = System.nanoTime();
    order.append(name).append(now % 1000).append(square.hashCode() % 10);
    Thread.yield();
  }

  static void outside() throws Exception {
    Path log = Path.of("log.txt");
    Files.writeString(log, "first\n");
    String before = Files.readString(log);
    long time = System.nanoTime();
    Thread.sleep(20);
    Files.writeString(log, "second\n", StandardOpenOption.APPEND);
    System.out.println("once");
    Files.move(log, Path.of("moved.txt"));
    rare();
    listen();
    int after = before.length();
    rare();
    System.out.println(after + " " + (time != 0));
  }

  static void listen() throws IOException {
    new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close();
  }

  static void grow() {
    List<Square> squares = new ArrayList<>();
    for (int count = 0; count < 5; count++) {
      squares.add(new Square(count));
    }
    rare();
    new ArrayList<>().isEmpty();
    System.out.println(squares.size());
  }

  static void spin() {
    System.out.println("ready");
    long turns = 0;
    while (!released) {
      turns += inner(1);
    }
    System.out.println("released " + (turns > 0));
  }

  static void idle() throws InterruptedException {
    System.out.println("ready");
    while (!Files.exists(Path.of("release"))) {
      Thread.sleep(20);
    }
    System.out.println("released");
  }

  static void uncaught() {
    int[] few = new int[2];
    few[few.length] = 1;
  }
}
