package shop;

/** Reads orders such as {@code "3x250\n"}: a quantity and a price in cents, one order a line. */
public final class Orders {
    public record Order(int quantity, int cents) {}

    private Orders() {}

    public static Order[] parse(byte[] text) {
        Order[] orders = new Order[countLines(text)];
        int start = 0;
        for (int i = 0; i < orders.length; i++) {
            int times = find(text, start, 'x');
            int end = find(text, times, '\n');
            int quantity = digits(text, start, times);
            int cents = digits(text, times + 1, end);
            orders[i] = new Order(quantity, cents);
            start = end + 1;
        }
        return orders;
    }

    public static long total(Order[] orders) {
        long cents = 0;
        for (Order order : orders) {
            cents += (long) order.quantity() * order.cents();
        }
        return cents;
    }

    private static int countLines(byte[] text) {
        int lines = 0;
        for (byte b : text) {
            if (b == '\n') {
                lines++;
            }
        }
        return lines;
    }

    private static int find(byte[] text, int from, char wanted) {
        int at = from;
        while (text[at] != wanted) {
            at++;
        }
        return at;
    }

    private static int digits(byte[] text, int from, int to) {
        int value = 0;
        for (int at = from; at < to; at++) {
            value = value * 10 + text[at] - '0';
        }
        return value;
    }
}
