// cuSPARSE has deprecated its ILU and its coloring, and offers nothing in their place.
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#include "peers/cuda_memory.hpp"
#include "peers/declarations.hpp"

namespace bench {
namespace {

cusparseHandle_t handle() {
  static cusparseHandle_t instance = nullptr;
  if (instance == nullptr) require_success(cusparseCreate(&instance));
  return instance;
}

cusparseMatDescr_t general() {
  static cusparseMatDescr_t instance = nullptr;
  if (instance == nullptr) require_success(cusparseCreateMatDescr(&instance));
  return instance;
}

template <class T>
constexpr cudaDataType data_type = sizeof(T) == 8 ? CUDA_R_64F : CUDA_R_32F;

template <class Object, class... Parameters, class Destroy, class... Arguments>
std::shared_ptr<Object> make_owned(cusparseStatus_t (*create)(Object**, Parameters...),
                                   Destroy destroy, Arguments... arguments) {
  Object* object = nullptr;
  require_success(create(&object, arguments...));
  return {object, destroy};
}

using Matrix = std::shared_ptr<cusparseSpMatDescr>;

template <class T>
Matrix triangle_of(SparseSystem<T, int, int> p, T* factors, bool is_lower) {
  auto fill = is_lower ? CUSPARSE_FILL_MODE_LOWER : CUSPARSE_FILL_MODE_UPPER;
  auto diagonal = is_lower ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
  Matrix matrix =
      make_owned(cusparseCreateCsr, cusparseDestroySpMat, p.rows, p.rows, p.nonzeros,
                 const_cast<int*>(p.row_map), const_cast<int*>(p.entries), factors,
                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, data_type<T>);
  require_success(
      cusparseSpMatSetAttribute(matrix.get(), CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  require_success(cusparseSpMatSetAttribute(matrix.get(), CUSPARSE_SPMAT_DIAG_TYPE, &diagonal,
                                            sizeof diagonal));
  return matrix;
}

/// Returns the solve, which owns its analysis.
template <class T>
Call analyze_vector_solve(const Matrix& triangle, cusparseOperation_t operation, Index rows,
                          const T* in, T* out) {
  const auto from =
      make_owned(cusparseCreateDnVec, cusparseDestroyDnVec, rows, const_cast<T*>(in), data_type<T>);
  const auto to = make_owned(cusparseCreateDnVec, cusparseDestroyDnVec, rows, out, data_type<T>);
  const auto plan = make_owned(cusparseSpSV_createDescr, cusparseSpSV_destroyDescr);
  const auto call = [=](auto f, auto... last) {
    const T one = 1;
    require_success(f(handle(), operation, &one, triangle.get(), from.get(), to.get(), data_type<T>,
                      CUSPARSE_SPSV_ALG_DEFAULT, plan.get(), last...));
  };
  std::size_t bytes = 0;
  call(cusparseSpSV_bufferSize, &bytes);
  const auto scratch = device_array<char>(bytes);
  call(cusparseSpSV_analysis, scratch.get());
  return [call, scratch] { call(cusparseSpSV_solve); };
}

template <class T>
Call analyze_block_solve(const Matrix& triangle, Index rows, int columns, const T* in, T* out) {
  const auto block = [&](const T* data) {
    return make_owned(cusparseCreateDnMat, cusparseDestroyDnMat, rows, columns, rows,
                      const_cast<T*>(data), data_type<T>, CUSPARSE_ORDER_COL);
  };
  const auto plan = make_owned(cusparseSpSM_createDescr, cusparseSpSM_destroyDescr);
  const auto call = [=, from = block(in), to = block(out)](auto f, auto... last) {
    const T one = 1;
    constexpr auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
    require_success(f(handle(), plain, plain, &one, triangle.get(), from.get(), to.get(),
                      data_type<T>, CUSPARSE_SPSM_ALG_DEFAULT, plan.get(), last...));
  };
  std::size_t bytes = 0;
  call(cusparseSpSM_bufferSize, &bytes);
  const auto scratch = device_array<char>(bytes);
  call(cusparseSpSM_analysis, scratch.get());
  return [call, scratch] { call(cusparseSpSM_solve); };
}

template <class T>
class Ilu {
 public:
  explicit Ilu(SparseSystem<T, int, int> p, int columns = 1, bool transposed = false)
      : p_(p), factors_(device_array<T>(p.nonzeros)), halfway_(device_array<T>(p.rows * columns)) {
    require_success(cusparseCreateCsrilu02Info(&info_));
    int bytes = 0;
    call(BY_TYPE(cusparseScsrilu02_bufferSize, cusparseDcsrilu02_bufferSize), &bytes);
    scratch_ = device_array<char>(bytes);
    call(BY_TYPE(cusparseScsrilu02_analysis, cusparseDcsrilu02_analysis),
         CUSPARSE_SOLVE_POLICY_USE_LEVEL, scratch_.get());
    factor();
    const auto analyze = [&](bool is_lower, const T* in, T* out) {
      const Matrix triangle = triangle_of(p, factors_.get(), is_lower);
      if (columns > 1) return analyze_block_solve(triangle, p.rows, columns, in, out);
      return analyze_vector_solve(
          triangle, transposed ? CUSPARSE_OPERATION_TRANSPOSE : CUSPARSE_OPERATION_NON_TRANSPOSE,
          p.rows, in, out);
    };
    first_solve_ = analyze(!transposed, p.b, halfway_.get());
    second_solve_ = analyze(transposed, halfway_.get(), p.x);
  }
  ~Ilu() { cusparseDestroyCsrilu02Info(info_); }
  Ilu(const Ilu&) = delete;
  Ilu& operator=(const Ilu&) = delete;

  void factor() {
    copy(factors_.get(), p_.values, p_.nonzeros);
    call(BY_TYPE(cusparseScsrilu02, cusparseDcsrilu02), CUSPARSE_SOLVE_POLICY_USE_LEVEL,
         scratch_.get());
  }

  void apply() {
    first_solve_();
    second_solve_();
  }

 private:
  template <class F, class... Last>
  void call(F f, Last... last) {
    require_success(f(handle(), p_.rows, p_.nonzeros, general(), factors_.get(), p_.row_map,
                      p_.entries, info_, last...));
  }

  SparseSystem<T, int, int> p_;
  std::shared_ptr<T> factors_;
  std::shared_ptr<T> halfway_;
  std::shared_ptr<char> scratch_;
  csrilu02Info_t info_{};
  Call first_solve_;
  Call second_solve_;
};

}  // namespace

template <class T>
IluPhases cusparse_ilu(SparseSystem<T, int, int> problem) {
  const auto ilu = std::make_shared<std::unique_ptr<Ilu<T>>>();
  return {[=] { *ilu = std::make_unique<Ilu<T>>(problem); }, [=] { (*ilu)->factor(); },
          [=] { (*ilu)->apply(); }};
}

template <class T>
Timed cusparse_ilu_apply(SparseSystem<T, int, int> problem, int columns, bool transposed) {
  return {[ilu = std::make_shared<Ilu<T>>(problem, columns, transposed)] { ilu->apply(); }};
}

template <class T>
ColoringRun cusparse_color(SparseSystem<T, int, int> p) {
  const auto colors = device_array<int>(p.rows);
  return {[=] {
            cusparseColorInfo_t info{};
            require_success(cusparseCreateColorInfo(&info));
            const T all = 1;
            int count = 0;
            require_success(BY_TYPE(cusparseScsrcolor, cusparseDcsrcolor)(
                handle(), p.rows, p.nonzeros, general(), p.values, p.row_map, p.entries, &all,
                &count, colors.get(), nullptr, info));
            cusparseDestroyColorInfo(info);
          },
          [=] { return colors.get(); }};
}

template IluPhases cusparse_ilu(SparseSystem<float, int, int>);
template IluPhases cusparse_ilu(SparseSystem<double, int, int>);
template Timed cusparse_ilu_apply(SparseSystem<double, int, int>, int, bool);
template ColoringRun cusparse_color(SparseSystem<float, int, int>);
template ColoringRun cusparse_color(SparseSystem<double, int, int>);

}  // namespace bench
