import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import peep.Timing;

/** Touches a number of fresh pages between two collections, and prints the page faults that it counts itself. */
public class FreshPages {
    private static final int PAGE = 4096;

    public static void main(String[] args) throws IOException {
        int pages = Integer.parseInt(args[0]);
        long[] before = new long[3];
        long[] after = new long[3];
        // Private pages of a file are copied one by one, where anonymous memory might come in huge pages.
        try (RandomAccessFile file = new RandomAccessFile("pages", "rw")) {
            file.setLength((pages + 1L) * PAGE);
            ByteBuffer memory = file.getChannel().map(FileChannel.MapMode.PRIVATE, 0, file.length());
            for (int i = 0; i < 5000; i++) memory.put(pages * PAGE, (byte) 1);
            Timing.perfEventInit("no-such-event, page-faults");
            Timing.perfEventRead(1, before);

            System.gc();
            Timing.perfEventRead(1, before);
            for (int page = 0; page < pages; page++) memory.put(page * PAGE, (byte) 1);
            Timing.perfEventRead(1, after);
            System.gc();
        }
        if (after[1] <= before[1] || after[2] != after[1]) throw new AssertionError("a software event always runs");
        System.out.println(after[0] - before[0]);
    }
}
