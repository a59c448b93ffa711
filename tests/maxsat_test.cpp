#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/tiltsat.hpp"
#include "relaxations/maxsat/core_search.hpp"
#include "relaxations/maxsat/neighbourhood_search.hpp"
#include "tests/support/random_cnf.hpp"

namespace tiltsat::test {
namespace {

// A small instance with its optimum by brute force. Clauses may be empty or repeat a variable.
struct RandomWcnf {
  explicit RandomWcnf(std::uint64_t seed) {
    Random random{seed};
    const std::uint64_t variables = 1 + random.below(11);
    const Penalty heaviest = std::array<Penalty, 4>{2, 6, 1000, 1ULL << 58U}[random.below(4)];
    costs.assign(std::size_t{1} << variables, 0);
    for (std::uint64_t left = random.below(5 * variables); left > 0; --left) {
      const bool hard = random.below(3) == 0;
      const Penalty weight = random.below(heaviest);
      text += hard ? "h" : std::to_string(weight);
      std::array<std::uint64_t, 2> signs{};
      for (std::uint64_t size = random.below(60) == 0 ? 0 : (hard ? 2 : 1) + random.below(3);
           size > 0; --size) {
        const std::uint64_t var = random.below(variables);
        const bool negated = random.coin();
        signs.at(negated) |= 1ULL << var;
        text += fmt::format(" {}{}", negated ? "-" : "", var + 1);
      }
      text += " 0\n";
      for (std::uint64_t bits = 0; bits < costs.size(); ++bits)
        if ((bits & signs[0]) == 0 && (~bits & signs[1]) == 0 && costs[bits] != kBroken)
          costs[bits] = hard ? kBroken : costs[bits] + weight;
    }
  }

  void check(const MaxSatResult& result) const {
    const Penalty optimum = std::ranges::min(costs);
    ASSERT_EQ(result.unsatisfiable, optimum == kBroken) << text;
    if (result.unsatisfiable) return;
    ASSERT_EQ(result.cost, optimum) << text;
    EXPECT_LE(result.lower_bound, optimum) << text;
    std::uint64_t bits = 0;
    for (std::uint32_t v = 1; v < result.values.size(); ++v)
      bits |= std::uint64_t{result.values[Var{v}]} << (v - 1);
    EXPECT_EQ(costs[bits], optimum) << text;
  }

  static constexpr Penalty kBroken = ~0ULL;
  std::string text;
  std::vector<Penalty> costs;  // Per assignment.
};

TEST(MaxSat, ProvesTheOptimumOfBruteForce) {
  for (std::uint64_t seed = 0; seed < rounds(200); ++seed) {
    const RandomWcnf instance{seed};
    const MaxSatResult result = maxsat(read_wcnf({"input", instance.text}), {.seed = seed});
    instance.check(result);
    EXPECT_TRUE(result.unsatisfiable || result.is_optimal());
  }
}

TEST(MaxSat, EachCompleteSearchSufficesAlone) {
  for (std::uint64_t seed = 0; seed < rounds(3000); ++seed) {
    const RandomWcnf instance{seed / 2};
    const WeightedCnf cnf = read_wcnf({"input", instance.text});
    const MaxSatOptions options;
    Incumbent best{cnf, options};
    RelaxedCnf relaxed{best};
    CoreSearch cores{relaxed, best};
    NeighbourhoodSearch nearby{relaxed, best};
    while (!best.is_final()) {
      if (seed % 2 == 0 || cnf.total() >= 1ULL << 61U) {
        cores.run(10'000);
      } else {
        nearby.free_wishes(50);
        nearby.free_variables(50);
        nearby.descend(1000);
      }
    }
    instance.check(std::move(best).result());
  }
}

TEST(MaxSat, TheNetworkAloneReachesTheOptimum) {
  for (std::uint64_t seed = 0; seed < rounds(300); ++seed) {
    const RandomWcnf instance{seed};
    const Penalty optimum = std::ranges::min(instance.costs);
    if (optimum == RandomWcnf::kBroken) continue;
    Interrupt reached;
    instance.check(maxsat(read_wcnf({"input", instance.text}), {.method = MaxSatMethod::lbm,
                                                                .on_improvement =
                                                                    [&](Penalty cost) {
                                                                      if (cost == optimum)
                                                                        reached.raise();
                                                                    },
                                                                .interrupt = &reached}));
  }
}

TEST(MaxSat, TheNetworkSolvesRandom3Sat) {
  const WeightedCnf cnf = read_wcnf({"input", random_3sat(500, 1950, 1)});
  EXPECT_EQ(maxsat(cnf, {.method = MaxSatMethod::lbm}).cost, 0);
}

TEST(Wcnf, AllHeadersMeanTheSame) {
  for (const char* text : {"h 1 2 0\n3 -1 0\n4 -2 0\n", "p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n4 -2 0\n",
                           "c\r\np wcnf 2 3\r\n\r\n8\t1 2 0\r\n3 -1 0 4 -2 0",
                           "p wcnf 2 3 5\n70 1 2 0\n3 -1 0\n4 -2 0\n"})
    EXPECT_EQ(maxsat(read_wcnf({"input", text})).cost, 3) << text;
  EXPECT_EQ(maxsat(read_wcnf({"input", "p cnf 1 3\n1 0\n-1 0\n1 0\n"})).cost, 1);
  EXPECT_EQ(maxsat(read_wcnf({"input", ""})).cost, 0);
}

TEST(Wcnf, ErrorsNameTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"h 1 0\n-3 1 0\n", "input:2: expected 'h' or a weight"},
           {"1.5 1 0\n", "input:1: expected 'h' or a weight"},
           {"h 1 0\np wcnf 1 1\n", "input:2: there can be only one header"},
           {"h 1 2\n3 -1 0\n", "input:1:"},
           {"p wcnf 2000000000 0\n", "input:1:"},
           {"18446744073709551614 1 0\n1 2 0\n", "input:2: the weights"}})
    EXPECT_THAT([source = text] { read_wcnf({"input", source}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
}

}  // namespace
}  // namespace tiltsat::test
