// gc-stress-1: on
import static support.Output.show;

import java.util.List;
import support.NativeLibrary;

/** Each JDK has its own version of JNI, and the functions that came with it. */
public class JniVersions {
  static final int VERSION_21 = 0x150000;
  static final int VERSION_24 = 0x180000;

  static native int version();
  static native int askFor(int version);
  static native boolean isVirtual(Object object);
  static native long longLength(String text);

  /** By reflection, so that JDK 17 compiles it. */
  static Thread startVirtual(Runnable body) throws ReflectiveOperationException {
    return (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, body);
  }

  public static void main(String[] args) throws Exception {
    NativeLibrary.load();
    show("version", Integer.toHexString(version()));
    for (int feature = 8; feature <= 26; feature++) {
      show("GetEnv " + feature, askFor(feature << 16));
    }
    if (version() >= VERSION_21) {
      Thread virtual = startVirtual(() -> show("itself", isVirtual(Thread.currentThread())));
      virtual.join();
      show("virtual", isVirtual(virtual), isVirtual(Thread.currentThread()), isVirtual("text"), isVirtual(null));
    }
    if (version() >= VERSION_24) {
      for (String text : List.of("", "plain", "\0", "\u00e9", "\u20ac", "\ud83d\ude00", "\ud83d")) {
        show("length", longLength(text));
      }
    }
  }
}
