#include "formats/input/source.hpp"

#include <archive.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include "problem/errors.hpp"

namespace tiltsat {
namespace {

std::string read_bytes(const std::string& path, const std::string& name) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader{archive_read_new(),
                                                                      archive_read_free};
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_lzma,
                             archive_read_support_filter_zstd, archive_read_support_format_raw,
                             archive_read_support_format_empty})
    support(reader.get());
  const auto fail = [&](std::string_view cause) {
    return InputError{fmt::format("{}: cannot read: {}", name, cause)};
  };

  constexpr std::size_t kBlockBytes = 1 << 16;
  if (archive_read_open_filename(reader.get(), path == "-" ? nullptr : path.c_str(), kBlockBytes) !=
      ARCHIVE_OK) {
    const int code = archive_errno(reader.get());
    throw fail(code > 0 && code != EILSEQ ? std::generic_category().message(code)
                                          : "damaged compressed data");
  }
  std::string bytes;
  archive_entry* entry = nullptr;
  int status = archive_read_next_header(reader.get(), &entry);
  while (status == ARCHIVE_OK) {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    status = archive_read_data_block(reader.get(), &block, &size, &offset);
    if (status == ARCHIVE_OK) bytes.append(static_cast<const char*>(block), size);
    if (bytes.size() >= kMostInputBytes) throw fail("it is larger than the limit of 4 GiB");
  }
  if (status != ARCHIVE_EOF) throw fail("damaged or truncated data");
  return bytes;
}

std::string from_utf16(std::string bytes, const std::string& name) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) throw InputError{name + ": the UTF-16 text is damaged"};
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string Source::place(std::size_t offset) const {
  const std::string_view before = std::string_view{text}.substr(0, offset);
  return fmt::format("{}:{}", name, 1 + std::ranges::count(before, '\n'));
}

Source read_source(const std::string& path) {
  const std::string name = path == "-" ? "<stdin>" : path;
  return decoded({name, read_bytes(path, name)});
}

Source decoded(Source source) {
  if (source.text.starts_with("\xff\xfe") || source.text.starts_with("\xfe\xff"))
    source.text = from_utf16(std::move(source.text), source.name);
  if (source.text.starts_with("\xef\xbb\xbf")) source.text.erase(0, 3);
  // With bare carriage returns for line breaks, the first comment would swallow the whole text.
  if (!source.text.contains('\n')) std::ranges::replace(source.text, '\r', '\n');
  return source;
}

}  // namespace tiltsat
