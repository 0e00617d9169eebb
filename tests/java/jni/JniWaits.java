// gc-stress-1: on
import static support.Output.show;

import support.NativeLibrary;
import support.Threads;

/** A library's event loop lets other threads run while it waits, even under a lock that they want. */
public class JniWaits {
  private static native int newEvent();

  private static native void signal(int event);

  private static native int awaitWithPoll(int event);

  private static native int awaitWithEpoll(int event);

  private static native int pauseUnderLock();

  public static void main(String[] args) throws Exception {
    NativeLibrary.load();
    Thread rival = Threads.start(JniWaits::pauseUnderLock);
    show("under a lock", pauseUnderLock());
    rival.join();
    show("poll", awaitWithPoll(eventSignalledLater()));
    show("epoll", awaitWithEpoll(eventSignalledLater()));
  }

  private static int eventSignalledLater() {
    int event = newEvent();
    Threads.start(
        () -> {
          Thread.sleep(20);
          signal(event);
        });
    return event;
  }
}
