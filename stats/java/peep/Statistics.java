package peep;

import com.sun.squawk.VM;
import java.time.Duration;
import java.util.Arrays;

/** The statistics of this VM or of any other that this user runs, under the names that Poly/ML gave them. */
public final class Statistics {
    private static final int USER_COUNTERS = 8;
    // The VM fills an array with the counters of VM.Stats, the fields in their order below, and the user counters.
    private static final int FIRST_FIELD = VM.Stats.NUM_STAT_VALUES;
    private static final int FIRST_USER_COUNTER = FIRST_FIELD + 17;
    private static final int VALUES = FIRST_USER_COUNTER + USER_COUNTERS;

    private Statistics() {}

    /** This VM's statistics now. */
    public static Snapshot getLocalStats() {
        long[] values = new long[VALUES];
        readLocal(values);
        return new Snapshot(values);
    }

    /**
     * Another VM's statistics, from its shared page. That VM takes no part, and may be stopped.
     *
     * @throws IllegalArgumentException if they cannot be read; the message says why
     */
    public static Snapshot getRemoteStats(long pid) {
        long[] values = new long[VALUES];
        readRemote(pid, values);
        return new Snapshot(values);
    }

    /** How many user counters there are: 8. */
    public static int numUserCounters() {
        return USER_COUNTERS;
    }

    /**
     * Sets a counter that is the program's own to use. Readers see it at once, with every other figure as it is now.
     * Allocates nothing.
     *
     * @throws IndexOutOfBoundsException unless {@code n} is from 0 to 7
     */
    public static void setUserCounter(int n, long value) {
        writeUserCounter(n, value);
    }

    /** One VM's figures at one instant. Each is both a field and a method. */
    public static final class Snapshot {
        /** Bytes in the heap, used or free. */
        public final long sizeHeap;
        /** Bytes in the area in which new objects are allocated. */
        public final long sizeAllocation;
        /** Bytes that can be allocated before the next collection. */
        public final long sizeAllocationFree;
        /** Bytes free after the last collection; 0 before the first. */
        public final long sizeHeapFreeLastGC;
        /** Bytes free after the last full collection; 0 before the first. */
        public final long sizeHeapFreeLastFullGC;
        /** Full collections. */
        public final long gcFullGCs;
        /** Partial collections. */
        public final long gcPartialGCs;
        /** CPU time in user mode inside collections. */
        public final Duration timeGCUser;
        /** CPU time in the kernel inside collections. */
        public final Duration timeGCSystem;
        /** CPU time in user mode outside collections. */
        public final Duration timeNonGCUser;
        /** CPU time in the kernel outside collections. */
        public final Duration timeNonGCSystem;
        /** Live threads: the sum of the five counts that follow. */
        public final int threadsTotal;
        /** Threads able to run Java code. */
        public final int threadsInML;
        /** Threads waiting on a descriptor. */
        public final int threadsWaitIO;
        /** Threads waiting to enter a monitor, or for a class's initialiser. */
        public final int threadsWaitMutex;
        /** Threads in {@code wait}, {@code park} or {@code sleep}, or waiting for work from the VM. */
        public final int threadsWaitCondVar;
        /** Threads waiting for a signal. */
        public final int threadsWaitSignal;
        /** The values of {@link #setUserCounter}. */
        public final long[] userCounters;
        /** The counters of {@link VM.Stats}, each at the index of its tag. */
        public final long[] counters;

        private Snapshot(long[] values) {
            int next = FIRST_FIELD;
            sizeHeap = values[next++];
            sizeAllocation = values[next++];
            sizeAllocationFree = values[next++];
            sizeHeapFreeLastGC = values[next++];
            sizeHeapFreeLastFullGC = values[next++];
            gcFullGCs = values[next++];
            gcPartialGCs = values[next++];
            timeGCUser = Duration.ofNanos(values[next++]);
            timeGCSystem = Duration.ofNanos(values[next++]);
            timeNonGCUser = Duration.ofNanos(values[next++]);
            timeNonGCSystem = Duration.ofNanos(values[next++]);
            threadsTotal = (int) values[next++];
            threadsInML = (int) values[next++];
            threadsWaitIO = (int) values[next++];
            threadsWaitMutex = (int) values[next++];
            threadsWaitCondVar = (int) values[next++];
            threadsWaitSignal = (int) values[next++];
            userCounters = Arrays.copyOfRange(values, FIRST_USER_COUNTER, VALUES);
            counters = Arrays.copyOf(values, FIRST_FIELD);
        }

        public long sizeHeap() { return sizeHeap; }
        public long sizeAllocation() { return sizeAllocation; }
        public long sizeAllocationFree() { return sizeAllocationFree; }
        public long sizeHeapFreeLastGC() { return sizeHeapFreeLastGC; }
        public long sizeHeapFreeLastFullGC() { return sizeHeapFreeLastFullGC; }
        public long gcFullGCs() { return gcFullGCs; }
        public long gcPartialGCs() { return gcPartialGCs; }
        public Duration timeGCUser() { return timeGCUser; }
        public Duration timeGCSystem() { return timeGCSystem; }
        public Duration timeNonGCUser() { return timeNonGCUser; }
        public Duration timeNonGCSystem() { return timeNonGCSystem; }
        public int threadsTotal() { return threadsTotal; }
        public int threadsInML() { return threadsInML; }
        public int threadsWaitIO() { return threadsWaitIO; }
        public int threadsWaitMutex() { return threadsWaitMutex; }
        public int threadsWaitCondVar() { return threadsWaitCondVar; }
        public int threadsWaitSignal() { return threadsWaitSignal; }
        public long[] userCounters() { return userCounters; }
        public long[] counters() { return counters; }

        @Override
        public String toString() {
            return "Snapshot[sizeHeap=" + sizeHeap
                    + ", sizeAllocation=" + sizeAllocation + ", sizeAllocationFree=" + sizeAllocationFree
                    + ", sizeHeapFreeLastGC=" + sizeHeapFreeLastGC + ", sizeHeapFreeLastFullGC=" + sizeHeapFreeLastFullGC
                    + ", gcFullGCs=" + gcFullGCs + ", gcPartialGCs=" + gcPartialGCs
                    + ", timeGCUser=" + timeGCUser + ", timeGCSystem=" + timeGCSystem
                    + ", timeNonGCUser=" + timeNonGCUser + ", timeNonGCSystem=" + timeNonGCSystem
                    + ", threadsTotal=" + threadsTotal + ", threadsInML=" + threadsInML
                    + ", threadsWaitIO=" + threadsWaitIO + ", threadsWaitMutex=" + threadsWaitMutex
                    + ", threadsWaitCondVar=" + threadsWaitCondVar + ", threadsWaitSignal=" + threadsWaitSignal
                    + ", userCounters=" + Arrays.toString(userCounters) + "]";
        }
    }

    private static native void readLocal(long[] values);

    private static native void readRemote(long pid, long[] values);

    private static native void writeUserCounter(int n, long value);
}
