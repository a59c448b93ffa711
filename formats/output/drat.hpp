#pragma once

#include "formats/output/output_file.hpp"
#include "solver/search/proof.hpp"

namespace tiltsat {

// Writes a proof as DRAT text.
class DratWriter final : public Proof {
 public:
  explicit DratWriter(OutputFile& file) : file_{file} {}

  void add(std::span<const Lit> clause) override;
  void remove(std::span<const Lit> clause) override;

 private:
  OutputFile& file_;
};

}  // namespace tiltsat
