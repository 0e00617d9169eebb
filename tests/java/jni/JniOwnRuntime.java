// gc-stress-1: on
/** The same holds for a library that brings its own C++ runtime, and that was linked for an address other than 0. */
public class JniOwnRuntime {
  public static void main(String[] args) throws Exception {
    String[] library = {"jni_threads_static"};
    JniThreadState.main(library);
    JniLocks.main(library);
  }
}
