#include "formats/output/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstring>

#include "formats/output/name_list.hpp"

namespace tiltsat {
namespace {

// Room for the 64 variables in a word of a row.
constexpr std::size_t kWordBytes = 64 * std::size_t{16};

std::string_view verdict(Status status, std::uint64_t models) {
  if (status == Status::infeasible) return "INFEASIBLE";
  if (models > 0) return "SATISFIABLE";
  return status == Status::unsatisfiable ? "UNSATISFIABLE" : "UNKNOWN";
}

// Prints signed variables without a branch: each is spelt "-7 ", and a true one starts a byte
// later.
class SignedVariables {
 public:
  explicit SignedVariables(const Names& variables) : slots_(variables.size() + 1) {
    for (std::uint32_t i = 0; i < variables.size(); ++i) {
      const std::string_view name = variables.name(i);
      slots_[i].text[0] = '-';
      slots_[i].text.at(1 + name.copy(&slots_[i].text[1], name.size())) = ' ';
      slots_[i].length = static_cast<std::uint8_t>(name.size() + 2);
    }
  }

  std::size_t count() const { return slots_.size() - 1; }

  // The variables of one word of the row.
  char* print(ModelRows::Row row, std::size_t word, char* out) const {
    const Slot* slot = &slots_[64 * word];
    const Slot* const end = slot + std::min<std::size_t>(64, count() - 64 * word);
    for (std::uint64_t bits = row[word]; slot != end; ++slot, bits >>= 1) {
      const std::size_t skipped = bits % 2;
      const std::size_t length = slot->length - skipped;
      std::memcpy(out, reinterpret_cast<const char*>(slot) + skipped, sizeof(Slot));
      out += length;
    }
    return out;
  }

 private:
  struct Slot {
    std::array<char, 15> text{};
    std::uint8_t length = 0;
  };

  std::vector<Slot> slots_;  // Copies overshoot, so the last is a spare.
};

class DimacsWriter final : public Writer {
 public:
  DimacsWriter(const Names& variables, OutputFile& file) : variables_{variables}, file_{file} {}

  void write(const ModelRows& rows, std::span<const double> probabilities) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t word = 0; word < rows.stride(); ++word)
        file_.advance(variables_.print(rows[row], word, file_.reserve(kWordBytes)));
      file_.write("0\n");
      if (!probabilities.empty())
        file_.write(fmt::format("c probability {}\n", probabilities[row]));
    }
    file_.flush_if_interactive();
  }

 private:
  SignedVariables variables_;
  OutputFile& file_;
};

class CompetitionWriter final : public Writer {
 public:
  CompetitionWriter(const Names& variables, OutputFile& file)
      : variables_{variables}, file_{file} {}

  void write(const ModelRows& rows, std::span<const double> /*probabilities*/) override {
    state_once("SATISFIABLE");
    for (std::size_t row = 0; row < rows.size(); ++row) {
      file_.write("v ");
      for (std::size_t word = 0; word < rows.stride(); ++word) {
        if (word > 0) file_.write("\nv ");
        char* const end = variables_.print(rows[row], word, file_.reserve(kWordBytes));
        file_.advance(word + 1 < rows.stride() ? end - 1 : end);
      }
      file_.write("0\n");
    }
    file_.flush_if_interactive();
  }

  void finish(const SolveResult& result) override {
    state_once(verdict(result.status, result.models));
  }

 private:
  void state_once(std::string_view state) {
    if (!std::exchange(stated_, true)) file_.write(fmt::format("s {}\n", state));
  }

  SignedVariables variables_;
  OutputFile& file_;
  bool stated_ = false;
};

class AnswerWriter final : public Writer {
 public:
  AnswerWriter(const Names& atoms, OutputFile& file)
      : atoms_{atoms, ' ', [](std::string_view name) { return name; }}, file_{file} {}

  void write(const ModelRows& rows, std::span<const double> probabilities) override {
    constexpr std::size_t kHeadingBytes = 32;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      char* out = file_.reserve(kHeadingBytes + atoms_.most_bytes());
      out = atoms_.print(rows[row], fmt::format_to(out, "Answer: {}\n", ++answers_));
      *out++ = '\n';
      file_.advance(out);
      if (!probabilities.empty()) file_.write(fmt::format("Probability: {}\n", probabilities[row]));
    }
    file_.flush_if_interactive();
  }

  void write_costs(std::span<const Weight> costs) override {
    file_.write(fmt::format("Optimization: {}\n", fmt::join(costs, " ")));
    file_.flush();
  }

  void finish(const SampleResult& result) override {
    file_.write(fmt::format("{}\n", verdict(result.status, result.size)));
  }

  void finish(const SolveResult& result) override {
    const bool optimal = result.exhausted && !result.costs.empty();
    file_.write(
        fmt::format("{}\n", optimal ? "OPTIMUM FOUND" : verdict(result.status, result.models)));
  }

 private:
  NameList atoms_;
  OutputFile& file_;
  std::uint64_t answers_ = 0;
};

}  // namespace

std::unique_ptr<Writer> make_dimacs_writer(const Names& variables, OutputFile& file) {
  return std::make_unique<DimacsWriter>(variables, file);
}

std::unique_ptr<Writer> make_competition_writer(const Names& variables, OutputFile& file) {
  return std::make_unique<CompetitionWriter>(variables, file);
}

std::unique_ptr<Writer> make_answer_writer(const Names& atoms, OutputFile& file) {
  return std::make_unique<AnswerWriter>(atoms, file);
}

}  // namespace tiltsat
