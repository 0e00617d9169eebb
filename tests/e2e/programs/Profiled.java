import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntSupplier;

/** Programs whose profiles are known. The tests find a line by the word in its comment. */
public class Profiled {
    static Object sink;
    static final List<Object> kept = new ArrayList<>(100);

    record Point(int x, int y) {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "alloc" -> allocate();
            case "bytecodes" -> compute(Integer.parseInt(args[1]));
            case "throws" -> throwAndCatch();
            case "locks" -> lock();
            case "home-made" -> useHomeMadeLocks();
            case "time" -> spendTime();
            case "copies" -> copyBetweenSleeps();
            case "deep" -> descend(1000);
            case "virtual" -> ProfiledVirtual.run(args[1]);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void allocate() {
        large();
        small();
        for (int i = 0; i < 100; i++) {
            kept.add(new Point(i, i)); // kept
        }
        Object[] forOneCollection = {new long[10]}; // survivor
        System.gc();
        sink = forOneCollection;
        for (int i = 0; i < 5000; i++) {
            sink = 1000 + i; // boxing
            int captured = i;
            sink = (IntSupplier) () -> captured; // lambda
            sink = List.of(sink, sink, sink); // library
            takesMany(i, i); // varargs
        }
    }

    static void large() {
        for (int i = 0; i < 24_000; i++) {
            sink = new byte[988]; // large
        }
    }

    static void small() {
        for (int i = 0; i < 4000; i++) {
            sink = Helper.make(); // small
        }
    }

    static class Helper {
        static Object make() {
            return new int[3]; // helper
        }
    }

    static void takesMany(int... values) {
        sink = values;
    }

    static void compute(int rounds) {
        sum(rounds);
        for (int i = 0; i < rounds; i++) {
            guardedDivision(i % 4);
            fibonacci(3);
        }
        leave();
    }

    // 4 instructions, 9 a round, and 5.
    static int sum(int rounds) {
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total += i;
        }
        return total;
    }

    // 3 instructions, or 2 and the handler's 3.
    static int guardedDivision(int divisor) {
        try {
            return divide(divisor);
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    // 6 instructions, or 3 if it throws.
    static int divide(int divisor) {
        return 100 / divisor + 1;
    }

    // 6 instructions for a leaf and 13 otherwise.
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    // 2 instructions, and the rest never run.
    static void leave() {
        System.exit(0);
        sink = null;
    }

    static void throwAndCatch() throws InterruptedException {
        for (int i = 0; i < 3000; i++) {
            try {
                fail(i);
            } catch (IllegalStateException e) { // catches-state
                sink = e;
            } catch (NumberFormatException e) { // catches-number
                sink = null;
            }
        }
        Thread doomed = new Thread(() -> sink = ((int[]) sink)[0]); // uncaught
        doomed.setUncaughtExceptionHandler((thread, e) -> {});
        sink = null;
        doomed.start();
        doomed.join();
    }

    static synchronized void fail(int i) {
        if (i % 3 == 0) {
            throw new IllegalStateException(); // throws-state
        }
        Integer.parseInt("x"); // throws-number
    }

    static class Gate {}

    static void lock() throws InterruptedException {
        Gate gate = new Gate();
        for (int i = 0; i < 2000; i++) {
            synchronized (gate) { // uncontended
                synchronized (gate) {
                    sink = gate;
                }
            }
        }
        Thread waiter = new Thread(() -> {
            synchronized (gate) { // monitor-waiter
                sink = null;
            }
        }, "waiter");
        synchronized (gate) { // monitor-holder
            waiter.start();
            Thread.sleep(200);
            System.gc();
        }
        waiter.join();

        Lock lock = new ReentrantLock();
        contend(lock, lock);
        ReentrantReadWriteLock readWrite = new ReentrantReadWriteLock();
        contend(readWrite.readLock(), readWrite.writeLock());
        contend(readWrite.writeLock(), readWrite.readLock());

        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        latch.await(); // latch
    }

    static void contend(Lock held, Lock wanted) throws InterruptedException {
        Thread waiter = new Thread(() -> {
            wanted.lock(); // lock-waiter
            wanted.unlock();
        }, "queuer");
        held.lock(); // lock-holder
        waiter.start();
        Thread.sleep(300);
        System.gc();
        held.unlock();
        waiter.join();
    }

    @SuppressWarnings("serial")
    static class Mutex extends AbstractQueuedLongSynchronizer {
        @Override
        protected boolean tryAcquire(long unused) {
            if (!compareAndSetState(0, 1)) {
                return false;
            }
            setExclusiveOwnerThread(Thread.currentThread());
            return true;
        }

        @Override
        protected boolean tryRelease(long unused) {
            setExclusiveOwnerThread(null);
            setState(0);
            return true;
        }
    }

    // Looks like a synchronizer's own method, and is not.
    static int acquire() {
        LockSupport.parkNanos(new long[] {-1, -1, -1, -1}, 1000);
        return 0;
    }

    static void useHomeMadeLocks() throws InterruptedException {
        new ArrayBlockingQueue<Object>(1).poll(1, TimeUnit.MILLISECONDS);
        acquire();
        Mutex mutex = new Mutex();
        mutex.acquire(1);
        for (int i = 0; i < 150; i++) {
            new Thread(() -> {
                mutex.acquire(1);
                mutex.release(1);
            }).start();
        }
        Thread.sleep(100);
        mutex.release(1);
    }

    static void spendTime() throws InterruptedException {
        for (int i = 0; i < 400; i++) {
            sink = busy();
            Thread.sleep(1);
        }
    }

    // Shorter than a time slice.
    static long busy() {
        long value = 1;
        for (int i = 0; i < 20_000; i++) {
            value = value / 3 * 31 + i;
        }
        return value;
    }

    // Nearly all of the time goes to the copy, which has no branch or call to be seen by.
    static void copyBetweenSleeps() throws InterruptedException {
        byte[] from = new byte[24 << 20]; // a long copy even where it fits the cache
        byte[] to = new byte[from.length];
        for (int i = 0; i < 300; i++) {
            sink = brief();
            System.arraycopy(from, 0, to, 0, from.length);
            Thread.sleep(1);
        }
    }

    static long brief() {
        long value = 1;
        for (int i = 0; i < 20; i++) {
            value = value * 31 + i;
        }
        return value;
    }

    static void descend(int depth) {
        if (depth == 0) {
            bottom();
        } else {
            descend(depth - 1);
        }
    }

    static void bottom() {
        sink = new Gate(); // bottom
    }
}
