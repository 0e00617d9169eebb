package peep.suite.samples;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

/** JUnit 4 runs only what is public. */
public final class VintageSample {
    private String word;

    public VintageSample() {}

    @Before
    public void enter() {
        word = "one";
    }

    @Test
    public void compares() {
        assertEquals(3, word.length());
    }

    @Test(expected = IndexOutOfBoundsException.class)
    public void fails() {
        word.charAt(3);
    }
}
