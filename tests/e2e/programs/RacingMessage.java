/** Races only beneath the constructor that wraps an exception, which profiles count apart. */
public class RacingMessage extends Exception {
    private static final long serialVersionUID = 1;

    int asked;

    @Override
    public String getMessage() {
        asked++;
        return "message";
    }

    public static void main(String[] args) throws InterruptedException {
        RacingMessage shared = new RacingMessage();
        Thread other = new Thread(() -> new Exception(shared));
        other.start();
        new Exception(shared);
        other.join();
        if (shared.asked != 2) {
            throw new AssertionError("an update was lost");
        }
    }
}
