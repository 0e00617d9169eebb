package peep;

/**
 * Counts exactly what the current thread does in a block:
 *
 * <pre>{@code
 * try (var region = Region.open("parse")) {
 *     parser.parse(text);
 *     assertEquals(0, region.objects());
 * }
 * }</pre>
 *
 * <p>The counts can be read while the region is open and after it has closed, and reading allocates nothing. The
 * report has their sum for each name. Linkage is counted apart: class loading and initialisation, and the JDK's
 * one-time set-up and its work on paths and URLs.
 *
 * <p>On any other JVM every count is 0, and the first {@link #open} says so on standard error.
 */
public final class Region implements AutoCloseable {
    private static final int OBJECTS = 0;
    private static final int BYTES = 1;
    private static final int THROWS = 2;
    private static final int BRANCHES = 3;
    private static final int BLOCKED = 4;
    private static final int BYTECODES = 5;
    private static final int BULK = 6;
    private static final int LINKAGE = 7;

    private static final boolean MEASURING = "Peep".equals(System.getProperty("java.vm.name"));
    private static boolean hasWarned;

    // The VM sets these.
    private long serial;
    private long[] counts;

    private Region() {}

    /** Returns whether this JVM is Peep. */
    public static boolean isMeasuring() {
        return MEASURING;
    }

    /** Starts measuring the current thread. Regions can nest, and the outer one includes the inner. */
    public static Region open(String name) {
        if (MEASURING) {
            return begin(name);
        }
        if (!hasWarned) {
            hasWarned = true;
            System.err.println("peep.Region is not measuring, because this JVM is not Peep: every count is 0");
        }
        return new Region();
    }

    /** Stops measuring. A second call does nothing. */
    @Override
    public void close() {
        if (MEASURING) {
            update(true);
        }
    }

    /** Returns the number of objects and arrays allocated. */
    public long objects() {
        return read(OBJECTS);
    }

    /** Returns their size, with headers and padding. */
    public long bytes() {
        return read(BYTES);
    }

    /** Returns the number of exceptions thrown. */
    public long throwCount() {
        return read(THROWS);
    }

    /** Returns the number of backward branches taken. */
    public long branches() {
        return read(BRANCHES);
    }

    /** Returns the number of monitor entries that blocked. */
    public long blocked() {
        return read(BLOCKED);
    }

    /**
     * Returns the number of class file instructions executed.
     *
     * @throws IllegalStateException if Peep is running without {@code --profile bytecodes}
     */
    public long bytecodes() {
        if (MEASURING && !countsBytecodes()) {
            throw new IllegalStateException("bytecodes are counted only under --profile bytecodes");
        }
        return read(BYTECODES);
    }

    /**
     * Returns the number of elements that {@code System.arraycopy}, {@code clone} and the other methods that run no
     * bytecode have moved, filled, compared or hashed.
     *
     * @throws IllegalStateException if Peep is running without {@code --profile bytecodes}
     */
    public long bulk() {
        if (MEASURING && !countsBytecodes()) {
            throw new IllegalStateException("bulk work is counted only under --profile bytecodes");
        }
        return read(BULK);
    }

    /** Returns the number of objects that linkage allocated. */
    public long linkageObjects() {
        return read(LINKAGE + OBJECTS);
    }

    /** Returns their size. */
    public long linkageBytes() {
        return read(LINKAGE + BYTES);
    }

    private long read(int index) {
        if (!MEASURING) {
            return 0;
        }
        update(false);
        return counts[index];
    }

    private static native Region begin(String name);

    private native void update(boolean close);

    private static native boolean countsBytecodes();
}
