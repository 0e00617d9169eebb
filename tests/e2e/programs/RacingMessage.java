/** Races only beneath Throwable.toString, which profiles count apart. */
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
        Thread other = new Thread(shared::toString);
        other.start();
        shared.toString();
        other.join();
        if (shared.asked != 2) {
            throw new AssertionError("an update was lost");
        }
    }
}
