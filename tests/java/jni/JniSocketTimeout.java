// gc-stress: off
// not-emulated: qemu 10 reads every socket's SO_RCVTIMEO back as none

import static support.Output.show;

import support.NativeLibrary;

/** A library's blocking call ends when the socket's own timeout runs out. */
public class JniSocketTimeout {
  public static void main(String[] args) throws Exception {
    NativeLibrary.load("jni_threads");
    show("timed out", JniLibraries.receiveAll((int) JniLibraries.newSocketPair(20), 1));
  }
}
