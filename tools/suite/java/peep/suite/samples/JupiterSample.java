package peep.suite.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class JupiterSample {
    private static List<String> names;

    @BeforeAll
    static void open() {
        names = new ArrayList<>();
    }

    @BeforeEach
    void enter(TestInfo test) {
        names.add(test.getDisplayName());
    }

    @Test
    void compares() {
        assertEquals(1, names.size());
        assertEquals("compares()", names.get(0));
        assertNotNull(names);
    }

    @Nested
    class Inner {
        @Test
        @DisplayName("throws")
        void fails() {
            assertThrows(IndexOutOfBoundsException.class, () -> names.get(1));
        }
    }

    @AfterEach
    void leave() {
        assertFalse(names.isEmpty());
    }

    @AfterAll
    static void close() {
        names = null;
    }
}
