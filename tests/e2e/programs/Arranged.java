import com.sun.squawk.VM;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import peep.Statistics;

/** Arranges known statistics, or reads those of another VM. */
public class Arranged {
    private static final Object HELD = new Object();
    private static final Object NEVER_NOTIFIED = new Object();
    private static final Duration BURN = Duration.ofMillis(50);
    private static volatile Object sink;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "fields" -> arrangeFields();
            case "churn" -> churn();
            case "collect" -> collectAndSleep();
            case "print" -> print(Statistics.getRemoteStats(Long.parseLong(args[1])));
            case "watch" -> watch(Long.parseLong(args[1]));
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    /** Ends up spinning, with what the heap's fields should be in the user counters, and 42 in the last. */
    private static void arrangeFields() throws IOException {
        burnEachKindOfTime();
        synchronized (HELD) {
            startWaiters();
            long[] before = new long[VM.Stats.NUM_STAT_VALUES];
            long[] after = new long[VM.Stats.NUM_STAT_VALUES];
            VM.Stats.readAllValues(before); // Linking the call allocates.
            System.gc();
            VM.Stats.readAllValues(before);
            Statistics.setUserCounter(0, before[VM.Stats.STAT_HEAP_FREE]);

            Statistics.Snapshot start = Statistics.getLocalStats();
            do {
                VM.Stats.readAllValues(before);
                sink = new byte[1000];
                VM.Stats.readAllValues(after);
            } while (after[VM.Stats.STAT_PARTIAL_GC_COUNT] == start.gcPartialGCs);
            int allocated = VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
            long sinceCollection = after[allocated] - before[allocated];
            long unused = start.sizeAllocationFree - (before[allocated] - start.counters[allocated]);
            check(unused >= 0 && unused < sinceCollection, "a collection comes when sizeAllocationFree runs out");

            Statistics.setUserCounter(1, after[VM.Stats.STAT_HEAP_FREE] + sinceCollection);
            Statistics.setUserCounter(2, before[allocated]);
            Statistics.setUserCounter(3, after[VM.Stats.STAT_HEAP_TOTAL]);
            Statistics.setUserCounter(4, after[VM.Stats.STAT_FULL_GC_COUNT]);
            Statistics.setUserCounter(5, after[VM.Stats.STAT_PARTIAL_GC_COUNT]);
            Statistics.setUserCounter(6, -1L << 40);
            Statistics.setUserCounter(7, 42);
            while (sink != null) {}
        }
    }

    private static void burnEachKindOfTime() throws IOException {
        while (Statistics.getLocalStats().timeGCUser.compareTo(BURN) < 0) System.gc();
        // Giving memory back is the collector's work in the kernel.
        while (Statistics.getLocalStats().timeGCSystem.isZero()) {
            sink = new byte[32 << 20];
            Arrays.fill((byte[]) sink, (byte) 1);
            sink = null;
            System.gc();
        }
        byte[] buffer = new byte[1 << 16];
        try (FileInputStream random = new FileInputStream("/dev/urandom")) {
            while (Statistics.getLocalStats().timeNonGCSystem.compareTo(BURN) < 0) random.read(buffer);
        }
    }

    /** One more thread runs, two wait for input, five for a monitor, and six for a condition. */
    private static void startWaiters() {
        start(2, () -> Pipe.open().source().read(ByteBuffer.allocate(1)));
        start(5, () -> {
            synchronized (HELD) {
                return null;
            }
        });
        start(1, () -> {
            synchronized (NEVER_NOTIFIED) {
                NEVER_NOTIFIED.wait();
                return null;
            }
        });
        start(2, () -> {
            for (;;) LockSupport.park();
        });
        start(3, () -> {
            Thread.sleep(Long.MAX_VALUE);
            return null;
        });
        while (Statistics.getLocalStats().threadsInML > 1) Thread.yield();
        start(1, () -> {
            for (;;) Thread.onSpinWait();
        });
        for (int turn = 0; turn < 10; turn++) Thread.yield();
    }

    private static void start(int count, Callable<Object> body) {
        for (int i = 0; i < count; i++) new Thread(new FutureTask<>(body)).start();
    }

    private static void churn() {
        System.out.println("ready");
        Object[] recent = new Object[1000];
        for (int i = 0; ; i++) {
            recent[Math.floorMod(i, recent.length)] = new byte[i & 255];
            if (i % 100 == 0) Statistics.setUserCounter(0, VM.Stats.getBytesAllocatedTotal());
        }
    }

    private static void collectAndSleep() throws InterruptedException {
        for (int i = 0; i < 3; i++) System.gc();
        while (VM.Stats.getPartialGCCount() < 5) sink = new byte[1000];
        System.out.println("ready");
        Thread.sleep(Long.MAX_VALUE);
    }

    /** As JSON, with times in seconds. */
    private static void print(Statistics.Snapshot snapshot) throws ReflectiveOperationException {
        String separator = "{";
        for (Field field : snapshot.getClass().getFields()) {
            Object value = field.get(snapshot);
            check(value.equals(snapshot.getClass().getMethod(field.getName()).invoke(snapshot)), field.getName());
            if (value instanceof Duration time) value = time.toNanos() / 1e9;
            if (value instanceof long[] values) value = Arrays.toString(values);
            System.out.append(separator).append('"').append(field.getName()).append("\": ").print(value);
            separator = ", ";
        }
        System.out.println("}");
    }

    /** A million reads at least, and as many more as it takes to see the other VM collect. */
    private static void watch(long pid) {
        Statistics.Snapshot first = Statistics.getRemoteStats(pid);
        Statistics.Snapshot last = first;
        for (int reads = 0; reads < 1_000_000 || last.gcPartialGCs < first.gcPartialGCs + 10; reads++) {
            Statistics.Snapshot now = Statistics.getRemoteStats(pid);
            long[] tags = now.counters;
            check(tags[13] - tags[12] == tags[24] - tags[23], "the bytes in use agree");
            check(now.sizeHeap == tags[24] && now.gcPartialGCs == tags[10], "the fields agree with the counters");
            check(tags[13] >= last.counters[13] && tags[13] >= now.userCounters[0], "nothing goes back");
            last = now;
        }
        System.out.println("never torn");
    }

    private static void check(boolean holds, String claim) {
        if (!holds) throw new AssertionError(claim);
    }
}
