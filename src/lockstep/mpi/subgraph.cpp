#include <lockstep/mpi/subgraph.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

namespace lockstep::mpi::detail {
namespace {

[[noreturn]] void reject(const char* function, std::int64_t id, const std::string& cause) {
  throw std::invalid_argument(std::string("lockstep::") + function + ": id " + std::to_string(id) +
                              cause);
}

void number_vertices(const char* function, int rank, LocalRows& local, Subgraph& graph) {
  for (const std::int64_t id : local.row_ids) {
    const int known = graph.vertices.size();
    if (graph.vertices.add(id) != known) reject(function, id, " is given to two rows");
  }
  graph.owners.assign(local.row_ids.size(), rank);
  for (const std::int64_t id : local.column_ids)
    graph.vertex_of_column.push_back(graph.vertices.add(id));
  graph.owners.resize(graph.vertices.size(), no_owner);
  for (int v = 0; v < graph.vertices.size(); ++v) {
    if (graph.vertices.id(v) < 0) reject(function, graph.vertices.id(v), " is negative");
  }
  graph.rows = std::move(local.rows);
  for (int& item : graph.rows.items) item = graph.vertex_of_column[item];
}

/// Every id has a home rank that learns its owner, so no rank learns them all. A column that is no
/// row's goes to the lowest rank that has it, if `adopts`.
void find_owners(Post& post, const char* function, bool adopts, Subgraph& graph) {
  Letters claims;
  Letters questions;
  std::map<int, std::vector<int>> asked;
  together(post.comm(), [&] {
    for (int v = 0; v < graph.vertices.size();) {
      const std::int64_t block = graph.vertices.id(v) >> 10;
      const auto home = static_cast<int>(scramble(block) % post.size());
      const int owner = graph.owners[v];
      Words& ids = (owner == no_owner ? questions : claims)[home];
      for (; v < graph.vertices.size() && graph.vertices.id(v) >> 10 == block &&
             graph.owners[v] == owner;
           ++v) {
        ids.push_back(graph.vertices.id(v));
        if (owner == no_owner) asked[home].push_back(v);
      }
    }
  });
  claims = post.deliver(std::move(claims));
  questions = post.deliver(std::move(questions));
  together(post.comm(), [&] {
    std::size_t count = 0;
    for (const auto& letter : claims) count += letter.second.size();
    IdTable known(count);
    std::vector<int> owners;
    for (const auto& [from, ids] : claims) {
      for (const std::int64_t id : ids) {
        owners.push_back(from);
        const int first = owners[known.add(id)];
        if (first != from)
          reject(function, id,
                 " is owned by ranks " + std::to_string(first) + " and " + std::to_string(from));
      }
    }
    for (auto& [from, words] : questions) {
      for (std::int64_t& word : words) {
        const int number = known.add(word);
        owners.resize(known.size(), adopts ? from : no_owner);
        word = owners[number];
      }
    }
  });
  for (const auto& [home, owners] : post.deliver(std::move(questions))) {
    const std::vector<int>& vertices = asked.at(home);
    for (std::size_t k = 0; k < owners.size(); ++k)
      graph.owners[vertices[k]] = static_cast<int>(owners[k]);
  }
}

/// For each other rank, the rows that hold one of its vertices.
std::map<int, std::vector<int>> boundary_rows(const Subgraph& graph, int rank) {
  std::map<int, std::vector<int>> rows;
  for (int row = 0; row < graph.rows.count(); ++row) {
    int last = rank;
    graph.rows.for_each(row, [&](int v) {
      const int owner = graph.owners[v];
      if (owner == rank || owner == last || owner == no_owner) return;
      std::vector<int>& theirs = rows[last = owner];
      if (theirs.empty() || theirs.back() != row) theirs.push_back(row);
    });
  }
  return rows;
}

std::size_t rows_end(std::size_t ints) { return 1 + (ints + 1) / 2; }

/// A letter is the number of ints in its rows; those ints, two to a word; and then each vertex's id
/// and owner. A row is its size and its vertices, which count from 0 within the letter. At distance
/// 1 they are its own vertex and its neighbours on the receiver.
Letters write_boundary(const Subgraph& graph, int rank, bool whole_rows) {
  Letters letters;
  std::vector<int> in_letter(graph.owners.size(), -1);
  std::vector<int> ints;
  for (const auto& boundary : boundary_rows(graph, rank)) {
    std::size_t most = 0;
    for (const int row : boundary.second) most += graph.rows.size(row) + 2;
    ints.clear();
    ints.reserve(most);
    std::vector<int> named;
    const auto write = [&](int v) {
      if (in_letter[v] < 0) {
        in_letter[v] = static_cast<int>(named.size());
        named.push_back(v);
      }
      ints.push_back(in_letter[v]);
    };
    for (const int row : boundary.second) {
      const std::size_t size_at = ints.size();
      ints.push_back(0);
      if (!whole_rows) write(row);
      graph.rows.for_each(row, [&](int v) {
        if (whole_rows || graph.owners[v] == boundary.first) write(v);
      });
      if (ints.size() - size_at > std::numeric_limits<int>::max())
        throw std::length_error("lockstep::mpi: a row has more than 2^31 entries");
      ints[size_at] = static_cast<int>(ints.size() - size_at - 1);
    }
    Words& words = letters[boundary.first];
    words.reserve(rows_end(ints.size()) + 2 * named.size());
    words.resize(rows_end(ints.size()));
    words[0] = static_cast<std::int64_t>(ints.size());
    std::memcpy(&words[1], ints.data(), ints.size() * sizeof(int));
    for (const int v : named) {
      words.insert(words.end(), {graph.vertices.id(v), graph.owners[v]});
      in_letter[v] = -1;
    }
  }
  return letters;
}

void read_boundary(const Words& words, bool whole_rows, Subgraph& graph) {
  std::vector<int> named;
  for (std::size_t k = rows_end(words[0]); k < words.size(); k += 2) {
    named.push_back(graph.vertices.add(words[k]));
    graph.owners.resize(graph.vertices.size(), static_cast<int>(words[k + 1]));
  }
  std::int64_t done = 0;
  const auto next = [&] {
    int value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(&words[1]) + done++ * sizeof value,
                sizeof value);
    return value;
  };
  while (done < words[0]) {
    const int size = next();
    if (whole_rows) {
      for (int k = 0; k < size; ++k) graph.rows.items.push_back(named[next()]);
      graph.rows.starts.push_back(graph.rows.items.size());
    } else {
      const int own = named[next()];
      for (int k = 1; k < size; ++k) graph.incoming_edges.emplace_back(own, named[next()]);
    }
  }
}

}  // namespace

