#include "server/net/tls.h"

#include <array>
#include <system_error>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace fairdeal::net {
namespace {

// Empties this thread's queue too, where an old error would confuse the next call.
std::string take_tls_error() {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(error)) return std::system_category().message(ERR_GET_REASON(error));
  const char* reason = ERR_reason_error_string(error);
  return reason != nullptr ? reason : "unknown error";
}

[[noreturn]] void refuse_file(const std::string& what, const std::filesystem::path& file) {
  throw NetError("cannot use " + file.string() + " as " + what + ": " + take_tls_error());
}

TlsContext new_context(const SSL_METHOD* method) {
  ERR_clear_error();
  TlsContext context(SSL_CTX_new(method), SSL_CTX_free);
  if (!context) throw NetError("cannot start TLS: " + take_tls_error());
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  return context;
}

TlsSession::Buffers& buffers_of(BIO* bio) {
  return *static_cast<TlsSession::Buffers*>(BIO_get_data(bio));
}

int read_buffer(BIO* bio, char* data, std::size_t most, std::size_t* size) {
  std::string_view& input = buffers_of(bio).input;
  BIO_clear_retry_flags(bio);
  if (input.empty()) BIO_set_retry_read(bio);
  *size = input.copy(data, most);
  input.remove_prefix(*size);
  return *size > 0 ? 1 : 0;
}

int write_buffer(BIO* bio, const char* data, std::size_t size, std::size_t* written) {
  buffers_of(bio).wire->append(data, size);
  *written = size;
  return 1;
}

const BIO_METHOD* buffer_method() {
  static const BIO_METHOD* const shared = [] {
    BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "buffers");
    BIO_meth_set_read_ex(method, read_buffer);
    BIO_meth_set_write_ex(method, write_buffer);
    BIO_meth_set_ctrl(
        method, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return method;
  }();
  return shared;
}

}  // namespace

TlsContext server_tls(const TlsFiles& files) {
  TlsContext context = new_context(TLS_server_method());
  // Tickets resume a session without any memory of ours.
  SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context.get(), 1);
  SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // OpenSSL would otherwise ask the terminal for an encrypted key's password.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), files.certificate.c_str()) != 1) {
    refuse_file("a PEM certificate", files.certificate);
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    refuse_file("the unencrypted PEM key of " + files.certificate.string(), files.key);
  }
  return context;
}

TlsContext client_tls(const std::filesystem::path& ca_file) {
  TlsContext context = new_context(TLS_client_method());
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  if (ca_file.empty()) {
    SSL_CTX_set_default_verify_paths(context.get());
  } else if (SSL_CTX_load_verify_file(context.get(), ca_file.c_str()) != 1) {
    refuse_file("a list of PEM certificates", ca_file);
  }
  return context;
}

TlsSession::TlsSession(const TlsContext& server) : ssl_(SSL_new(server.get())) {
  BIO* bio = ssl_ != nullptr ? BIO_new(buffer_method()) : nullptr;
  if (bio == nullptr) {
    SSL_free(ssl_);
    throw NetError("cannot start TLS: " + take_tls_error());
  }
  BIO_set_data(bio, &buffers_);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_, bio, bio);
  SSL_set_accept_state(ssl_);
}

TlsSession::TlsSession(const TlsContext& client, const std::string& host) : TlsSession(client) {
  SSL_set_connect_state(ssl_);
  if (!IpAddress::parse(host)) SSL_set_tlsext_host_name(ssl_, host.c_str());
  if (SSL_set1_host(ssl_, host.c_str()) != 1) throw NetError("TLS cannot check the name " + host);
}

TlsSession::~TlsSession() { SSL_free(ssl_); }

std::optional<std::string> TlsSession::decrypt(std::string_view input, std::string& plain,
                                               std::string& wire) {
  buffers_ = {input, &wire};
  ERR_clear_error();
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  for (std::size_t size = 0; SSL_read_ex(ssl_, record.data(), record.size(), &size) == 1;) {
    plain.append(record.data(), size);
    if (buffers_.input.empty()) return std::nullopt;
  }
  // After the peer's goodbye, the end of the socket follows.
  const int error = SSL_get_error(ssl_, 0);
  if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN) return std::nullopt;
  const std::string reason = take_tls_error();
  const long verdict = SSL_get_verify_result(ssl_);
  if (verdict == X509_V_OK) return "TLS failed: " + reason;
  return std::string("the certificate is not trusted: ") + X509_verify_cert_error_string(verdict);
}

bool TlsSession::encrypt(std::string_view plain, std::string& wire) {
  if (plain.empty()) return true;
  buffers_ = {{}, &wire};
  std::size_t written = 0;
  if (SSL_is_init_finished(ssl_) != 1 && SSL_do_handshake(ssl_) != 1) return false;
  return SSL_write_ex(ssl_, plain.data(), plain.size(), &written) == 1;
}

void TlsSession::say_goodbye(std::string& wire) {
  buffers_ = {{}, &wire};
  if (SSL_is_init_finished(ssl_) == 1) SSL_shutdown(ssl_);
}

}  // namespace fairdeal::net

void fairdeal::check_tls_files(const TlsFiles& files) { net::server_tls(files); }
