// Kokkos Kernels' Matrix Market reader and writer, which are not part of its public interface.
#include <Kokkos_Core.hpp>
// Kokkos Kernels' headers need Kokkos' first.
#include <KokkosSparse_CrsMatrix.hpp>
#if __has_include(<KokkosSparse_IOUtils.hpp>)
#include <KokkosSparse_IOUtils.hpp>
namespace files = KokkosSparse::Impl;
#else
#include <KokkosKernels_IOUtils.hpp>
namespace files = KokkosKernels::Impl;
#endif

#include "peers/declarations.hpp"

namespace bench {

using Host = Kokkos::DefaultHostExecutionSpace::device_type;
using Crs = KokkosSparse::CrsMatrix<double, int, Host, void, int>;

Index kokkos_read_matrix(const std::string& path) {
  return files::read_kokkos_crst_matrix<Crs>(path.c_str()).nnz();
}

Timed kokkos_write_matrix(SparseSystem<double, int, int> p, const std::string& path) {
  const Crs a("A", p.rows, p.rows, p.nonzeros,
              Crs::values_type(const_cast<double*>(p.values), p.nonzeros),
              Crs::row_map_type(p.row_map, p.rows + 1),
              Crs::index_type(const_cast<int*>(p.entries), p.nonzeros));
  return {[=] { files::write_kokkos_crst_matrix(a, path.c_str()); }};
}

}  // namespace bench
