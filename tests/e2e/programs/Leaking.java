import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.zip.Deflater;
import peep.Heap;

/** Heaps with known holders and known waste. Each scene says "ready N" and waits for a line wherever it is asked about. */
public class Leaking {
  static final Map<String, List<String>> traces = new HashMap<>();
  static final Map<String, List<String>> config = new HashMap<>();
  static final List<byte[]> cache = new ArrayList<>();
  static final List<byte[]> audit = new ArrayList<>(1000);
  static final Map<Object, Object> notes = new WeakHashMap<>();
  static final ByteBuffer[] smallBuffers = new ByteBuffer[20];
  static final List<Deflater> deflaters = new ArrayList<>();
  static final List<Meter> meters = new ArrayList<>();
  static final List<Reading> readings = new ArrayList<>();
  static final Map<Integer, Object> clustered = new ConcurrentHashMap<>();
  static Object sink;
  static ByteBuffer view;
  static Service service;
  static Link chain;
  static int pauses;

  static final class Job {}

  record Link(Link next, byte[] load) {}

  static final class Service {
    final List<long[]> history = new ArrayList<>(1000);
    final byte[] flag = new byte[8];
  }

  static final class Meter {
    final String name;
    final String unit;
    final Map<String, String> tags = new HashMap<>();
    final Map<String, String> used = new HashMap<>(2);
    final List<Object> samples = new ArrayList<>(64);

    Meter(int number, String per) {
      name = "meter." + number;
      unit = "events/" + per; // unit
      used.put("k", "v");
      samples.add(this);
    }
  }

  static final class Reading {
    final int[] bounds = {1, 10, 100, 1000};
    final Set<String> errors = new HashSet<>();
    final Integer small = 7;
    final Integer large;

    Reading(int number) {
      large = 1000 + number;
    }
  }

  /** Its handler remembers every visit, beside a cache that is bounded. */
  static final class Shop {
    final Map<Integer, byte[]> recent = new ConcurrentHashMap<>();
    final Map<String, byte[]> visits = new ConcurrentHashMap<>();
    int requests;

    void visit(String path) {
      recent.put(requests++ % 4, new byte[1000]);
      visits.put(path, new byte[1000]); // visit
    }
  }

  static void pause() throws IOException {
    System.out.println("ready " + ++pauses);
    System.in.read();
  }

  static void holders() {
    for (int i = 0; i < 5000; i++) traces.put("t" + i, new ArrayList<>(List.of("span" + i)));
    for (int i = 0; i < 500; i++) config.put("c" + i, new ArrayList<>());
    service = new Service();
    for (int i = 0; i < 1000; i++) service.history.add(new long[30]); // history
    for (int i = 0; i < 1000; i++) chain = new Link(chain, new byte[88]);
  }

  static void login() {
    audit.add(new byte[64]); // login
  }

  static void loginFromDepth(int depth) {
    if (depth > 0) {
      loginFromDepth(depth - 1);
    } else {
      login();
    }
  }

  /** The small caller has one stack, and more under it than the large one has under any of its twenty. */
  static void twoCallers() {
    for (int i = 0; i < 100; i++) login();
    for (int i = 0; i < 900; i++) loginFromDepth(i % 20);
  }

  static void exhaust() {
    for (;;) cache.add(new byte[1000]);
  }

  static void untouched() throws Exception {
    pause();
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    var instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe.getMethod("allocateMemory", long.class).invoke(instance.get(null), 1L << 30);
    sink = new byte[200 << 20];
  }

  static void afterWarmUp() throws IOException {
    for (int i = 0; i < 50_000; i++) cache.add(new byte[64]);
    for (int i = 0; i < 50_000; i++) sink = new byte[64];
    sink = null;
    pause();
    for (int i = 0; i < 600; i++) {
      login();
      for (int k = 0; k < 100; k++) sink = new byte[64];
      if (i == 300) System.gc();
    }
    sink = null;
  }

