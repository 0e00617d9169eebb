import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.StringReader;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.spi.CharsetProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Collator;
import java.text.DateFormat;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.ServiceLoader;
import java.util.TimeZone;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.transform.TransformerFactory;
import org.xml.sax.InputSource;
import org.xml.sax.helpers.DefaultHandler;
import peep.Region;

/** Uses each named feature of the JDK twice, and prints the objects, bytes, throws and bytecodes of each use. */
public class FirstUses {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked {
        String value() default "";
    }

    enum Colour { RED, GREEN }

    record Pair(int number, String text) implements Serializable {}

    interface Greeter {
        String greet(String whom);
    }

    @Marked("class")
    public static class Bean extends ArrayList<String> implements Comparable<Bean> {
        private static final long serialVersionUID = 1;
        @Marked public int count;
        public transient List<String> names;

        @Marked("method")
        public List<String> repeat(@Marked List<String> words) {
            return words;
        }

        @Override
        public int compareTo(Bean other) {
            return 0;
        }
    }

    static final long MOMENT = 1_700_000_000_000L;
    static final Path RELEASE = Path.of(System.getProperty("java.home"), "release");
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final String XML = "<a b='c'>d</a>";
    static final ClassValue<String> LABELS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return "label";
        }
    };

    static Object sink;

    public static void main(String[] features) throws Throwable {
        for (String feature : features) {
            // A string keeps its hash, which the switches ask for.
            sink = feature.hashCode();
            Region first = first(feature);
            Region second = second(feature);
            System.out.println(String.join(" ", feature, counts(first), counts(second)));
        }
    }

    static Region first(String feature) throws Throwable {
        return measure(feature);
    }

    static Region second(String feature) throws Throwable {
        return measure(feature);
    }

    static Region measure(String feature) throws Throwable {
        try (Region region = Region.open(feature)) {
            sink = useTables(feature);
            return region;
        }
    }

    static String counts(Region region) {
        return new StringBuilder().append(region.objects()).append(',').append(region.bytes()).append(',')
            .append(region.throwCount()).append(' ').append(region.bytecodes()).toString();
    }

    /** What shares tables with loading, linking and reflection. */
    static Object useTables(String feature) throws Throwable {
        return switch (feature) {
            case "names" -> List.of(Bean.class.getName(), Bean.class.getSimpleName(), Bean.class.getCanonicalName(),
                Bean[].class.getTypeName(), Bean.class.getPackageName());
            case "package" -> List.of(Bean.class.getPackage(), Pattern.class.getPackage(), Region.class.getPackage());
            case "for-name" -> List.of(Class.forName("java.util.BitSet"), Class.forName("FirstUses$Greeter"));
            case "domain" -> Bean.class.getProtectionDomain();
            case "members" -> List.of(Bean.class.getDeclaredMethods(), Bean.class.getMethods(), Bean.class.getFields(),
                Bean.class.getDeclaredFields(), Bean.class.getConstructors(), Bean.class.getInterfaces(),
                Bean.class.getMethod("size"), Bean.class.getField("count"), Pair.class.getRecordComponents());
            case "parameters" -> repeat().getParameters();
            case "annotations" -> List.of(Bean.class.getAnnotation(Marked.class).value(), repeat().getAnnotations(),
                Bean.class.getField("count").getAnnotations(), repeat().getParameterAnnotations());
            case "generics" -> List.of(((ParameterizedType) Bean.class.getGenericSuperclass()).getActualTypeArguments(),
                Bean.class.getGenericInterfaces(), List.class.getTypeParameters()[0].getBounds(),
                repeat().getGenericReturnType(), repeat().getGenericParameterTypes(),
                Bean.class.getField("names").getGenericType());
            case "enums" -> List.of(Colour.valueOf("RED"), EnumSet.allOf(Colour.class),
                new EnumMap<Colour, String>(Colour.class));
            case "method-type" -> MethodType.methodType(Bean.class, int.class,
                Pair.class).appendParameterTypes(long.class)
                .erase().wrap().toMethodDescriptorString();
            case "lookup" -> List.of(LOOKUP.findVirtual(Bean.class, "size", MethodType.methodType(int.class)),
                LOOKUP.findConstructor(Bean.class, MethodType.methodType(void.class)), LOOKUP.unreflect(repeat()),
                LOOKUP.findGetter(Bean.class, "count", int.class),
                LOOKUP.findVarHandle(Bean.class, "count", int.class));
            case "combinators" -> {
                MethodHandle sum = LOOKUP.findStatic(Long.class, "sum",
                    MethodType.methodType(long.class, long.class, long.class));
                MethodHandle next = MethodHandles.insertArguments(sum, 0, 1L);
                yield List.of(MethodHandles.filterReturnValue(sum, next),
                    MethodHandles.dropArguments(next, 0, Bean.class),
                    sum.asSpreader(long[].class, 2), sum.asType(sum.type().generic()),
                    MethodHandles.identity(Pair.class),
                    MethodHandles.constant(int.class, 1), MethodHandles.foldArguments(sum, next),
                    MethodHandles.exactInvoker(sum.type()), MethodHandles.arrayElementGetter(Bean[].class));
            }
            case "handle-call" -> LOOKUP.findStatic(Math.class, "abs", MethodType.methodType(int.class, int.class))
                .invoke(-1);
            case "concatenation" -> feature + MOMENT + feature.length() + 'c';
            case "stack" -> new Throwable().getStackTrace();
            case "enclosing" -> List.of(Bean.class.isAnonymousClass(), LABELS.getClass().getEnclosingClass(),
                new Object() {}.getClass().getEnclosingMethod());
            case "spread-call" -> LOOKUP.findStatic(Math.class, "max",
                MethodType.methodType(int.class, int.class, int.class))
                .invokeWithArguments(1, 2);
            default -> useSetUp(feature);
        };
    }

    /** What the JDK sets up on first use. */
    static Object useSetUp(String feature) throws Throwable {
        return switch (feature) {
            case "format" -> String.format("%d", 5);
            case "format-more" -> String.format(Locale.GERMANY, "%,.2f %s %tB %e", 1234.5, "a", new Date(MOMENT), 0.5);
            case "numbers" -> List.of(NumberFormat.getInstance().format(1234.5),
                new DecimalFormat("#,##0.00").parse("1.5"),
                NumberFormat.getCurrencyInstance(Locale.US).format(3), NumberFormat.getPercentInstance().format(0.5));
            case "big-numbers" -> List.of(Double.toString(0.1), Double.parseDouble("1.25e30"),
                new BigDecimal("1.5").setScale(40).toString(), BigInteger.TEN.pow(900).toString());
            case "currency" -> Currency.getInstance("EUR").getSymbol(Locale.FRANCE);
            case "message" -> MessageFormat.format("{0} {1,number} {2,date}", "a", 2, new Date(MOMENT));
            case "date-format" -> List.of(new SimpleDateFormat("EEE d MMM yyyy HH:mm z").format(new Date(MOMENT)),
                new SimpleDateFormat("yyyy-MM-dd z").parse("2020-02-03 PST"),
                DateFormat.getDateTimeInstance().format(new Date(MOMENT)), new Date(MOMENT).toString());
            case "calendar" -> {
                Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("Europe/Paris"));
                calendar.setTimeInMillis(MOMENT);
                yield calendar.getDisplayName(Calendar.MONTH, Calendar.LONG, Locale.US);
            }
            case "zones" -> List.of(Instant.ofEpochMilli(MOMENT).atZone(ZoneId.of("America/New_York")).toString(),
                ZoneId.systemDefault(), ZoneOffset.ofHours(7),
                ZonedDateTime.parse("2020-02-03T04:05+01:00[Europe/Rome]"));
            case "time-format" -> {
                ZonedDateTime time = Instant.ofEpochMilli(MOMENT).atZone(ZoneId.of("Asia/Tokyo"));
                yield List.of(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy w a z").format(time),
                    DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG).format(time), LocalDate.parse("2020-02-03"));
            }
            case "locale" -> List.of(Locale.forLanguageTag("pt-BR").toLanguageTag(), Locale.ITALY.getDisplayName(),
                Locale.getDefault(Locale.Category.FORMAT));
            case "charset" -> List.of("é".getBytes(Charset.forName("windows-1252")), "é".getBytes("UTF-16LE"),
                Charset.forName("Shift_JIS").encode("a"), Charset.defaultCharset(), Charset.isSupported("none"));
            case "regex" -> List.of(Pattern.compile("(?i)(\\p{L}+)\\s\\p{IsGreek}?\\d").matcher("ab 1").matches(),
                "a, b".split(",\\s*"), new Scanner("12 b").nextInt());
            case "collator" -> List.of(Collator.getInstance(Locale.FRANCE).compare("é", "f"),
                Normalizer.normalize("é", Normalizer.Form.NFD));
            case "digest" -> MessageDigest.getInstance("SHA-256").digest(new byte[8]);
            case "cipher" -> {
                Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
                cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
                Mac mac = Mac.getInstance("HmacSHA256");
                mac.init(new SecretKeySpec(new byte[16], "HmacSHA256"));
                yield mac.doFinal(cipher.doFinal(new byte[8]));
            }
            case "secure-random" -> new SecureRandom().nextInt() + new SecureRandom().nextLong() + new SecureRandom()
                .nextLong();
            case "uuid" -> UUID.randomUUID();
            case "logging" -> {
                Logger logger = Logger.getLogger("first.uses");
                logger.fine("unseen");
                sink = new SimpleFormatter().format(new LogRecord(Level.INFO, "seen"));
                sink = Logger.getLogger("").getHandlers();
                yield System.getLogger("first.system").isLoggable(System.Logger.Level.DEBUG);
            }
            case "dom" -> DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse(new InputSource(new StringReader(XML)));
            case "sax" -> {
                SAXParserFactory.newInstance().newSAXParser()
                    .parse(new InputSource(new StringReader(XML)), new DefaultHandler());
                yield XMLInputFactory.newInstance().createXMLStreamReader(new StringReader(XML)).next();
            }
            case "transformer" -> TransformerFactory.newInstance();
            case "services" -> ServiceLoader.load(CharsetProvider.class).findFirst();
            case "serialization" -> {
                var bytes = new ByteArrayOutputStream();
                try (var out = new ObjectOutputStream(bytes)) {
                    out.writeObject(new Object[] {new Bean(), new Pair(1, "one"), Colour.RED, 5});
                }
                yield new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            }
            case "reflective-calls" -> List.of(repeat().invoke(Bean.class.getConstructor().newInstance(), List.of()),
                Bean.class.getField("count").get(new Bean()));
            case "class-value" -> LABELS.get(Bean.class);
            case "streams" -> List.of(3, 1, 2).stream().sorted().map(String::valueOf).collect(Collectors.joining());
            case "proxy" -> Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class},
                (proxy, method, arguments) -> "hello") instanceof Greeter greeter ? greeter.greet("you") : null;
            case "var-handle" -> (int) LOOKUP.findVarHandle(Bean.class, "count", int.class).getAndAdd(new Bean(), 1);
            case "record" -> new Pair(1, "one").toString() + new Pair(1, "one").equals(new Pair(2, "two"));
            case "stack-walker" -> StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> frame.getMethodName()).toList());
            case "files" -> List.of(Files.readString(RELEASE), Files.readAllLines(RELEASE), Files.size(RELEASE),
                RELEASE.toUri().toURL().openStream().readAllBytes(),
                Files.deleteIfExists(Files.createTempFile("a", "b")),
                Files.probeContentType(RELEASE.resolveSibling("a.txt")));
            case "resources" -> List.of(FirstUses.class.getResource("FirstUses.class").openStream().readAllBytes(),
                Object.class.getResource("Object.class").openStream().readAllBytes());
            default -> throw new IllegalArgumentException(feature);
        };
    }

    static Method repeat() throws NoSuchMethodException {
        return Bean.class.getDeclaredMethod("repeat", List.class);
    }
}
