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

template <class T>
class TriangularSolve {
 public:
  TriangularSolve(SparseSystem<T, int, int> p, T* factors, cusparseFillMode_t fill, const T* in,
                  T* out) {
    auto diagonal =
        fill == CUSPARSE_FILL_MODE_LOWER ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
    require_success(cusparseCreateCsr(&matrix_, p.rows, p.rows, p.nonzeros,
                                      const_cast<int*>(p.row_map), const_cast<int*>(p.entries),
                                      factors, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                      CUSPARSE_INDEX_BASE_ZERO, data_type<T>));
    require_success(
        cusparseSpMatSetAttribute(matrix_, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
    require_success(
        cusparseSpMatSetAttribute(matrix_, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
    require_success(cusparseCreateDnVec(&in_, p.rows, const_cast<T*>(in), data_type<T>));
    require_success(cusparseCreateDnVec(&out_, p.rows, out, data_type<T>));
    require_success(cusparseSpSV_createDescr(&plan_));
    std::size_t bytes = 0;
    call(cusparseSpSV_bufferSize, &bytes);
    scratch_ = device_array<char>(bytes);
    call(cusparseSpSV_analysis, scratch_.get());
  }
  ~TriangularSolve() {
    cusparseSpSV_destroyDescr(plan_);
    cusparseDestroyDnVec(in_);
    cusparseDestroyDnVec(out_);
    cusparseDestroySpMat(matrix_);
  }
  TriangularSolve(const TriangularSolve&) = delete;
  TriangularSolve& operator=(const TriangularSolve&) = delete;

  void solve() { call(cusparseSpSV_solve); }

 private:
  template <class F, class... Last>
  void call(F f, Last... last) {
    const T one = 1;
    require_success(f(handle(), CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_, in_, out_,
                      data_type<T>, CUSPARSE_SPSV_ALG_DEFAULT, plan_, last...));
  }

  cusparseSpMatDescr_t matrix_{};
  cusparseDnVecDescr_t in_{};
  cusparseDnVecDescr_t out_{};
  cusparseSpSVDescr_t plan_{};
  std::shared_ptr<char> scratch_;
};

template <class T>
class Ilu {
 public:
  explicit Ilu(SparseSystem<T, int, int> p)
      : p_(p), factors_(device_array<T>(p.nonzeros)), halfway_(device_array<T>(p.rows)) {
    require_success(cusparseCreateCsrilu02Info(&info_));
    int bytes = 0;
    call(BY_TYPE(cusparseScsrilu02_bufferSize, cusparseDcsrilu02_bufferSize), &bytes);
    scratch_ = device_array<char>(bytes);
    call(BY_TYPE(cusparseScsrilu02_analysis, cusparseDcsrilu02_analysis),
         CUSPARSE_SOLVE_POLICY_USE_LEVEL, scratch_.get());
    factor();
    lower_ = std::make_unique<TriangularSolve<T>>(p, factors_.get(), CUSPARSE_FILL_MODE_LOWER, p.b,
                                                  halfway_.get());
    upper_ = std::make_unique<TriangularSolve<T>>(p, factors_.get(), CUSPARSE_FILL_MODE_UPPER,
                                                  halfway_.get(), p.x);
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
    lower_->solve();
    upper_->solve();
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
  std::unique_ptr<TriangularSolve<T>> lower_;
  std::unique_ptr<TriangularSolve<T>> upper_;
};

}  // namespace

template <class T>
IluPhases cusparse_ilu(SparseSystem<T, int, int> problem) {
  const auto ilu = std::make_shared<std::unique_ptr<Ilu<T>>>();
  return {[=] { *ilu = std::make_unique<Ilu<T>>(problem); }, [=] { (*ilu)->factor(); },
          [=] { (*ilu)->apply(); }};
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
template ColoringRun cusparse_color(SparseSystem<float, int, int>);
template ColoringRun cusparse_color(SparseSystem<double, int, int>);

}  // namespace bench
