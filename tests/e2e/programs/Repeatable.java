import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Programs whose output differs from run to run unless the run is seeded. */
public class Repeatable {
    static int racy;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "everything" -> everything();
            case "sleep" -> sleepForYears();
            case "chatter" -> chatter();
            case "input" -> System.out.println(System.in.read() + System.getenv("HOME"));
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void everything() throws InterruptedException {
        System.out.println("hash " + new Object().hashCode());
        System.out.println("order " + Set.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"));
        System.out.println("random " + new Random().nextLong() + " " + ThreadLocalRandom.current().nextLong());
        System.out.println("uuid " + UUID.randomUUID());
        Runtime runtime = Runtime.getRuntime();
        System.out.println("machine " + runtime.availableProcessors() + " " + runtime.maxMemory());

        Set<Object> workers = ConcurrentHashMap.newKeySet();
        System.out.println("sum " + IntStream.range(0, 200_000).parallel().peek(i -> workers.add(i % 64)).sum());
        List<Thread> threads = new ArrayList<>();
        StringBuffer turns = new StringBuffer();
        for (int t = 0; t < 3; t++) {
            char name = (char) ('A' + t);
            threads.add(new Thread(() -> work(name, turns)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println("turns " + turns + " " + racy);
        System.out.println("clock " + System.currentTimeMillis() + " " + System.nanoTime());
    }

    static void work(char name, StringBuffer turns) {
        Set<Object> garbage = new HashSet<>();
        long end = System.nanoTime() + 30_000_000;
        for (int i = 0; System.nanoTime() < end; i++) {
            racy++;
            garbage.add(new long[20]);
            if (i % 3000 == 0) {
                garbage.clear();
                turns.append(name);
                try {
                    Integer.parseInt("x");
                } catch (NumberFormatException e) {
                    racy++;
                }
            }
        }
    }

    static void sleepForYears() throws InterruptedException {
        long start = System.currentTimeMillis();
        Thread.sleep(3650L * 24 * 3600 * 1000);
        System.out.println((System.currentTimeMillis() - start) / 1000);
    }

    // Writes more than a pipe holds, while another thread counts.
    static void chatter() {
        Thread counter = new Thread(() -> {
            while (true) {
                racy++;
            }
        });
        counter.setDaemon(true);
        counter.start();
        for (int i = 0; i < 300; i++) {
            System.out.println("x".repeat(1000) + racy);
        }
    }
}