Subgraph gather_subgraph(Post& post, const char* function, LocalRows local, ColoringKind kind) {
  const bool of_columns = kind == ColoringKind::columns;
  Subgraph graph{IdTable(0), {}, {}, {}, {}, {}, {}};
  together(post.comm(), [&] {
    graph.vertices = IdTable(std::max(local.row_ids.size(), local.column_ids.size()));
    number_vertices(function, post.rank(), local, graph);
  });
  find_owners(post, function, of_columns, graph);

  Letters letters;
  together(post.comm(), [&] { letters = write_boundary(graph, post.rank(), of_columns); });
  letters = post.deliver(std::move(letters));
  Letters wanted;
  together(post.comm(), [&] {
    std::size_t items = graph.rows.items.size();
    for (const auto& letter : letters) items += of_columns ? letter.second[0] : 0;
    graph.rows.items.reserve(items);
    for (const auto& letter : std::exchange(letters, {}))
      read_boundary(letter.second, of_columns, graph);
    for (int v = 0; v < graph.vertices.size(); ++v) {
      const int owner = graph.owners[v];
      if (owner == post.rank() || owner == no_owner) continue;
      graph.imports[owner].push_back(v);
      wanted[owner].push_back(graph.vertices.id(v));
    }
  });
  for (const auto& [to, ids] : post.deliver(std::move(wanted))) {
    std::vector<int>& vertices = graph.exports[to];
    for (const std::int64_t id : ids) vertices.push_back(graph.vertices.find(id));
  }
  return graph;
}

}  // namespace lockstep::mpi::detail
