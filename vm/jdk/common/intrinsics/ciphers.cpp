// AES and its modes, which Peep treats as native. Each stays apart from its handler, which may take no local's address.
#include <endian.h>
#include <nettle/aes.h>
#include <nettle/gcm.h>
#include <nettle/nettle-meta.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/intrinsics/nettle.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {
namespace {

constexpr const char *kAes = "com/sun/crypto/provider/AESCrypt",
                     *kChaining = "com/sun/crypto/provider/CipherBlockChaining",
                     *kCounting = "com/sun/crypto/provider/CounterMode";

const KnownClass aes_class{kAes};
const KnownField<Array*> aes_key{kAes, "lastKey", "[B"};
const KnownField<Object*> mode_cipher{"com/sun/crypto/provider/FeedbackCipher", "embeddedCipher"};
const KnownField<Array*> chained_block{kChaining, "r", "[B"};
const KnownField<Array*> counter_block{kCounting, "counter", "[B"}, key_stream{kCounting, "encryptedCounter", "[B"};
const KnownField<int32_t> key_stream_used{kCounting, "used"};

constexpr uint32_t kBlockBytes = AES_BLOCK_SIZE;
using Block = std::array<uint8_t, kBlockBytes>;

enum class Way : uint8_t { encrypt, decrypt };

// Nettle's schedule for the key that was last used one way.
template <Way kWay>
class Aes {
 public:
  // Null unless the cipher is AES, and has a key.
  static const Aes* of(Object* cipher) {
    Array* key = aes_class.is(cipher->cls()) ? cipher->get(aes_key) : nullptr;
    if (key == nullptr) return nullptr;
    static Aes last;
    const ByteArray bytes(key->data<uint8_t>(), key->length);
    if (!std::ranges::equal(bytes, std::span(last.key_).first(last.key_size_))) last.set_key(bytes);
    return &last;
  }

  void operator()(const uint8_t* from, uint8_t* to) const { run_(&schedule_, kBlockBytes, to, from); }

 private:
  void set_key(ByteArray key) {
    const nettle_cipher* kind = &PEEP_NETTLE(aes256);
    if (key.size() == AES128_KEY_SIZE) kind = &PEEP_NETTLE(aes128);
    if (key.size() == AES192_KEY_SIZE) kind = &PEEP_NETTLE(aes192);
    assert(key.size() == kind->key_size);
    std::copy_n(key.data(), key_size_ = kind->key_size, key_.data());
    (kWay == Way::encrypt ? kind->set_encrypt_key : kind->set_decrypt_key)(&schedule_, key.data());
    run_ = kWay == Way::encrypt ? kind->encrypt : kind->decrypt;
  }

