# shellcheck shell=bash disable=SC2154
# The JNI tests' libraries, under a seed and under `peep explore`.
# JDKs by default: every

jni=(-cp "$(dirname "$jar")/../java/classes")

test_locks_work_under_a_seed() {
  exits 0 "$java" "${jni[@]}" JniLocks
  mv out expected
  exits 0 "$peep" run --seed 1 "${jni[@]}" JniLocks
  cmp out expected
}

test_explore_finds_a_deadlock_on_a_mutex() {
  exits 0 "$peep" explore --seeds 1..5 "${jni[@]}" JniLockOrder
  exits 1 "$peep" explore --seeds 1..5 "${jni[@]}" JniLockOrder deadlock
  cat out err >all
  has all 'deadlock'
  has all '"main" waits for a lock in a native library'
}
