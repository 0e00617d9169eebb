package store;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Its tests share state on purpose. */
@Tag("peep-shared")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StepsTest {
    private static final List<String> BASKET = new ArrayList<>();

    @Test
    @Order(1)
    void fills() {
        BASKET.add("pear");
    }

    @Test
    @Order(2)
    void counts() {
        assertEquals(45, Catalog.price(BASKET.get(0)));
    }
}
