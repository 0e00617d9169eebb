import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import peep.Region;

/** Prints the bytes that each block allocates: by a region on Peep, and by the thread's own count on HotSpot. */
public class Blocks {
    static Object sink;

    static class Mixed {
        byte small;
        long wide;
        Object reference;
    }

    static class Extended extends Mixed {
        short more;
        int still;
    }

    public static void main(String[] args) {
        measure("nothing", () -> sink = null);
        measure("objects", () -> sink = new Object[] {new Object(), new Mixed(), new Extended()});
        measure("arrays", () -> {
            for (int length = 0; length < 20; length++) {
                sink = new byte[length];
                sink = new char[length];
                sink = new long[length];
                sink = new String[length][2];
            }
        });
        measure("boxes", () -> {
            for (int i = 0; i < 1000; i++) {
                sink = i;
                sink = (double) i;
            }
        });
        measure("lambdas", () -> {
            for (int i = 0; i < 100; i++) {
                long captured = i;
                sink = (Supplier<Long>) () -> captured;
            }
        });
        measure("collections", () -> {
            List<Object> list = new ArrayList<>();
            Map<Integer, Object> map = new HashMap<>();
            for (int i = 0; i < 500; i++) {
                list.add(list);
                map.put(i, list);
            }
        });
        measure("text", () -> sink = new StringBuilder().append("a long enough line of text").append('!').toString());
    }

    // The first run links the block.
    static void measure(String name, Runnable block) {
        block.run();
        long bytes;
        if (Region.isMeasuring()) {
            try (Region region = Region.open(name)) {
                block.run();
                bytes = region.bytes();
            }
        } else {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            threads.getCurrentThreadAllocatedBytes();
            long before = threads.getCurrentThreadAllocatedBytes();
            block.run();
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        System.out.println(name + " " + bytes);
    }
}
