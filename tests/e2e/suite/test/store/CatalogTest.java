package store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
    private static List<String> items;

    @BeforeAll
    static void stock() {
        items = new ArrayList<>(List.of("apple", "pear"));
    }

    @Test
    void cachesLabels() {
        items.forEach(Catalog::label);
        assertEquals("PIANO at 120,000", Catalog.label("piano"));
    }

    @Test
    void cachesThemAgain() {
        assertEquals("PEAR at 45", Catalog.label("pear"));
    }

    @Test
    void reusesItsBuffer() {
        assertEquals("AB", Catalog.shout("a") + Catalog.shout("b"));
    }

    @Test
    void hashesByIdentity() {
        Set<Object> things = new HashSet<>(List.of(DayOfWeek.values()));
        things.addAll(List.of(String.class, Catalog.class, Till.class, Thread.currentThread()));
        for (int i = 0; i < 200; i++) {
            things.add(new Object());
        }
        Set<Integer> sorted = new TreeSet<>();
        things.forEach(thing -> sorted.add(thing.hashCode()));
        assertTrue(sorted.size() > 200);
    }

    @Test
    void readsTheClockAndRollsDice() {
        Set<String> sorted = new TreeSet<>();
        Random random = new Random();
        for (int i = 0; i < 50; i++) {
            sorted.add(random.nextInt(1000) + " " + Math.random() + UUID.randomUUID() + Instant.now() + System.nanoTime());
        }
        assertEquals(50, sorted.size());
    }

    @Test
    void copiesAResource(@TempDir Path folder) throws IOException, URISyntaxException {
        Path copy = Files.copy(Path.of(Catalog.class.getResource("prices.txt").toURI()), folder.resolve("copy.txt"));
        assertEquals(3, Files.readAllLines(copy).size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"apple", "pear"})
    void prices(String item) {
        assertTrue(Catalog.price(item) > 0, item);
    }

    @TestFactory
    Stream<DynamicTest> labels() {
        return items.stream().map(item -> dynamicTest(item, () -> assertTrue(Catalog.label(item).contains(" at "))));
    }

    @Nested
    class Change {
        @Test
        void isWhatIsLeft() {
            assertEquals(20, Till.change(50, 30));
        }
    }
}
