package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import peep.Region;

public class OrdersTest {
    private static final int COUNT = 1000;

    private static byte[] text() {
        byte[] line = {'3', 'x', '2', '5', '0', '\n'};
        byte[] text = new byte[COUNT * line.length];
        for (int at = 0; at < text.length; at++) {
            text[at] = line[at % line.length];
        }
        return text;
    }

    /** The region's counts go into the report, where {@code peep diff} judges them. */
    @Test
    public void parsesEveryLine() {
        byte[] text = text();
        try (var region = Region.open("parse")) {
            assertEquals(COUNT, Orders.parse(text).length);
            assertEquals(0, region.throwCount());
        }
    }

    /** This one needs no baseline. On another JVM every count is 0, so it passes there too. */
    @Test
    public void totalAllocatesNothing() {
        Orders.Order[] orders = Orders.parse(text());
        try (var region = Region.open("total")) {
            assertEquals(COUNT * 750L, Orders.total(orders));
            assertEquals(0, region.objects());
        }
    }
}
