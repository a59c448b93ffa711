#include "formats/output/csv.hpp"

#include <fmt/format.h>

#include <string>

namespace tiltsat {
namespace {

class CsvWriter final : public Writer {
 public:
  CsvWriter(const Names& columns, bool weighted, OutputFile& file) : file_{file} {
    // The capital keeps it apart from any atom.
    if (weighted) file_.write(columns.size() == 0 ? "Probability" : "Probability,");
    for (std::uint32_t i = 0; i < columns.size(); ++i) {
      if (i > 0) file_.write(",");
      file_.write(csv_field(columns.name(i)));
      all_false_ += i == 0 ? "0" : ",0";
    }
    file_.write("\n");
    all_false_ += '\n';
  }

  void write(const ModelRows& rows, std::span<const double> probabilities) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!probabilities.empty())
        file_.write(fmt::format("{}{}", probabilities[row], rows.stride() == 0 ? "" : ","));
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

std::string csv_field(std::string_view name) {
  // A spreadsheet would evaluate a name such as `-a` as a formula.
  std::string text = name.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : name) text.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + text + '"';
}

std::unique_ptr<Writer> make_csv_writer(const Names& columns, bool weighted, OutputFile& file) {
  return std::make_unique<CsvWriter>(columns, weighted, file);
}

}  // namespace tiltsat
