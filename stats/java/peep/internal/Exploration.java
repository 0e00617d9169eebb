package peep.internal;

/** What exploring one test needs of the VM. It is no API. */
public final class Exploration {
    private Exploration() {}

    /** Returns the folder that has the VM. */
    public static native String vmFolder();

    /** Comes first. The threads that are started from here on are only to warm up. */
    public static native void hold();

    /** Those that are started from here on are the test's. */
    public static native void begin();

    /** The test has failed. Returns only if someone is reading the output. */
    public static native void fail(Throwable failure);

    /** The test has passed. It may end the process. */
    public static native void pass();

    /** The same for one that has been skipped, for this reason, which is not empty. */
    public static native void skip(String reason);
}
