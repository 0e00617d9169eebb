package com.sun.squawk;

import java.io.DataOutputStream;
import java.io.IOException;

/** The home of {@link Stats}, under the name that Squawk gave it. */
public final class VM {
    private VM() {}

    /**
     * The VM's counters. All count from VM start and are kept in 64 bits; a getter that returns {@code int} wraps.
     * Times are in milliseconds.
     *
     * <p>Reading a counter moves none: the getters and {@link #readAllValues} allocate nothing and take no backward
     * branch, and the class has no static initialiser.
     */
    public static class Stats {
        /** Milliseconds since the epoch. */
        public static final int STAT_WALL_TIME = 0;
        /** Time in which no thread could run. */
        public static final int STAT_WAIT_TIME = 1;
        /** Time in collections, full and partial. */
        public static final int STAT_GC_TIME = 2;
        /** Time in full collections. */
        public static final int STAT_FULL_GC_TIME = 3;
        /** Time in partial collections. */
        public static final int STAT_PARTIAL_GC_TIME = 4;
        /** The length of the latest collection. */
        public static final int STAT_LAST_GC_TIME = 5;
        /** The length of the longest full collection. */
        public static final int STAT_MAX_FULLGC_TIME = 6;
        /** The length of the longest partial collection. */
        public static final int STAT_MAX_PARTGC_TIME = 7;
        /** Divides times from counts; its value is always 0. */
        public static final int STAT_FIRST_COUNT_STAT = 8;
        /** Full collections; {@code System.gc()} is one. */
        public static final int STAT_FULL_GC_COUNT = 9;
        /** Partial collections. */
        public static final int STAT_PARTIAL_GC_COUNT = 10;
        /** Bytes freed by the latest collection. */
        public static final int STAT_BYTES_LAST_FREED = 11;
        /** Bytes freed by all collections. */
        public static final int STAT_BYTES_TOTAL_FREED = 12;
        /** Bytes allocated, headers and padding included. */
        public static final int STAT_BYTES_TOTAL_ALLOCATED = 13;
        /** Objects and arrays allocated, whoever made them. */
        public static final int STAT_OBJECTS_TOTAL_ALLOCATED = 14;
        /** {@code Thread} objects made, started or not. */
        public static final int STAT_THREADS_ALLOCATED = 15;
        /** Times that a different Java thread started running. */
        public static final int STAT_THREAD_SWITCH_COUNT = 16;
        /** Monitor entries that blocked, once each however often they retried. */
        public static final int STAT_CONTENDED_MONITOR_COUNT = 17;
        /** Real monitors made; a lock served by the pending cache is not one. */
        public static final int STAT_MONITORS_ALLOCATED = 18;
        /** First stacks and their replacements. */
        public static final int STAT_STACKS_ALLOCATED = 19;
        /** The largest stack ever allocated, in words. */
        public static final int STAT_MAX_STACK_SIZE = 20;
        /** Each {@code athrow}, and each exception that the VM or a native method raised. */
        public static final int STAT_THROW_COUNT = 21;
        /** Backward branches taken in the class files' bytecode. */
        public static final int STAT_BRANCH_COUNT = 22;
        /** {@code Runtime.freeMemory()}. */
        public static final int STAT_HEAP_FREE = 23;
        /** {@code Runtime.totalMemory()}. */
        public static final int STAT_HEAP_TOTAL = 24;
        /** The number of tags. */
        public static final int NUM_STAT_VALUES = 25;

        private static final int BYTES_PER_VALUE = 1 + Long.BYTES;

        // Reused, so that sending a frame adds nothing to the allocation counters in the next one.
        private final long[] sample = new long[NUM_STAT_VALUES];
        private final byte[] frame = new byte[NUM_STAT_VALUES * BYTES_PER_VALUE];

        /** Makes a sender of frames. An instance owns its buffers, so give each sending thread its own. */
        public Stats() {}

        /** Returns the time in which no thread could run. */
        public static long getTotalWaitTime() {
            return read(STAT_WAIT_TIME);
        }

        /** Returns the time in collections, full and partial. */
        public static long getTotalGCTime() {
            return read(STAT_GC_TIME);
        }

        /** Returns the time in full collections. */
        public static long getTotalFullGCTime() {
            return read(STAT_FULL_GC_TIME);
        }

        /** Returns the time in partial collections. */
        public static long getTotalPartialGCTime() {
            return read(STAT_PARTIAL_GC_TIME);
        }

        /** Returns the length of the latest collection. */
        public static long getLastGCTime() {
            return read(STAT_LAST_GC_TIME);
        }

        /** Returns the length of the longest collection of either kind. */
        public static long getMaxGCTime() {
            long full = read(STAT_MAX_FULLGC_TIME);
            long partial = read(STAT_MAX_PARTGC_TIME);
            return full > partial ? full : partial;
        }

