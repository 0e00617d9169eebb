package store;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Has what one test usually leaves warm for the next. */
public final class Catalog {
    private static final Pattern COMMA = Pattern.compile(" *, *");
    private static final Map<String, String> LABELS = new ConcurrentHashMap<>();
    private static final ThreadLocal<StringBuilder> BUFFER = ThreadLocal.withInitial(() -> new StringBuilder(64));
    private static Map<String, Integer> prices;

    private Catalog() {}

    public static synchronized int price(String item) {
        if (prices == null) {
            prices = readPrices();
        }
        return prices.get(item);
    }

    public static String label(String item) {
        return LABELS.computeIfAbsent(item, name -> String.format("%s at %,d", shout(name), price(name)));
    }

    public static String shout(String text) {
        StringBuilder buffer = BUFFER.get();
        buffer.setLength(0);
        text.chars().forEach(letter -> buffer.append(Character.toUpperCase((char) letter)));
        return buffer.toString();
    }

    private static Map<String, Integer> readPrices() {
        Map<String, Integer> read = new HashMap<>();
        try (var lines = new BufferedReader(
                new InputStreamReader(Catalog.class.getResourceAsStream("prices.txt"), StandardCharsets.UTF_8))) {
            lines.lines().map(COMMA::split).forEach(fields -> read.put(fields[0], Integer.valueOf(fields[1])));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return read;
    }
}