  alignas(16) aes256_ctx schedule_{};  // the largest
  nettle_cipher_func* run_ = nullptr;
  std::array<uint8_t, AES256_KEY_SIZE> key_{};
  size_t key_size_ = 0;
};

void combine(const uint8_t* one, const uint8_t* other, uint8_t* to, size_t count) {
  for (size_t i = 0; i < count; ++i) to[i] = one[i] ^ other[i];
}

template <Way kWay>
[[gnu::noinline]] Attempted one_block(Object& cipher, ByteArray in, uint32_t from, ByteArray out, uint32_t to) {
  const Aes<kWay>* aes = Aes<kWay>::of(&cipher);
  if (aes == nullptr || !has_range(in, from, kBlockBytes) || !has_range(out, to, kBlockBytes)) return std::nullopt;
  Block block;  // the two ranges may overlap
  (*aes)(&in[from], block.data());
  std::ranges::copy(block, &out[to]);
  return kDone;
}

// Where the output would overwrite input that is still to come, the result depends on the order of the work.
bool are_fit(ByteArray in, uint32_t from, ByteArray out, uint32_t to, uint32_t count) {
  return has_range(in, from, count) && has_range(out, to, count) &&
         (in.data() != out.data() || to <= from || to >= from + count);
}

template <Way kWay>
[[gnu::noinline]] std::optional<uint32_t> chain_blocks(Object& mode, ByteArray in, uint32_t from, uint32_t count,
                                                       ByteArray out, uint32_t to) {
  const Aes<kWay>* aes = Aes<kWay>::of(mode.get(mode_cipher));
  if (aes == nullptr || count % kBlockBytes != 0 || !are_fit(in, from, out, to, count)) return std::nullopt;
  auto* last_secret = mode.get(chained_block)->data<uint8_t>();
  for (uint32_t done = 0; done < count; done += kBlockBytes) {
    const uint8_t* source = &in[from + done];
    uint8_t* target = &out[to + done];
    Block block;
    if constexpr (kWay == Way::encrypt) {
      combine(source, last_secret, block.data(), kBlockBytes);
      (*aes)(block.data(), target);
    } else {
      (*aes)(source, block.data());
      combine(block.data(), last_secret, target, kBlockBytes);
    }
    std::copy_n(kWay == Way::encrypt ? target : source, kBlockBytes, last_secret);
  }
  return count;
}

[[gnu::noinline]] std::optional<uint32_t> count_blocks(Object& mode, ByteArray in, uint32_t from, uint32_t count,
                                                       ByteArray out, uint32_t to) {
  const auto* aes = Aes<Way::encrypt>::of(mode.get(mode_cipher));
  if (aes == nullptr || !are_fit(in, from, out, to, count)) return std::nullopt;
  auto *counter = mode.get(counter_block)->data<uint8_t>(), *stream = mode.get(key_stream)->data<uint8_t>();
  auto used = static_cast<uint32_t>(mode.get(key_stream_used));
  for (uint32_t done = 0, part = 0; done < count; done += part, used += part) {
    if (used >= kBlockBytes) {
      (*aes)(counter, stream);
      for (size_t digit = kBlockBytes; digit > 0 && ++counter[digit - 1] == 0;) --digit;
      used = 0;
    }
    part = std::min(count - done, kBlockBytes - used);
    combine(&in[from + done], stream + used, &out[to + done], part);
  }
  mode.set(key_stream_used, static_cast<int32_t>(used));
  return count;
}

// GCM's hash. The JDK keeps each of its numbers as two longs.
[[gnu::noinline]] Attempted hash_blocks(ByteArray in, uint32_t from, uint32_t blocks, LongArray state,
                                        LongArray subkey) {
  if (blocks > in.size() / kBlockBytes || !has_range(in, from, blocks * kBlockBytes) || state.size() < 2 ||
      subkey.size() < 2) {
    return std::nullopt;
  }
  // Nettle takes the subkey to be what a cipher makes of zeros.
  constexpr auto kGiveSubkey = [](const void* longs, size_t /*size*/, uint8_t* to, const uint8_t* /*zeros*/) {
    const auto* halves = static_cast<const uint64_t*>(longs);
    const uint64_t bytes[] = {htobe64(halves[0]), htobe64(halves[1])};
    std::memcpy(to, bytes, sizeof bytes);
  };
  gcm_key key;
  PEEP_NETTLE(gcm_set_key)(&key, subkey.data(), kGiveSubkey);
  gcm_ctx context{};
  for (const int half : {0, 1}) context.x.u64[half] = htobe64(state[half]);
  PEEP_NETTLE(gcm_update)(&context, &key, size_t{blocks} * kBlockBytes, in.data() + from);
  for (const int half : {0, 1}) state[half] = be64toh(context.x.u64[half]);
  return kDone;
}

uint64_t bytes_done(uint32_t count) { return count; }
uint64_t bytes_hashed(ByteArray /*in*/, uint32_t /*from*/, uint32_t blocks) { return uint64_t{blocks} * kBlockBytes; }

constexpr IntrinsicMethod kIntrinsics[] = {
    {kAes, "implEncryptBlock", "([BI[BI)V", kBulkIntrinsic<one_block<Way::encrypt>, always<kBlockBytes>>},
    {kAes, "implDecryptBlock", "([BI[BI)V", kBulkIntrinsic<one_block<Way::decrypt>, always<kBlockBytes>>},
    {kChaining, "implEncrypt", "([BII[BI)I", kBulkIntrinsic<chain_blocks<Way::encrypt>, bytes_done>},
    {kChaining, "implDecrypt", "([BII[BI)I", kBulkIntrinsic<chain_blocks<Way::decrypt>, bytes_done>},
    {kCounting, "implCrypt", "([BII[BI)I", kBulkIntrinsic<count_blocks, bytes_done>},
    {"com/sun/crypto/provider/GHASH", "processBlocks", "([BII[J[J)V", kBulkIntrinsic<hash_blocks, bytes_hashed>},
};

}  // namespace

std::span<const IntrinsicMethod> cipher_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
