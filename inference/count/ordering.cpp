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
  std::vector<Vertex> run(std::uint64_t work_limit, const Interrupt& interrupt) {
    for (Vertex v = 0; v < adjacent_.size(); ++v) queue_.emplace(0, degrees_[v], v);
    std::vector<Vertex> order;
    while (!queue_.empty() && work_ < work_limit && !interrupt.raised()) {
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

// The bags as a tree: each vertex hangs on the neighbour that was eliminated next.
Ragged<Vertex> tree_of(const Eliminator& eliminator, std::span<const Vertex> order) {
  std::vector<std::uint32_t> positions(order.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) positions[order[i]] = i;
  Ragged<Vertex>::Entries edges;
  for (const Vertex v : order) {
    if (eliminator.bag(v).empty()) continue;
    const Vertex parent =
        std::ranges::min(eliminator.bag(v), {}, [&](Vertex u) { return positions[u]; });
    edges.emplace_back(v, parent);
    edges.emplace_back(parent, v);
  }
  return Ragged<Vertex>::grouped(order.size(), edges);
}

// Hangs each tree from its middle. One that is still long is cut there, and its pieces are treated
// alike: each decision scans its component, so a chain would otherwise take quadratic time. A piece
// has boundaries at both ends, which is why wide trees are not cut.
class Layering {
 public:
  Layering(const Eliminator& eliminator, std::span<const Vertex> order)
      : eliminator_{eliminator},
        tree_{tree_of(eliminator, order)},
        most_height_{50U << std::min(eliminator.width() / 2, 20U)},
        depths_(order.size(), kNone),
        placed_(order.size()) {
    for (auto v = order.rbegin(); v != order.rend(); ++v)
      if (!placed_[*v]) place(*v, 0);
  }

  std::vector<std::uint32_t> take_depths() { return std::move(depths_); }

 private:
  struct Visit {
    Vertex vertex;
    std::uint32_t parent;  // Its position among the visits.
    std::uint32_t distance;
    std::uint32_t size = 1;
  };

  void explore(Vertex start) {
    visits_.assign(1, {start, 0, 0});
    for (std::uint32_t i = 0; i < visits_.size(); ++i) {
      const Visit visit = visits_[i];
      for (const Vertex next : tree_[visit.vertex])
        if (!placed_[next] && next != visits_[visit.parent].vertex)
          visits_.push_back({next, i, visit.distance + 1});
    }
  }

  Vertex middle_of(Vertex start) {
    explore(start);
    std::size_t i = visits_.size() - 1;
    for (; 2 * std::size_t{visits_[i].size} <= visits_.size(); --i)
      visits_[visits_[i].parent].size += visits_[i].size;
    return visits_[i].vertex;
  }

  void place(Vertex start, std::uint32_t depth) {
    const Vertex middle = middle_of(start);
    explore(middle);
    if (visits_.back().distance > most_height_) visits_.resize(1, visits_.front());
    for (const Visit& visit : visits_) {
      placed_[visit.vertex] = true;
      depths_[visit.vertex] = std::min(depths_[visit.vertex], depth + visit.distance);
      for (const Vertex u : eliminator_.bag(visit.vertex))
        depths_[u] = std::min(depths_[u], depth + visit.distance);
    }
    for (const Vertex next : tree_[middle])
      if (!placed_[next]) place(next, depth + 1);
  }

  const Eliminator& eliminator_;
  Ragged<Vertex> tree_;
  std::uint32_t most_height_;
  std::vector<std::uint32_t> depths_;
  std::vector<bool> placed_;
  std::vector<Visit> visits_;
};

}  // namespace

Dissection dissect(const Incidence& graph, std::uint64_t work_limit, const Interrupt& interrupt) {
  Eliminator eliminator{graph};
  const std::vector<Vertex> order = eliminator.run(work_limit, interrupt);
  return {Layering{eliminator, order}.take_depths(), eliminator.width(), eliminator.work()};
}

}  // namespace tiltsat
