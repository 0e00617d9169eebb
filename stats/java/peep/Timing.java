package peep;

/** Clocks and the kernel's event counters, under the names that MMTk gave them. */
public final class Timing {
    private Timing() {}

    /** The same clock as {@link System#nanoTime}. */
    public static long nanoTime() {
        return System.nanoTime();
    }

    /** The processor's time-stamp counter. With {@code --seed} it is the program's own clock, in nanoseconds. */
    public static native long cycles();

    public static double nanosToMillis(long nanos) {
        return nanos / 1e6;
    }

    public static double nanosToSecs(long nanos) {
        return nanos / 1e9;
    }

    /** Rounds to the nearest nanosecond. */
    public static long millisToNanos(double millis) {
        return Math.round(millis * 1e6);
    }

    /** Rounds to the nearest nanosecond. */
    public static long secsToNanos(double secs) {
        return Math.round(secs * 1e9);
    }

    /**
     * Starts counting these events, numbered from 0, in place of those of an earlier call. An event that is unknown or
     * refused keeps its number, and fails only when it is read.
     *
     * @param commaSeparatedNames perf's short names or libpfm4's, such as {@code "page-faults,cycles"}
     * @throws IllegalArgumentException if a name in the list is empty
     */
    public static native void perfEventInit(String commaSeparatedNames);

    /**
     * Reads an event of {@link #perfEventInit}, or before any such call one of {@code --perf-events}. Allocates
     * nothing.
     *
     * @param values receives the raw count, the nanoseconds enabled and the nanoseconds running
     * @throws IndexOutOfBoundsException if there is no such event, or {@code values} is shorter than 3
     * @throws UnsupportedOperationException if the event is unavailable; the message says why
     */
    public static native void perfEventRead(int counter, long[] values);
}
