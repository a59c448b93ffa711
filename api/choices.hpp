#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "formats/input/load.hpp"
#include "inference/options.hpp"
#include "problem/errors.hpp"
#include "relaxations/maxsat/options.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

// The words by which the front ends name the values of an option.
template <class Value, std::size_t Count>
using Choices = std::array<std::pair<std::string_view, Value>, Count>;

inline constexpr Choices<InputFormat, 5> kInputFormats{{{"auto", InputFormat::automatic},
                                                        {"dimacs", InputFormat::dimacs},
                                                        {"aspif", InputFormat::aspif},
                                                        {"lp", InputFormat::lp},
                                                        {"problog", InputFormat::problog}}};
inline constexpr Choices<LaneUse, 3> kLaneUses{
    {{"auto", LaneUse::automatic}, {"off", LaneUse::never}, {"on", LaneUse::always}}};
inline constexpr Choices<Method, 3> kMethods{
    {{"auto", Method::automatic}, {"exact", Method::exact}, {"estimate", Method::estimate}}};
inline constexpr Choices<MaxSatMethod, 2> kMaxSatMethods{
    {{"hybrid", MaxSatMethod::hybrid}, {"lbm", MaxSatMethod::lbm}}};

template <class Value, std::size_t Count>
Value choose(const std::string& option, const Choices<Value, Count>& choices,
             const std::string& word) {
  std::string words;
  for (const auto& [name, value] : choices) {
    if (name == word) return value;
    words.append(words.empty() ? "" : ", ").append(name);
  }
  throw UsageError{option + " is one of " + words + ", not '" + word + "'"};
}

}  // namespace tiltsat