        /** Returns the length of the longest full collection. */
        public static long getMaxFullGCTime() {
            return read(STAT_MAX_FULLGC_TIME);
        }

        /** Returns the length of the longest partial collection. */
        public static long getMaxPartialGCTime() {
            return read(STAT_MAX_PARTGC_TIME);
        }

        /** Returns the number of full collections. */
        public static int getFullGCCount() {
            return (int) read(STAT_FULL_GC_COUNT);
        }

        /** Returns the number of partial collections. */
        public static int getPartialGCCount() {
            return (int) read(STAT_PARTIAL_GC_COUNT);
        }

        /** Returns the bytes freed by the latest collection. */
        public static long getBytesLastFreed() {
            return read(STAT_BYTES_LAST_FREED);
        }

        /** Returns the bytes freed by all collections. */
        public static long getBytesFreedTotal() {
            return read(STAT_BYTES_TOTAL_FREED);
        }

        /** Returns the bytes allocated, headers and padding included. */
        public static long getBytesAllocatedTotal() {
            return read(STAT_BYTES_TOTAL_ALLOCATED);
        }

        /** Returns the number of objects and arrays allocated. */
        public static int getObjectsAllocatedTotal() {
            return (int) read(STAT_OBJECTS_TOTAL_ALLOCATED);
        }

        /** Returns the number of {@code Thread} objects made, started or not. */
        public static int getThreadsAllocatedCount() {
            return (int) read(STAT_THREADS_ALLOCATED);
        }

        /** Returns how often a different Java thread started running. */
        public static int getThreadSwitchCount() {
            return (int) read(STAT_THREAD_SWITCH_COUNT);
        }

        /** Returns the number of monitor entries that blocked. */
        public static int getContendedMonitorEnterCount() {
            return (int) read(STAT_CONTENDED_MONITOR_COUNT);
        }

        /** Squawk's spelling of {@link #getContendedMonitorEnterCount}. */
        public static int getContendedMontorEnterCount() {
            return (int) read(STAT_CONTENDED_MONITOR_COUNT);
        }

        /** Returns the number of real monitors made. */
        public static int getMonitorsAllocatedCount() {
            return (int) read(STAT_MONITORS_ALLOCATED);
        }

        /** Returns the number of stacks allocated: first stacks and their replacements. */
        public static int getStacksAllocatedCount() {
            return (int) read(STAT_STACKS_ALLOCATED);
        }

        /** Returns the size in words of the largest stack ever allocated. */
        public static int getMaxStackSize() {
            return (int) read(STAT_MAX_STACK_SIZE);
        }

        /** Returns the number of exceptions thrown. */
        public static int getThrowCount() {
            return (int) read(STAT_THROW_COUNT);
        }

        /**
         * Takes one consistent sample of every counter.
         *
         * @param values receives each counter at the index of its tag
         * @throws ArrayIndexOutOfBoundsException if {@code values} is shorter than {@link #NUM_STAT_VALUES}; nothing
         *     is written then
         */
        public static void readAllValues(long[] values) {
            if (values.length < NUM_STAT_VALUES) {
                throw new ArrayIndexOutOfBoundsException(
                        "readAllValues needs " + NUM_STAT_VALUES + " elements, and the array has " + values.length);
            }
            readAll(values);
        }

        /**
         * Writes one frame and flushes: for each tag in order, the tag as a byte and its value as a big-endian long.
         * An I/O error is reported on standard error.
         */
        public void sendStatData(DataOutputStream out) {
            readAll(sample);
            int position = 0;
            for (int tag = 0; tag < NUM_STAT_VALUES; tag++) {
                frame[position++] = (byte) tag;
                for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
                    frame[position++] = (byte) (sample[tag] >>> shift);
                }
            }
            try {
                // One write, so that frames from several senders on one stream never interleave.
                out.write(frame, 0, frame.length);
                out.flush();
            } catch (IOException e) {
                System.err.println("peep: cannot send the counters: " + e);
            }
        }

        /** Links what {@link #printHeapStats} uses, so that a walk works even with the heap full. */
        public static void initHeapStats() {
            System.out.flush();
        }

        /**
         * Prints the number and size of each class's objects on standard output. It neither collects nor allocates, so
         * uncollected garbage shows.
         *
         * @param startObj the walk covers this object and every younger one; null covers the whole heap
         * @param printInstances whether to print a line for each object first
         */
        public static void printHeapStats(Object startObj, boolean printInstances) {
            // The VM writes to descriptor 1 itself, so anything buffered must get there first.
            System.out.flush();
            printHeap(startObj, printInstances);
        }

        private static native long read(int tag);

        private static native void readAll(long[] values);

        private static native void printHeap(Object start, boolean instances);
    }
}
