// ColPack's partial distance-2 coloring of columns, without the building of its graph.
#include <ColPack/ColPackHeaders.h>

#include <memory>

#include "peers/declarations.hpp"

namespace bench {

ColoringRun colpack_color_columns(SparseSystem<double, int, int> p) {
  using Graph = ColPack::BipartiteGraphPartialColoringInterface;
  const auto graph = std::make_shared<std::unique_ptr<Graph>>();
  const auto colors = std::make_shared<std::vector<int>>();
  // It remembers a coloring, so each run needs a new graph. A row is its length and its columns.
  const auto rebuild = [=] {
    std::vector<unsigned> words;
    words.reserve(p.rows + p.nonzeros);
    std::vector<unsigned*> rows;
    for (Index i = 0; i < p.rows; ++i) {
      rows.push_back(&words.emplace_back(p.row_map[i + 1] - p.row_map[i]));
      words.insert(words.end(), p.entries + p.row_map[i], p.entries + p.row_map[i + 1]);
    }
    const auto size = static_cast<int>(p.rows);
    *graph = std::make_unique<Graph>(SRC_MEM_ADOLC, rows.data(), size, size);
  };
  return {[=] { (*graph)->PartialDistanceTwoColoring("NATURAL", "COLUMN_PARTIAL_DISTANCE_TWO"); },
          [=] {
            (*graph)->GetRightVertexColors(*colors);
            return colors->data();
          },
          rebuild};
}

}  // namespace bench
