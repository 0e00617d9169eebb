package peep.internal;

/** What the runner of {@code peep test} asks of the VM. It is no API: in any other run, each method throws. */
public final class Suite {
    /** Whose work is being done: that of finding the test and its arguments. */
    public static final int NONE = 0;

    /** That of its class's fixtures. */
    public static final int SETUP = 1;

    /** The test's own. */
    public static final int OWN = 2;

    private Suite() {}

    /** Forks for each of the tool's orders. Returns only in a fork, with that order. */
    public static native byte[] serve();

    /** Sends this to the tool. */
    public static native void note(byte[] fields);

    /** Tallies the work since the last call. That which follows is of this share. */
    public static native void beginShare(int share);

    /** Names the class, by its binary name, whose own static initialisers are not counted. */
    public static native void nameTestClass(String name);

    /** Keeps reflection from listing Jupiter's tests of any other name, until the user's code first runs. */
    public static native void hideTestsBut(String methodName);

    /** Returns whether a thread that the test has started is waiting for its turn. */
    public static native boolean canStartedThreadRun();

    /** A test has failed with this, which may be null. A debugger stops for that. */
    public static native void noteFailure(Throwable cause);

    /** Sends the tool a hash of each line of this class. */
    public static native void sendLinePrints(Class<?> type);

    /** Ends the process at once, with no shutdown hooks. */
    public static native void exit();
}
