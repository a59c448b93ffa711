#include "inference/count/ordering.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

namespace tiltsat {
namespace {

using Vertex = std::uint32_t;
constexpr Vertex kNone = ~0U;

// A longer constraint gets a vertex of its own in place of a clique.
constexpr std::size_t kLargestClique = 24;
// Above this degree the fill is not worth counting.
constexpr std::size_t kMostCounted = 64;

// Eliminates vertices one by one, each time the one whose neighbours lack the fewest edges.
class Eliminator {
 public:
  explicit Eliminator(const Incidence& graph) {
    for (const auto neighbours : graph.neighbours)
      adjacent_.emplace_back(neighbours.begin(), neighbours.end());
    for (const auto members : graph.members) {
      const auto hub = static_cast<Vertex>(adjacent_.size());
      if (members.size() > kLargestClique) adjacent_.emplace_back(members.begin(), members.end());
      for (const Vertex v : members) {
        if (members.size() > kLargestClique) {
          adjacent_[v].push_back(hub);
        } else {
          adjacent_[v].insert(adjacent_[v].end(), members.begin(), members.end());
        }
      }
    }
    stamps_.resize(adjacent_.size());
    for (Vertex v = 0; v < adjacent_.size(); ++v) {
      work_ += 20 + adjacent_[v].size();
      stamps_[v] = ++stamp_;
      std::erase_if(adjacent_[v],
                    [&](Vertex u) { return std::exchange(stamps_[u], stamp_) == stamp_; });
      degrees_.push_back(static_cast<std::uint32_t>(adjacent_[v].size()));
    }
    gone_.resize(adjacent_.size());
    costs_.resize(adjacent_.size());
  }

  // Afterwards `bag(v)` are the neighbours that v had when it went.
  std::vector<Vertex> run(std::uint64_t work_limit) {
    for (Vertex v = 0; v < adjacent_.size(); ++v) queue_.emplace(0, degrees_[v], v);
    std::vector<Vertex> order;
    while (!queue_.empty() && work_ < work_limit) {
      const auto [cost, degree, v] = queue_.top();
      queue_.pop();
      work_ += 20;
      if (gone_[v] || cost != costs_[v] || degree != degrees_[v]) continue;
      // A cost is a hopeful guess until its vertex comes up.
      if (const std::uint64_t fill = fill_of(v); fill > cost) {
        queue_.emplace(costs_[v] = fill, degree, v);
        continue;
      }
      eliminate(v);
      order.push_back(v);
    }
    const std::size_t finished = order.size();
    for (Vertex v = 0; v < adjacent_.size(); ++v)
      if (!gone_[v]) order.push_back(v);
    std::ranges::stable_sort(std::span{order}.subspan(finished), {},
                             [&](Vertex v) { return degrees_[v]; });
    // What is left counts as one clique.
    for (std::size_t i = finished; i < order.size(); ++i)
      adjacent_[order[i]].assign(i + 1 < order.size() ? 1 : 0,
                                 order[std::min(i + 1, order.size() - 1)]);
    width_ = std::max(width_, static_cast<std::uint32_t>(order.size() - finished));
    return order;
  }

  std::span<const Vertex> bag(Vertex v) const { return adjacent_[v]; }
  std::uint32_t width() const { return width_; }
  std::uint64_t work() const { return work_; }

 private:
  std::vector<Vertex>& neighbours(Vertex v) {
    if (adjacent_[v].size() != degrees_[v])
      std::erase_if(adjacent_[v], [&](Vertex u) { return gone_[u]; });
    work_ += adjacent_[v].size() / 2;
    return adjacent_[v];
  }

  std::uint64_t fill_of(Vertex v) {
    const std::uint64_t pairs = std::uint64_t{degrees_[v]} * (degrees_[v] - 1) / 2;
    if (degrees_[v] > kMostCounted) return pairs;
    std::vector<Vertex>& around = neighbours(v);
    // The list of the busiest neighbour, which may be huge, is never read.
    std::ranges::sort(around, std::greater{}, [&](Vertex u) { return std::pair{degrees_[u], u}; });
    std::uint64_t present = 0;
    ++stamp_;
    for (const Vertex u : around) {
      if (u != around.front())
        for (const Vertex w : neighbours(u)) present += stamps_[w] == stamp_ ? 1 : 0;
      stamps_[u] = stamp_;
    }
    return pairs - present;
  }

  void eliminate(Vertex v) {
    std::vector<Vertex>& around = neighbours(v);
    std::ranges::sort(around, std::greater{}, [&](Vertex u) { return std::pair{degrees_[u], u}; });
    width_ = std::max(width_, degrees_[v]);
    gone_[v] = true;
    for (const Vertex u : around) --degrees_[u];
    for (std::size_t i = 1; i < around.size(); ++i) {
      ++stamp_;
      for (const Vertex w : neighbours(around[i])) stamps_[w] = stamp_;
      for (std::size_t j = 0; j < i; ++j)
        if (stamps_[around[j]] != stamp_) connect(around[i], around[j]);
      work_ += i;
    }
    for (const Vertex u : around)
      queue_.emplace(costs_[u] = degrees_[u] > kMostCounted ? fill_of(u) : 0, degrees_[u], u);
  }

  void connect(Vertex a, Vertex b) {
    adjacent_[a].push_back(b);
    adjacent_[b].push_back(a);
    ++degrees_[a];
    ++degrees_[b];
  }

  using Entry = std::tuple<std::uint64_t, std::uint32_t, Vertex>;
  std::vector<std::vector<Vertex>> adjacent_;  // May still list vertices that are gone.
  std::vector<std::uint32_t> degrees_;
  std::vector<bool> gone_;
  std::vector<std::uint64_t> costs_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t stamp_ = 0;
  std::uint32_t width_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

Dissection dissect(const Incidence& graph, std::uint64_t work_limit) {
  Eliminator eliminator{graph};
  const std::vector<Vertex> order = eliminator.run(work_limit);
  std::vector<std::uint32_t> positions(order.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) positions[order[i]] = i;

  Dissection result{std::vector<std::uint32_t>(order.size()), eliminator.width(),
                    eliminator.work()};
  std::vector<Vertex> parents(order.size(), kNone);
  std::vector<std::uint32_t> sizes(order.size(), 1);
  std::vector<Vertex> heaviest(order.size(), kNone);
  for (const Vertex v : order) {
    Vertex& parent = parents[v];
    for (const Vertex u : eliminator.bag(v))
      if (parent == kNone || positions[u] < positions[parent]) parent = u;
    if (parent == kNone) continue;
    sizes[parent] += sizes[v];
    if (heaviest[parent] == kNone || sizes[v] > sizes[heaviest[parent]]) heaviest[parent] = v;
  }

  // The tree is hung from its middle, which halves its height and keeps the first parts small.
  std::vector<std::uint32_t>& depths = result.depths;
  std::ranges::fill(depths, kNone);
  for (auto v = order.rbegin(); v != order.rend(); ++v) {
    if (parents[*v] != kNone) {
      if (depths[*v] == kNone) depths[*v] = depths[parents[*v]] + 1;
      continue;
    }
    Vertex middle = *v;
    while (heaviest[middle] != kNone && 2 * sizes[heaviest[middle]] > sizes[*v])
      middle = heaviest[middle];
    std::uint32_t depth = 0;
    for (; middle != kNone; middle = parents[middle]) {
      depths[middle] = std::min(depths[middle], depth);
      for (const Vertex u : eliminator.bag(middle)) depths[u] = std::min(depths[u], depth);
      ++depth;
    }
  }
  return result;
}

}  // namespace tiltsat
