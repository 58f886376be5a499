#include <set>

#include <gtest/gtest.h>
#include <openssl/hmac.h>

#include "fairness/chain.h"
#include "fairness/entropy.h"
#include "fairness/hash.h"
#include "tests/support/seeded_entropy.h"

namespace fairdeal {
namespace {

TEST(Hash, Sha256MatchesTheStandardsExample) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(Sha256().add("a").add("").add("bc").hex(), sha256("abc"));
}

TEST(Hash, HmacAgreesWithOpenSslAcrossBlockEdges) {
  SeededEntropy entropy;
  for (const std::size_t key_size : {0, 1, 32, 63, 64, 65, 200}) {
    for (std::size_t size = 0; size < 140; ++size) {
      const std::string key = entropy.bytes(key_size);
      const std::string message = entropy.bytes(size);
      Digest expected{};
      HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
           reinterpret_cast<const unsigned char*>(message.data()), size, expected.data(), nullptr);
      EXPECT_EQ(Hmac(key)(message), expected);
      EXPECT_EQ(Hmac(key).prefix(message.substr(0, size / 2))(message.substr(size / 2)), expected);
    }
  }
}

TEST(Hash, HexIsLowercaseAndWhole) {
  const std::string bytes("\x00\x9f\xff", 3);
  EXPECT_EQ(to_hex(bytes), "009fff");
  EXPECT_EQ(from_hex("009fff"), bytes);
  for (const char* bad : {"0", "009FFF", "0g", " 0", "0x00", "\xc3\xa9"})
    EXPECT_FALSE(from_hex(bad)) << bad;
}

TEST(Hash, SecretsAreEqualOnlyInFull) {
  EXPECT_TRUE(equal_secrets("secret", "secret"));
  EXPECT_FALSE(equal_secrets("secret", "secreT"));
  EXPECT_FALSE(equal_secrets("secret", "secre"));
}

TEST(Entropy, TheSystemFillsEveryByteAfresh) {
  SystemEntropy entropy;
  EXPECT_NE(entropy.hex(32), entropy.hex(32));
  const std::string many = entropy.bytes(1 << 20);
  EXPECT_GT(std::set(many.end() - 256, many.end()).size(), 100U);
}

// RFC 8032, section 7.1, test 1.
TEST(Signature, MatchesTheStandardsExample) {
  const SigningKey key(
      *from_hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  EXPECT_EQ(key.public_key(), "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  EXPECT_EQ(key.sign(""),
            "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
            "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b");
}

TEST(Signature, AKeyServesAgainAfterEachRefusal) {
  const SigningKey key(std::string(32, 'k'));
  const SigningKey stranger(std::string(32, 's'));
  const auto checker = VerifyKey::parse(key.public_key());
  const std::string good = key.sign("text");
  for (const std::string& bad :
       {stranger.sign("text"), key.sign("other"), good.substr(2), good + "00",
        std::string(128, 'f'), std::string(128, 'z'), std::string()}) {
    EXPECT_FALSE(checker->verify("text", bad));
    EXPECT_TRUE(checker->verify("text", key.sign("text")));
  }
}

// With such a key, an operator could deny having signed a fork.
TEST(Signature, NothingPassesUnderAKeyThatAnyoneCanSignFor) {
  const std::string neutral_point = "01" + std::string(62, '0');
  EXPECT_FALSE(
      VerifyKey::parse(neutral_point)->verify("text", neutral_point + std::string(64, '0')));
}

TEST(Signature, KeysOfTheWrongSizeAreRefused) {
  EXPECT_THROW(SigningKey(std::string(64, 'a')), std::invalid_argument);
  EXPECT_FALSE(VerifyKey::parse(std::string(62, 'a')));
  EXPECT_FALSE(VerifyKey::parse(std::string(64, 'A')));
}

TEST(Chain, ALinkCoversTheBodyAndTheRowBefore) {
  EXPECT_EQ(link_row(genesis_hash, "{}"), (Link{sha256("{}"), sha256("GENESIS:" + sha256("{}"))}));
}

TEST(Chain, ASignatureServesOneTableAndOnePlace) {
  const SigningKey key(std::string(32, 'k'));
  const auto checker = VerifyKey::parse(key.public_key());
  const std::string row = sign_row(key, "main", 7, "abc");
  EXPECT_TRUE(checker->verify("fairdeal:v1:main:7:abc", row));
  EXPECT_TRUE(row_is_signed(*checker, "main", 7, "abc", row));
  EXPECT_FALSE(row_is_signed(*checker, "side", 7, "abc", row));
  EXPECT_FALSE(row_is_signed(*checker, "main", 8, "abc", row));

  const std::string lock = sign_lock(key, "main", "{}");
  EXPECT_TRUE(checker->verify("fairdeal:v1:main:lock:" + sha256("{}"), lock));
  EXPECT_TRUE(lock_is_signed(*checker, "main", "{}", lock));
  EXPECT_FALSE(lock_is_signed(*checker, "side", "{}", lock));
}

}  // namespace
}  // namespace fairdeal
