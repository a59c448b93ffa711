#include "formats/output/csv.hpp"

#include <string>

namespace tiltsat {
namespace {

std::string field(std::string_view name) {
  // A spreadsheet would evaluate a name such as `-a` as a formula.
  std::string text = name.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : name) text.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + text + '"';
}

class CsvWriter final : public Writer {
 public:
  CsvWriter(const Names& columns, OutputFile& file) : file_{file} {
    for (std::uint32_t i = 0; i < columns.size(); ++i) {
      if (i > 0) file_.write(",");
      file_.write(field(columns.name(i)));
      all_false_ += i == 0 ? "0" : ",0";
    }
    file_.write("\n");
    all_false_ += '\n';
  }

  void write(const ModelRows& rows) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      char* const out = file_.reserve(all_false_.size());
      file_.advance(out + all_false_.copy(out, all_false_.size()));
      for_each_set_bit(rows[row], [out](std::size_t column) { out[2 * column] = '1'; });
    }
    file_.flush_if_interactive();
  }

 private:
  OutputFile& file_;
  std::string all_false_;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const Names& columns, OutputFile& file) {
  return std::make_unique<CsvWriter>(columns, file);
}

}  // namespace tiltsat
