#pragma once

#include <span>
#include <string_view>

namespace fairdeal {

// A file that is built into the binary. The views are valid for the life of the process.
struct WebAsset {
  std::string_view path;
  std::string_view content_type;
  std::string_view body;
  std::string_view gzip_body;
  // Quoted and ready to send. It is weak, so it stands for both encodings.
  std::string_view etag;
  std::string_view content_security_policy;
};

// The client, the verifier page and the API schemas. embed.mjs writes the definition.
[[nodiscard]] std::span<const WebAsset> web_assets();

// The asset at a URL path such as "/" or "/verify", without its query; null if there is none.
[[nodiscard]] const WebAsset* find_web_asset(std::string_view path);

}  // namespace fairdeal
