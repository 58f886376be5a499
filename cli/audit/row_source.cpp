#include "cli/audit/row_source.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>
#include <vector>

#include <fmt/core.h>

#include "proto/text.h"

namespace fairdeal {
namespace {

// Turns the bytes of a file into rows. It goes by lines and not by braces, so that a row which was
// cut short does not swallow the ones after it.
class RowSplitter {
 public:
  explicit RowSplitter(const RowVisitor& visit) : visit_(visit) {}

  void add(std::string_view bytes) {
    while (!bytes.empty()) {
      const std::size_t length = std::min(bytes.find('\n'), bytes.size());
      row_.append(bytes.substr(0, length));
      if (row_.size() > max_row_bytes) {
        throw std::runtime_error(fmt::format("The row at line {} is longer than {} MiB.",
                                             first_line_, max_row_bytes >> 20));
      }
      if (length == bytes.size()) return;
      end_line();
      bytes.remove_prefix(length + 1);
    }
  }

  void finish() {
    end_line();
    end_row();
  }

 private:
  void end_line() {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (row_.starts_with(byte_order_mark)) row_.erase(0, byte_order_mark.size());
    const std::string_view line = std::string_view(row_).substr(line_start_);
    const bool row_goes_on = line_start_ == 0 ? trimmed(line) == "{" : !line.starts_with('}');
    ++lines_;
    if (row_goes_on) {
      line_start_ = (row_ += '\n').size();
    } else {
      end_row();
    }
  }

  void end_row() {
    const std::string_view row = trimmed(row_);
    if (!started_) refuse_other_formats(row);
    if (!row.empty()) visit_(row, first_line_);
    started_ = started_ || !row.empty();
    row_.clear();
    line_start_ = 0;
    first_line_ = lines_ + 1;
  }

  static void refuse_other_formats(std::string_view first_row) {
    if (first_row.find('\0') != std::string_view::npos) {
      throw std::runtime_error(
          "The file is not UTF-8 text. If it is compressed, unpack it; if UTF-16, save it as "
          "UTF-8.");
    }
    if (first_row.starts_with('[')) {
      throw std::runtime_error(
          "The file starts with `[`, and a history has one row to a line. `jq -c '.[]'` turns an "
          "array of rows into that.");
    }
  }

  const RowVisitor& visit_;
  std::string row_;
  std::size_t line_start_ = 0;  // within `row_`
  std::int64_t lines_ = 0;
  std::int64_t first_line_ = 1;  // of `row_`
  bool started_ = false;
};

}  // namespace

void each_row_in(std::istream& input, const RowVisitor& visit) {
  RowSplitter splitter(visit);
  std::vector<char> block(std::size_t{1} << 16);
  while (input.read(block.data(), std::ssize(block)).gcount() > 0) {
    splitter.add({block.data(), static_cast<std::size_t>(input.gcount())});
  }
  if (input.bad()) throw std::system_error(errno, std::generic_category(), "Cannot read the file");
  splitter.finish();
}

void each_row_in_file(const std::string& path, const RowVisitor& visit) {
  if (path == "-") return each_row_in(std::cin, visit);
  if (std::filesystem::is_directory(path)) {
    throw std::runtime_error(
        fmt::format("{} is a directory. A data directory takes --data.", path));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "Cannot open " + path);
  each_row_in(file, visit);
}

}  // namespace fairdeal
