import java.net.URI;
import java.util.Set;
import java.util.TreeSet;
import peep.Region;

/** Prints each count of bytecodes that a region has had, as the linkage within it was optimised. */
public class HotLinkage {
    static Object sink;

    public static void main(String[] args) {
        Set<Long> counts = new TreeSet<>();
        for (int i = 0; i < 3000; i++) {
            try (Region region = Region.open("uri")) {
                sink = URI.create("file:/a/b");
                counts.add(region.bytecodes());
            }
        }
        System.out.println(counts);
    }
}
