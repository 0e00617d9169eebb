// The message digests' work on one block, which Peep treats as native. The JDK does the buffering and the padding.
#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>

#include <cstring>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/intrinsics/nettle.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {
namespace {

constexpr const char *kMd5 = "sun/security/provider/MD5", *kSha1 = "sun/security/provider/SHA",
                     *kSha256 = "sun/security/provider/SHA2", *kSha512 = "sun/security/provider/SHA5";

const KnownField<Array*> md5_state{kMd5, "state", "[I"}, sha1_state{kSha1, "state", "[I"},
    sha256_state{kSha256, "state", "[I"}, sha512_state{kSha512, "state", "[J"};

// Given a whole block and nothing buffered, Nettle's update does just that.
template <class Context>
Attempted compress(void (*update)(Context*, size_t, const uint8_t*), Array* state, ByteArray bytes, uint32_t offset) {
  constexpr size_t kBlockBytes = sizeof(Context::block);
  if (!has_range(bytes, offset, kBlockBytes) || state->length != std::extent_v<decltype(Context::state)>) {
    return std::nullopt;
  }
  Context context{};
  auto* words = state->data<std::remove_extent_t<decltype(Context::state)>>();
  std::memcpy(context.state, words, sizeof context.state);
  update(&context, kBlockBytes, bytes.data() + offset);
  std::memcpy(words, context.state, sizeof context.state);
  return kDone;
}

// These stay apart from their handlers, which may take no local's address.
[[gnu::noinline]] Attempted md5_block(Object& digest, ByteArray bytes, uint32_t offset) {
  return compress(PEEP_NETTLE(md5_update), digest.get(md5_state), bytes, offset);
}
[[gnu::noinline]] Attempted sha1_block(Object& digest, ByteArray bytes, uint32_t offset) {
  return compress(PEEP_NETTLE(sha1_update), digest.get(sha1_state), bytes, offset);
}
[[gnu::noinline]] Attempted sha256_block(Object& digest, ByteArray bytes, uint32_t offset) {
  return compress(PEEP_NETTLE(sha256_update), digest.get(sha256_state), bytes, offset);
}
[[gnu::noinline]] Attempted sha512_block(Object& digest, ByteArray bytes, uint32_t offset) {
  return compress(PEEP_NETTLE(sha512_update), digest.get(sha512_state), bytes, offset);
}

constexpr IntrinsicMethod kIntrinsics[] = {
    {kMd5, "implCompress0", "([BI)V", kBulkIntrinsic<md5_block, always<MD5_BLOCK_SIZE>>},
    {kSha1, "implCompress0", "([BI)V", kBulkIntrinsic<sha1_block, always<SHA1_BLOCK_SIZE>>},
    {kSha256, "implCompress0", "([BI)V", kBulkIntrinsic<sha256_block, always<SHA256_BLOCK_SIZE>>},
    {kSha512, "implCompress0", "([BI)V", kBulkIntrinsic<sha512_block, always<SHA512_BLOCK_SIZE>>},
};

}  // namespace

std::span<const IntrinsicMethod> digest_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
