package peep.suite.samples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

/** Jupiter has a class for each kind of assertion. Initialising this one loads those that JupiterSample does not. */
final class AssertionsSample {
    static {
        assertTrue(true);
        assertNull(null);
        assertSame("", "");
        assertEquals(1L, 1L);
        assertNotEquals(1, 2);
        assertArrayEquals(new int[1], new int[1]);
    }

    private AssertionsSample() {}
}
