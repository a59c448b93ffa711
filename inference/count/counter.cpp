#include "inference/count/counter.hpp"

#include <cmath>
#include <numbers>
#include <tuple>

#include "inference/count/measure.hpp"
#include "inference/count/preparation.hpp"

namespace tiltsat {
namespace {

// About 2 GiB, with what is later computed on the circuit.
constexpr std::uint64_t kMostCells = 160'000'000;

}  // namespace

Counter::Counter(Request request)
    : request_{std::move(request)},
      theory_{prepare_for_counting(request_.theory, request_.given, request_.expected_work / 4,
                                   *request_.interrupt, prepared_work_)},
      oracle_{make_solver(theory_, {.interrupt = request_.interrupt})},
      solver_{make_solver(theory_, {.interrupt = request_.interrupt})},
      consistent_{solver_->settle()},
      graph_{theory_, solver_->trail()},
      // Minimality is checked on full assignments only.
      splitter_{graph_, solver_->trail(), !theory_.loops.has_head_cycles()},
      leaves_(graph_.var_count),
      witness_(graph_.var_count) {
  Dissection dissection =
      dissect(graph_, std::min<std::uint64_t>(request_.expected_work / 4, 500'000'000),
              *request_.interrupt);
  prepared_work_ += dissection.work + 10 * graph_.members.items().size();
  width_ = dissection.width;
  depths_ = std::move(dissection.depths);
  for (std::uint32_t v = 0; v < graph_.var_count; ++v) {
    witness_[Var{v}] = ~Lit{Var{v}};
    if (solver_->trail().is_open(Lit{Var{v}})) leaves_[Var{v}] = add_leaf(Var{v});
  }
}

bool Counter::is_out_of_memory() const {
  return circuit_.work() + 12 * std::uint64_t{circuit_.size()} + splitter_.mark().vertices +
             splitter_.mark().constraints >
         kMostCells;
}

Outcome Counter::compile(std::uint64_t work_limit) {
  if (!consistent_) return Outcome::unsatisfiable;
  if (frames_.empty()) frames_.push_back({0, kTrue, 0});
  return search(work_limit);
}

std::optional<double> Counter::log_count(std::span<const Lit> values, std::uint64_t work_limit) {
  if (!frames_.empty()) return std::nullopt;
  bool possible = consistent_;
  for (const Lit lit : values) possible = possible && solver_->push(lit);
  path_.assign(values.begin(), values.end());
  const Outcome outcome = possible ? compile(work_limit) : Outcome::unsatisfiable;
  if (outcome == Outcome::unknown) return std::nullopt;
  while (solver_->trail().level() > 0) solver_->pop();
  return outcome == Outcome::satisfiable ? log_counts_.back() : kImpossible;
}

Outcome Counter::search(std::uint64_t work_limit) {
  for (;;) {
    // An interrupt may have cut a check of minimality short, so it is tested before any result.
    if (work() > work_limit || request_.interrupt->raised() || is_out_of_memory())
      return Outcome::unknown;
    Frame& frame = frames_.back();
    if (frame.in_branch) {
      if (frame.next_part == splitter_.size()) {
        close_branch(frame);
      } else {
        enter(frame.next_part++);
      }
      continue;
    }
    if (frame.branches_tried < (frame.decision == kTrue ? 1 : 2)) {
      if (open_branch(frame, work_limit) == Outcome::unknown) return Outcome::unknown;
      continue;
    }
    const std::optional<Id> node = close_node(frame);
    frames_.pop_back();
    if (frames_.empty()) return node ? Outcome::satisfiable : Outcome::unsatisfiable;
    children_.push_back(*node);
  }
}

void Counter::enter(std::size_t component) {
  if (const auto known = cache_.find(splitter_[component].key)) return children_.push_back(*known);
  const Lit decision = choose(component);
  if (request_.tiers[decision.var()] == Tier::hidden)
    return children_.push_back(add_witness(component));
  frames_.push_back({component, decision, drafts_.size()});
}

Lit Counter::choose(std::size_t component) const {
  // The least of these wins; complementing the degree puts the highest first.
  const auto rank = [&](Var var) {
    return std::tuple{request_.tiers[var], splitter_.should_wait(var), depths_[index(var)],
                      ~splitter_.degree(var)};
  };
  const auto vertices = splitter_.vertices(component);
  Var best{vertices.front()};
  auto best_rank = rank(best);
  for (const std::uint32_t vertex : vertices) {
    if (vertex >= graph_.var_count || rank(Var{vertex}) >= best_rank) continue;
    best = Var{vertex};
    best_rank = rank(best);
  }
  return witness_[best];
}

Outcome Counter::open_branch(Frame& frame, std::uint64_t work_limit) {
  const bool is_witnessed = frame.branches_tried == 0 && frame.decision != kTrue;
  const Lit decision = frame.decision ^ (frame.branches_tried++ > 0);
  if (!solver_->push(decision)) return Outcome::unsatisfiable;
  path_.push_back(decision);
  frame.in_branch = true;
  frame.parts = splitter_.mark();
  frame.next_part = splitter_.size();
  assigned_.clear();
  unconstrained_.clear();
  splitter_.split(frame.component, assigned_, unconstrained_);

  const Outcome outcome =
      is_witnessed ? Outcome::satisfiable : find_witness(frame.next_part, work_limit);
  if (outcome == Outcome::unknown) --frame.branches_tried;
  if (outcome != Outcome::satisfiable) {
    close_branch(frame);
    return outcome;
  }
  drafts_.push_back({lits_.size(), children_.size()});
  for (const Lit lit : assigned_)
    if (request_.recorded[lit.var()]) lits_.push_back(lit);
  for (const Var var : unconstrained_) children_.push_back(leaves_[var]);
  return outcome;
}

// A part that is in the cache has a model, and needs no witness.
Outcome Counter::find_witness(std::size_t first_part, std::uint64_t work_limit) {
  constexpr std::uint64_t kPatience = 50;
  wanted_.clear();
  for (std::size_t part = first_part; part < splitter_.size(); ++part) {
    if (cache_.find(splitter_[part].key)) continue;
    for (const std::uint32_t vertex : splitter_.vertices(part))
      if (vertex < graph_.var_count) wanted_.push_back(witness_[Var{vertex}]);
  }
  if (wanted_.empty()) return Outcome::satisfiable;
  const Outcome outcome = oracle_->solve(
      {path_, {wanted_, kPatience}, work_limit - std::min(work_limit, work()), true});
  if (outcome != Outcome::satisfiable) return outcome;
  for (const Lit lit : wanted_) witness_[lit.var()] = lit ^ oracle_->trail().is_false(lit);
  return outcome;
}

void Counter::close_branch(Frame& frame) {
  frame.in_branch = false;
  splitter_.undo_to(frame.parts);
  solver_->pop();
  path_.pop_back();
}

Circuit::Id Counter::add_witness(std::size_t component) {
  wanted_.clear();
  for (const std::uint32_t vertex : splitter_.vertices(component))
    if (vertex < graph_.var_count && request_.recorded[Var{vertex}])
      wanted_.push_back(witness_[Var{vertex}]);
  circuit_.add_branch(wanted_, {}, 0);
  return finish_node(Tier::hidden, splitter_[component].key, 0);
}

std::optional<Circuit::Id> Counter::close_node(const Frame& frame) {
  if (drafts_.size() == frame.first_draft) return std::nullopt;
  const Tier tier = request_.tiers[frame.decision.var()];
  const bool divides = request_.shares && tier == Tier::chance;
  drafts_.push_back({lits_.size(), children_.size()});
  double log_count = kImpossible;
  for (std::size_t d = frame.first_draft; d + 1 < drafts_.size(); ++d) {
    const auto [from, to] = std::pair{drafts_[d], drafts_[d + 1]};
    const auto children = std::span{children_}.subspan(from.children, to.children - from.children);
    double product = 0;
    double offset = 0;
    for (const Id child : children) {
      product += log_counts_[child];
      if (divides && circuit_.tier(child) != Tier::chance) offset -= log_counts_[child];
    }
    circuit_.add_branch(std::span{lits_}.subspan(from.lits, to.lits - from.lits), children, offset);
    log_count = log_sum(log_count, product);
  }
  lits_.resize(drafts_[frame.first_draft].lits);
  children_.resize(drafts_[frame.first_draft].children);
  drafts_.resize(frame.first_draft);
  return finish_node(tier, splitter_[frame.component].key, log_count);
}

// Both values of a hidden variable are one model between them.
Circuit::Id Counter::add_leaf(Var var) {
  const Tier tier = request_.tiers[var];
  const double offset = tier == Tier::hidden ? -std::numbers::ln2 : 0;
  for (const Lit lit : {Lit{var}, ~Lit{var}})
    circuit_.add_branch({&lit, request_.recorded[var] ? 1U : 0U}, {}, offset);
  return finish_node(tier, 0, std::numbers::ln2 + offset);
}

Circuit::Id Counter::finish_node(Tier tier, ComponentKey key, double log_count) {
  log_counts_.push_back(log_count);
  cache_.push(key);
  return circuit_.add_node(tier);
}

}  // namespace tiltsat
