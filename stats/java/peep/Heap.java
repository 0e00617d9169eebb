package peep;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;

/**
 * Asserts that an object has been let go, and says what holds it if not:
 *
 * <pre>{@code
 * var reference = new WeakReference<>(session);
 * session.close();
 * session = null;
 * Heap.assertCollectable(reference);
 * }</pre>
 *
 * <p>On any other JVM it can only collect and look, and its message has no path.
 */
public final class Heap {
    private static final int ROUNDS = 5;
    private static final long PAUSE_MILLIS = 20;

    private Heap() {}

    /**
     * Returns if nothing but weak, phantom or finalizer references lead to the object. It first looks without
     * collecting. An object that is held then may be waiting for a cleaner or a finalizer to let go, so it collects a
     * few times before it fails.
     *
     * @param reference a weak or phantom reference
     * @throws AssertionError with the path from a root, and the line that made the object
     * @throws IllegalArgumentException for a soft reference, which itself keeps the object
     */
    public static void assertCollectable(Reference<?> reference) {
        if (reference instanceof SoftReference) {
            throw new IllegalArgumentException("a SoftReference keeps its object alive: pass a WeakReference");
        }
        for (int round = 0; round < ROUNDS; round++) {
            if (reference.refersTo(null) || (Region.isMeasuring() && !isReachable(reference))) {
                return;
            }
            collect();
        }
        if (reference.refersTo(null)) {
            return;
        }
        String reason = Region.isMeasuring() ? describeIfReachable(reference) : "Run on Peep to see why.";
        if (reason != null) {
            throw new AssertionError("The object is still reachable. " + reason);
        }
    }

    private static void collect() {
        System.gc();
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static native boolean isReachable(Reference<?> reference);

    private static native String describeIfReachable(Reference<?> reference);
}
