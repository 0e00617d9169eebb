// jdk: 25+
// java-flags: --enable-native-access=ALL-UNNAMED

import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.ValueLayout.*;
import static java.nio.file.StandardOpenOption.*;
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import support.C;
import support.Threads;

/** When each kind of arena frees what it holds, and that nothing is touched afterwards. */
@SuppressWarnings("restricted")
public class ForeignArenas {
  static void confined() throws InterruptedException {
    MemorySegment segment;
    try (Arena arena = Arena.ofConfined()) {
      segment = arena.allocate(24, 4096);
      segment.set(JAVA_LONG, 8, -2);
      show("confined", segment.address() % 4096, segment.toArray(JAVA_LONG));
      attempt("out of bounds", () -> segment.get(JAVA_LONG, 24));
      Threads.start(() -> attempt("other thread", () -> segment.get(JAVA_LONG, 0))).join();
      attempt("too much", () -> arena.allocate(1L << 60));
    }
    attemptWithMessage("closed", () -> segment.get(JAVA_LONG, 0));
  }

  static void automatic() {
    CountDownLatch freed = new CountDownLatch(1);
    MemorySegment.NULL.reinterpret(Arena.ofAuto(), segment -> freed.countDown());
    while (freed.getCount() > 0) {
      System.gc();
      Threads.nap();
    }
    // Together they are more than the limit on direct memory.
    long total = 0;
    for (int i = 0; i < 6; i++) {
      total += Arena.ofAuto().allocate(20 << 20).byteSize();
    }
    show("automatic", total);
  }

  static WeakReference<Object> heldByStub(Arena arena) {
    Object held = new Object();
    C.stub(arena, ofVoid(), arguments -> held);
    return new WeakReference<>(held);
  }

  static void stubs() {
    Arena arena = Arena.ofConfined();
    WeakReference<Object> held = heldByStub(arena);
    System.gc();
    boolean whileOpen = held.refersTo(null);
    arena.close();
    System.gc();
    show("a stub's target is collected", whileOpen, held.refersTo(null));
  }

  static void mapped() throws IOException {
    Path file = Files.createTempFile("mapped", null);
    MemorySegment segment;
    try (FileChannel channel = FileChannel.open(file, READ, WRITE); Arena arena = Arena.ofConfined()) {
      segment = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 6, arena);
      segment.setString(0, "hello");
      segment.force();
      segment.unload();
      segment.load();
      show("mapped", segment.isMapped(), segment.getString(0), Files.readString(file).trim());
    }
    attempt("unmapped", () -> segment.get(JAVA_BYTE, 0));
    Files.delete(file);
  }

  /** The memory is a mapping, so an access after the close would fault. */
  static void closeWhileInUse(String label, Consumer<MemorySegment> access) throws Exception {
    Set<String> ends = new ConcurrentSkipListSet<>();
    Path file = Files.createTempFile("shared", null);
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      for (int round = 0; round < 3; round++) {
        Arena arena = Arena.ofShared();
        MemorySegment segment = channel.map(FileChannel.MapMode.READ_WRITE, 0, 1024, arena);
        CountDownLatch busy = new CountDownLatch(3);
        List<Thread> users = new ArrayList<>();
        for (Thread.Builder builder : List.of(Thread.ofPlatform(), Thread.ofPlatform(), Thread.ofVirtual())) {
          users.add(builder.start(() -> {
            try {
              access.accept(segment);
              busy.countDown();
              while (true) {
                access.accept(segment);
              }
            } catch (RuntimeException e) {
              ends.add(e.toString());
            }
          }));
        }
        busy.await();
        arena.close();
        for (Thread user : users) {
          user.join();
        }
      }
    }
    show(label, ends);
  }

  public static void main(String[] args) throws Exception {
    confined();
    automatic();
    stubs();
    mapped();
    closeWhileInUse("get and set", segment -> segment.set(JAVA_LONG, 8, segment.get(JAVA_LONG, 16)));
    closeWhileInUse("copy", segment -> MemorySegment.copy(segment, 0, segment, 512, 512));
    closeWhileInUse("mismatch", segment -> segment.asSlice(0, 512).mismatch(segment.asSlice(512)));
  }
}
