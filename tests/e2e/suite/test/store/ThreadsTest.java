package store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ThreadsTest {
    @Test
    void contends() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        ReentrantLock lock = new ReentrantLock();
        StringBuilder log = new StringBuilder();
        List<Future<?>> jobs = new ArrayList<>();
        for (String item : List.of("apple", "pear", "piano")) {
            jobs.add(pool.submit(() -> {
                for (int i = 0; i < 3000; i++) {
                    lock.lock();
                    try {
                        log.append(Catalog.shout(item).charAt(1));
                    } finally {
                        lock.unlock();
                    }
                }
            }));
        }
        for (Future<?> job : jobs) {
            job.get();
        }
        pool.shutdown();
        assertEquals(9000, log.length());
    }

    @Test
    void spinsUntilAnotherThreadHasWorked() {
        ConcurrentLinkedQueue<String> labels = new ConcurrentLinkedQueue<>();
        new Thread(() -> labels.add(Catalog.label("apple"))).start();
        while (labels.isEmpty()) {
            Thread.onSpinWait();
        }
        assertEquals("APPLE at 30", labels.poll());
    }

    @Test
    void usesTheCommonPool() {
        int sum = IntStream.range(0, 20_000).parallel().map(i -> Catalog.price("apple")).sum();
        assertEquals(600_045, CompletableFuture.supplyAsync(() -> sum + Catalog.price("pear")).join());
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void sleepsForAnHour() throws InterruptedException {
        long start = System.nanoTime();
        TimeUnit.HOURS.sleep(1);
        assertTrue(System.nanoTime() - start >= TimeUnit.HOURS.toNanos(1));
    }
}
