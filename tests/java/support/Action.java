package support;

/** Work that yields a value or throws. */
public interface Action {
  Object run() throws Throwable;
}