  static void serve() throws IOException {
    Shop shop = new Shop();
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      shop.visit(exchange.getRequestURI().getPath());
      exchange.sendResponseHeaders(204, -1);
      exchange.close();
    });
    server.start();
    System.out.println("port " + server.getAddress().getPort());
    pause();
    server.stop(0);
  }

  /** To write a heap buffer, the JDK keeps a direct one of that size in each thread. */
  static void cacheDirectBuffers() throws Exception {
    for (int i = 0; i < smallBuffers.length; i++) smallBuffers[i] = ByteBuffer.allocateDirect(16);
    ExecutorService pool = Executors.newFixedThreadPool(8);
    for (int i = 0; i < 8; i++) {
      pool.submit(() -> {
        try (FileChannel channel = FileChannel.open(Path.of("/dev/null"), StandardOpenOption.WRITE)) {
          return channel.write(ByteBuffer.allocate(10 << 20)); // write
        }
      }).get();
    }
    System.gc();
    pause();
    pool.shutdown();
  }

  /** Only a view of the mapping is kept. */
  static void map() throws IOException {
    Path file = Files.write(Path.of("mapped"), new byte[4 << 20]);
    try (FileChannel channel = FileChannel.open(file)) {
      view = channel.map(FileChannel.MapMode.READ_ONLY, 0, 4 << 20).load().slice(); // map
    }
  }

  static void deflate() throws IOException {
    byte[] in = new byte[1000];
    byte[] out = new byte[1000];
    for (int i = 0; i < 500; i++) {
      Deflater deflater = new Deflater(); // deflater
      deflater.setInput(in);
      deflater.finish();
      deflater.deflate(out);
      if (i < 100) deflaters.add(deflater);
    }
    pause();
    deflaters.forEach(Deflater::end);
  }

  static void waste() {
    for (int i = 0; i < 5000; i++) meters.add(new Meter(i, "second"));
    for (int i = 0; i < 1000; i++) readings.add(new Reading(i));
    for (int i = 0; i < 700; i++) clustered.put(i << 6, clustered);
  }

  static Job make() {
    return new Job(); // job
  }

  static WeakReference<Job> noted() {
    Job job = make();
    notes.put(job, List.of(job));
    return new WeakReference<>(job);
  }

  /** Something holds the job until a cleaner has run. */
  static WeakReference<Job> awaitingCleaner() {
    Job job = make();
    Cleaner.create().register(new Object(), job::hashCode);
    return new WeakReference<>(job);
  }

  /** Birth sites are recorded once a class that uses the assertion is loaded. */
  static final class Assertions {
    static void run() {
      Heap.assertCollectable(new WeakReference<>(make()));
      Heap.assertCollectable(awaitingCleaner());
      try {
        Heap.assertCollectable(new SoftReference<>(make()));
      } catch (IllegalArgumentException expected) {
        System.out.println(expected.getMessage());
      }
      Heap.assertCollectable(noted());
    }

    /** The thread holds the job until it has had its turn. */
    static void afterThread() {
      Job job = make();
      var reference = new WeakReference<>(job);
      new Thread(new FutureTask<>(job::hashCode)).start();
      job = null;
      Heap.assertCollectable(reference);
      System.exit(0);
    }
  }

  static void releasedByHook() {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      audit.clear();
      System.gc();
    }));
    for (int i = 0; i < 600; i++) login();
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "holders" -> holders();
      case "warm-up" -> afterWarmUp();
      case "server" -> serve();
      case "direct" -> cacheDirectBuffers();
      case "mapped" -> map();
      case "deflaters" -> deflate();
      case "waste" -> waste();
      case "assertions" -> Assertions.run();
      case "callers" -> twoCallers();
      case "exhaust" -> exhaust();
      case "untouched" -> untouched();
      case "thread" -> Assertions.afterThread();
      case "hook" -> releasedByHook();
      default -> throw new IllegalArgumentException(args[0]);
    }
    pause();
    if (args.length > 1) System.exit(Integer.parseInt(args[1]));
  }
}
