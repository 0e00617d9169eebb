package peep.suite.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** What tests of threads commonly do, which each schedule would otherwise have to load and link. It leaves no thread. */
public final class ThreadsSample {
    private ThreadsSample() {}

    /** Returns once all its threads have ended. */
    public static void run() throws InterruptedException, ExecutionException {
        List<Thread> threads = new ArrayList<>();
        // The default names would number the test's own threads from where these end.
        ThreadFactory factory = task -> {
            threads.add(new Thread(task, "sample"));
            return threads.get(threads.size() - 1);
        };
        use(Executors.newFixedThreadPool(2, factory));
        use(Executors.newCachedThreadPool(factory));
        use(Executors.newScheduledThreadPool(1, factory));
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static void use(ExecutorService pool) throws InterruptedException, ExecutionException {
        CountDownLatch start = new CountDownLatch(1);
        ConcurrentHashMap<Integer, Integer> sums = new ConcurrentHashMap<>();
        AtomicInteger count = new AtomicInteger();
        Callable<Integer> task = () -> start.await(1, TimeUnit.MINUTES) ? sums.merge(0, count.incrementAndGet(), Integer::sum) : 0;
        Future<Integer> first = pool.submit(task);
        Future<?> second = pool.submit(() -> {
            new AtomicBoolean().compareAndSet(false, true);
            new AtomicReference<String>().compareAndSet(null, "set");
        });
        Thread.sleep(1);
        start.countDown();
        first.get();
        second.get();
        pool.invokeAll(List.of(task, task));
        CompletableFuture.allOf(CompletableFuture.supplyAsync(count::get, pool).thenApply(String::valueOf)).join();
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        pool.shutdownNow();
    }
}
