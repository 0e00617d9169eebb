import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.zip.Adler32;
import peep.Region;

/** Prints what regions count. */
public class Regions {
    static Object sink;
    static int racy;
    static volatile boolean done;

    static class Late {
        static final int[] TABLE = new int[1000];
    }

    public static void main(String[] args) throws Throwable {
        Region outer = Region.open("outer");
        for (int i = 0; i < 3; i++) {
            try (Region inner = Region.open("inner")) {
                sink = new long[8];
                sink = inner;
            }
        }
        outer.close();
        sink = new Object();
        outer.close();
        System.out.println("nested " + outer.objects() + " " + outer.bytes() + " " + outer.branches());

        Region first = Region.open("first use");
        sink = Late.TABLE;
        sink = (Runnable) () -> {};
        sink = "a new constant";
        first.close();
        System.out.println("linking " + first.bytes() + " " + (first.linkageBytes() > 4000));

        Thread other = new Thread(() -> {
            while (!done) {
                sink = new int[100];
            }
        });
        other.start();
        Region shared = Region.open("beside another thread");
        int sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += i;
        }
        try {
            sink = sum / (sum - sum);
        } catch (ArithmeticException e) {
            shared.close();
        }
        done = true;
        System.out.println("threads " + (shared.bytes() < 1000) + " " + shared.branches() + " " + shared.throwCount());

        recurse(3);
        linkOnRequest();
        if (args.length > 0) {
            Region counted = Region.open("counted");
            sink = null;
            counted.close();
            System.out.println("bytecodes " + counted.bytecodes());
        }
        sink = Region.open("left open");
        sink = new byte[4];
    }

    static void linkOnRequest() throws Throwable {
        ClassLoader loader = Regions.class.getClassLoader();
        MethodHandle handle =
                MethodHandles.lookup().findStatic(Math.class, "negateExact", MethodType.methodType(int.class, int.class));
        Adler32 checksum = new Adler32();
        Region region = Region.open("on request");
        sink = loader.loadClass("Profiled");
        sink = loader.getResource("Profiled.class");
        try {
            sink = loader.loadClass("Missing");
        } catch (ClassNotFoundException e) {
            sink = new Object();
        }
        checksum.update(1);
        for (int i = 0; i < 5000; i++) {
            racy = (int) handle.invokeExact(i);
        }
        region.close();
        System.out.println("requested " + region.objects() + " " + region.throwCount());
    }

    static void recurse(int depth) {
        try (Region region = Region.open("recursive")) {
            sink = new Object[] {region};
            if (depth > 1) {
                recurse(depth - 1);
            }
        }
    }
}
