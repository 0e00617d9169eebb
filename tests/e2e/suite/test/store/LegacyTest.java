package store;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class LegacyTest {
    private final String item;

    public LegacyTest(String item) {
        this.item = item;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<String> items() {
        return List.of("apple", "piano");
    }

    @Test(timeout = 60_000)
    public void shouts() {
        assertEquals(item.length(), Catalog.shout(item).length());
    }

    @Test(expected = NullPointerException.class)
    public void knowsNoPlural() {
        Catalog.price(item + "s");
    }
}
