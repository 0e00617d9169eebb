import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.WAITING;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import peep.Region;

/** As Profiled, in virtual threads. */
final class ProfiledVirtual {
    static final class Gate {}

    static final class Skipped {
        static void allocateAroundPark() {
            sink = new Gate();
            LockSupport.park();
            sink = new Gate();
        }
    }

    static Object sink;
    static int entries;
    static volatile Region shared;

    static void run(String what) throws Exception {
        switch (what) {
            case "work" -> work();
            case "locks" -> lock();
            case "regions" -> measure();
            case "time" -> join(startMany(300, () -> sink = Profiled.busy()));
            case "refocus" -> awaitNewFocus();
            default -> throw new IllegalArgumentException(what);
        }
    }

    static List<Thread> startMany(int count, Virtual.Body body) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(Virtual.start("", body));
        }
        return threads;
    }

    static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void work() throws InterruptedException {
        join(startMany(40, ProfiledVirtual::roam));
        Gate gate = new Gate();
        Thread entering;
        synchronized (gate) {
            entering = Virtual.startUntil(BLOCKED, "", () -> enter(gate));
        }
        entering.join();
        // The first is collected, if no list of all threads is kept, and the second is there at the end.
        Virtual.startUntil(WAITING, "", ProfiledVirtual::stopShort);
        Thread kept = Virtual.startUntil(WAITING, "", ProfiledVirtual::stopShort);
        System.gc();
        sink = kept;
    }

    static void roam() throws InterruptedException {
        hop(50);
        for (int i = 0; i < 5; i++) {
            Thread.sleep(1);
            sink = new Gate(); // roaming
            try {
                throwAfterYield();
            } catch (IllegalStateException expected) { // catches-roaming
                Thread.yield();
            }
        }
    }

    static void throwAfterYield() {
        Thread.yield();
        throw new IllegalStateException(); // throws-roaming
    }

    static int hop(int times) {
        int sum = 0;
        for (int i = 0; i < times; i++) {
            Thread.yield();
            sum += i;
        }
        return sum;
    }

    static void enter(Gate gate) {
        synchronized (gate) { // virtual-monitor-waiter
            entries++;
        }
    }

    static void stopShort() {
        LockSupport.park();
        entries++;
    }

    static void lock() throws InterruptedException {
        Gate gate = new Gate();
        ReentrantLock lock = new ReentrantLock();
        ReentrantReadWriteLock pair = new ReentrantReadWriteLock();
        Thread holder = Virtual.startUntil(WAITING, "", () -> {
            lock.lock(); // virtual-lock-holder
            pair.readLock().lock();
            synchronized (gate) { // virtual-monitor-holder
                LockSupport.park();
            }
            pair.readLock().unlock();
            lock.unlock();
        });
        System.out.println(holder.getId());
        List<Thread> waiters = List.of(
                Virtual.startUntil(BLOCKED, "enterer", () -> enter(gate)),
                Virtual.startUntil(WAITING, "queuer", () -> pass(lock)),
                Virtual.startUntil(WAITING, "writer", () -> pass(pair.writeLock())),
                Virtual.startUntil(WAITING, "pinned", () -> {
                    synchronized (new Gate()) {
                        pass(lock);
                    }
                }));
        LockSupport.unpark(holder);
        join(waiters);
    }

    static void pass(Lock lock) {
        lock.lock(); // virtual-lock-waiter
        lock.unlock();
    }

    static void measure() throws InterruptedException {
        for (int round = 0; round < 2; round++) {
            String name = round == 0 ? "first" : "alone";
            Virtual.start("", () -> allocateInRegion(name)).join();
        }
        join(startMany(30, () -> allocateInRegion("crowded")));

        Thread parked = Virtual.startUntil(WAITING, "", () -> {
            shared = Region.open("left parked");
            stopShort();
        });
        long before = shared.bytecodes();
        join(startMany(30, ProfiledVirtual::roam));
        System.out.println(before > 0 ? shared.bytecodes() - before : -1);
        sink = parked;
    }

    static void allocateInRegion(String name) {
        Region region = Region.open(name);
        for (int i = 0; i < 10; i++) {
            sink = new Gate();
            Thread.yield();
        }
        region.close();
    }

    static void awaitNewFocus() throws InterruptedException {
        Thread thread = Virtual.startUntil(WAITING, "", () -> {
            Skipped.allocateAroundPark(); // refocused
        });
        System.out.println("ready");
        while (!Files.exists(Path.of("release"))) {
            Thread.sleep(10);
        }
        LockSupport.unpark(thread);
        thread.join();
        System.out.println("released");
    }
}
