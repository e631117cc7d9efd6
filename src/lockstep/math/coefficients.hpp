// Written by make_coefficients.py. Do not edit.
#pragma once

#include <lockstep/math/polynomial.hpp>

namespace lockstep::detail {

template <class T>
struct Constants;

template <>
struct Constants<float> {
  static constexpr float log2_e = 0x1.715476p+0F;
  static constexpr float ln2_high = 0x1.62e4p-1F;
  static constexpr float ln2_low = 0x1.7f7d1cp-20F;
  static constexpr float log2_e_low = 0x1.4ae0cp-26F;
  static constexpr float log10_e_high = 0x1.bcb7b2p-2F;
  static constexpr float log10_e_low = -0x1.5b235ep-27F;
  static constexpr float log10_2_high = 0x1.3442p-2F;
  static constexpr float log10_2_low = -0x1.95ec1p-19F;
  static constexpr float quarter_pi_high = 0x1.921fbp-1F;
  static constexpr float quarter_pi_low = 0x1.5110b4p-23F;
  static constexpr float root_of_erfc_one = 0x1.9620d6p-2F;
  static constexpr float erfc_log_0_high = -0x1.58p-1F;
  static constexpr float erfc_log_0_low = 0x1.5362d6p-14F;
  static constexpr float erfc_log_1_high = 0x1.58p-1F;
  static constexpr float erfc_log_1_low = 0x1.92c546p-11F;
  static constexpr float sqrt_half = 0x1.6a09e6p-1F;
  static constexpr float two_over_pi = 0x1.45f306p-1F;
  static constexpr float half_pi_high = 0x1.921fb6p+0F;
  static constexpr float half_pi_middle = -0x1.777a5cp-25F;
  static constexpr float half_pi_low = -0x1.ee59dap-50F;
};

template <>
struct Constants<double> {
  static constexpr double log2_e = 0x1.71547652b82fep+0;
  static constexpr double ln2_high = 0x1.62e42fefa38p-1;
  static constexpr double ln2_low = 0x1.ef35793c7673p-45;
  static constexpr double log2_e_low = 0x1.777d0ffda0d24p-56;
  static constexpr double log10_e_high = 0x1.bcb7b1526e50ep-2;
  static constexpr double log10_e_low = 0x1.95355baaafad3p-57;
  static constexpr double log10_2_high = 0x1.34413509f78p-2;
  static constexpr double log10_2_low = 0x1.fef311f12b358p-46;
  static constexpr double quarter_pi_high = 0x1.921fb54442d18p-1;
  static constexpr double quarter_pi_low = 0x1.1a62633145c07p-55;
  static constexpr double root_of_erfc_one = 0x1.9620d66f585ccp-2;
  static constexpr double erfc_log_0_high = -0x1.57f56p-1;
  static constexpr double erfc_log_0_low = -0x1.3a55baf79f21fp-23;
  static constexpr double erfc_log_1_high = 0x1.5864cp-1;
  static constexpr double erfc_log_1_low = -0x1.d5c8f51f2acbap-22;
  static constexpr double sqrt_half = 0x1.6a09e667f3bcdp-1;
  static constexpr double two_over_pi = 0x1.45f306dc9c883p-1;
  static constexpr double half_pi_high = 0x1.921fb54442d18p+0;
  static constexpr double half_pi_middle = 0x1.1a62633145c07p-54;
  static constexpr double half_pi_low = -0x1.f1976b7ed8fbcp-110;
};

/// (e^x - 1 - x) / x^2 for |x| <= ln 2 / 2.
/// Relative error of the function: 2^-28.3 (float), 2^-57.9 (double).
template <class P>
LOCKSTEP_INLINE P exp_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558bp-5F, 0x1.123988p-7F,
                      0x1.6a4d48p-10F);
  } else {
    return polynomial(x, 0x1.000000000000ap-1, 0x1.55555555554ffp-3, 0x1.55555555506a1p-5,
                      0x1.11111111266f8p-7, 0x1.6c16c1847fa6cp-10, 0x1.a01a01316f5a2p-13,
                      0x1.a0199943560c1p-16, 0x1.71df156fb8bd7p-19, 0x1.28ae18fd4bae8p-22,
                      0x1.ad98abe719e4dp-26);
  }
}

/// The same, for an error relative to e^x - 1.
/// Relative error of the function: 2^-31.1 (float), 2^-61.6 (double).
template <class P>
LOCKSTEP_INLINE P exp_fine_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1p-1F, 0x1.555554p-3F, 0x1.5554f8p-5F, 0x1.1112d6p-7F, 0x1.6d3a44p-10F,
                      0x1.9e779p-13F);
  } else {
    return polynomial(x, 0x1p-1, 0x1.5555555555559p-3, 0x1.5555555555552p-5, 0x1.111111110f686p-7,
                      0x1.6c16c16c18d2cp-10, 0x1.a01a01afe94bap-13, 0x1.a01a01961fb9p-16,
                      0x1.71ddf8576163p-19, 0x1.27e50423dfb49p-22, 0x1.af5eac200ae73p-26,
                      0x1.1f2ee177ab9dfp-29);
  }
}

/// The same, for |x| <= ln 2 / 32.
/// Relative error of the function: 2^-37.4 (float), 2^-66.1 (double).
template <class P>
LOCKSTEP_INLINE P exp_step_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1p-1F, 0x1.555724p-3F, 0x1.555698p-5F);
  } else {
    return polynomial(x, 0x1.0000000000004p-1, 0x1.555555555555ap-3, 0x1.5555555483122p-5,
                      0x1.11111110719a2p-7, 0x1.6c18402dc4605p-10, 0x1.a01baeb2eb639p-13);
  }
}

/// (2^x - 1) / x for |x| <= 1/2.
/// Relative error of the function: 2^-28.3 (float), 2^-57.8 (double).
template <class P>
LOCKSTEP_INLINE P exp2_slope(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.62e43p-1F, 0x1.ebfbdcp-3F, 0x1.c6af7ap-5F, 0x1.3b2dd4p-7F,
                      0x1.5f094ap-10F, 0x1.41788ap-13F);
  } else {
    return polynomial(x, 0x1.62e42fefa39efp-1, 0x1.ebfbdff82c59cp-3, 0x1.c6b08d704a0d3p-5,
                      0x1.3b2ab6fba11f3p-7, 0x1.5d87fe78b3f66p-10, 0x1.4309130c01a59p-13,
                      0x1.ffcbfbf7921d9p-17, 0x1.62bfcddd28f32p-20, 0x1.b526102a5febap-24,
                      0x1.e611a265de62fp-28, 0x1.e80b1b998bd57p-32);
  }
}

/// (cosh r - 1 - r^2 / 2) / r^4 at x = r^2, for |r| <= ln 2 / 2.
/// Relative error of the function: 2^-33.2 (float), 2^-57.3 (double).
template <class P>
LOCKSTEP_INLINE P cosh_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.5554e6p-5F, 0x1.6d4f1p-10F);
  } else {
    return polynomial(x, 0x1.555555555314dp-5, 0x1.6c16c17cfe202p-10, 0x1.a019aa7492c3p-16,
                      0x1.28a04151d1fd3p-22);
  }
}

/// (sinh r - r) / r^3, likewise.
/// Relative error of the function: 2^-34.3 (float), 2^-61.7 (double).
template <class P>
LOCKSTEP_INLINE P sinh_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.555556p-3F, 0x1.110fcp-7F, 0x1.a2de8p-13F);
  } else {
    return polynomial(x, 0x1.5555555555559p-3, 0x1.111111110f64bp-7, 0x1.a01a01b0096f2p-13,
                      0x1.71ddf7fd7b779p-19, 0x1.af5f4ebd5e33cp-26);
  }
}

/// 2 (atanh s - s) / s^3 at x = s^2, for |s| <= 3 - sqrt 8.
/// Relative error of the function: 2^-30.2 (float), 2^-59.5 (double).
template <class P>
LOCKSTEP_INLINE P atanh_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.55557ap-1F, 0x1.995ed4p-2F, 0x1.31e0e2p-2F);
  } else {
    return polynomial(x, 0x1.5555555555593p-1, 0x1.999999997fad3p-2, 0x1.249249421612ep-2,
                      0x1.c71c51ed41fcep-3, 0x1.7466446e83b6bp-3, 0x1.39a1302d0ab3cp-3,
                      0x1.2f0abdee23f29p-3);
  }
}

/// (2 atanh(u / 2) - u) / u^3 at x = u^2, for |u| <= 1/32.
/// Relative error of the function: 2^-40.4 (float).
template <class P>
LOCKSTEP_INLINE P log_step_tail_float(P x) {
  return polynomial(x, 0x1.555556p-4F, 0x1.999078p-7F);
}

/// (2 atanh(u / 2) - u) / u^3 at x = u^2, for |u| <= 1/64.
/// Relative error of the function: 2^-73.9 (double).
template <class P>
LOCKSTEP_INLINE P log_step_tail_double(P x) {
  return polynomial(x, 0x1.5555555555555p-4, 0x1.99999999a9cb7p-7, 0x1.249242206b05cp-9,
                    0x1.c8f79eff44feap-12);
}

/// (sin r - r) / r^3 at x = r^2, for |r| <= 0.79.
/// Relative error of the function: 2^-27.8 (float), 2^-57.8 (double).
template <class P>
LOCKSTEP_INLINE P sin_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, -0x1.555544p-3F, 0x1.1106d4p-7F, -0x1.992382p-13F);
  } else {
    return polynomial(x, -0x1.5555555555547p-3, 0x1.111111110f5c6p-7, -0x1.a01a019bbe1a7p-13,
                      0x1.71de3530f1093p-19, -0x1.ae5e2fa7370c4p-26, 0x1.5d8358400dc2fp-33);
  }
}

/// (cos r - 1 + r^2 / 2) / r^4, likewise.
/// Relative error of the function: 2^-32.9 (float), 2^-63.8 (double).
template <class P>
LOCKSTEP_INLINE P cos_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.55554ap-5F, -0x1.6c0c1ep-10F, 0x1.99e336p-16F);
  } else {
    return polynomial(x, 0x1.555555555554ap-5, -0x1.6c16c16c14df8p-10, 0x1.a01a019c5ae29p-16,
                      -0x1.27e4f7cbebe6bp-22, 0x1.1ee9c22e08a62p-29, -0x1.8f99314c0701ap-37);
  }
}

/// (atan t - t) / t^3 at x = t^2, for |t| <= tan(pi / 8).
/// Relative error of the function: 2^-30.5 (float), 2^-59.5 (double).
template <class P>
LOCKSTEP_INLINE P atan_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, -0x1.55554ap-2F, 0x1.9991e6p-3F, -0x1.23ba0cp-3F, 0x1.b22b2cp-4F,
                      -0x1.f3097p-5F);
  } else {
    return polynomial(x, -0x1.555555555553dp-2, 0x1.99999999958a3p-3, -0x1.24924922af605p-3,
                      0x1.c71c70e6f3913p-4, -0x1.745cf8f768162p-4, 0x1.3b111b03cf1dap-4,
                      -0x1.10ebcdd36667p-4, 0x1.df107f8df3bfp-5, -0x1.9cd807b0f1ef4p-5,
                      0x1.37e2ad1e52191p-5, -0x1.2585e5e42b313p-6);
  }
}

/// (asin t - t) / t^3 at x = t^2, for |t| <= 1/2.
/// Relative error of the function: 2^-31.7 (float), 2^-59.8 (double).
template <class P>
LOCKSTEP_INLINE P asin_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.55554cp-3F, 0x1.3338a2p-4F, 0x1.6ca9d6p-5F, 0x1.04b7bp-5F,
                      0x1.d7087ap-7F, 0x1.34064ep-5F);
  } else {
    return polynomial(x, 0x1.5555555555578p-3, 0x1.333333332df3ep-4, 0x1.6db6db722864fp-5,
                      0x1.f1c71a8d09d44p-6, 0x1.6e8bdfb7c4f38p-6, 0x1.1c49e1acd874bp-6,
                      0x1.ca20e47360e8p-7, 0x1.757ad60cc6342p-7, 0x1.61773337dd559p-7,
                      0x1.e291c649bd526p-9, 0x1.649f345ac4eabp-6, -0x1.5964e820571b7p-6,
                      0x1.0bb528acbcab8p-5);
  }
}

/// x^(-1/3) for x in [1, 2].
/// Relative error of the function: 2^-17.4 (float), 2^-17.4 (double).
template <class P>
LOCKSTEP_INLINE P inverse_cbrt(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.c7f128p+0F, -0x1.90df5cp+0F, 0x1.3e5dc2p+0F, -0x1.320d5ep-1F,
                      0x1.3f8e3p-3F, -0x1.16c16ep-6F);
  } else {
    return polynomial(x, 0x1.c7f1273f955ap+0, -0x1.90df5a542fabcp+0, 0x1.3e5dc1aab1a25p+0,
                      -0x1.320d60488cd9cp-1, 0x1.3f8e3661a6a55p-3, -0x1.16c1783ea714bp-6);
  }
}

/// erf r / r - 1 at x = r^2 - 1/2, for r <= 1.
/// Relative error of the function: 2^-29.2 (float), 2^-59.3 (double).
template <class P>
LOCKSTEP_INLINE P erf_near(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, -0x1.1ae14ep-5F, -0x1.1fd164p-2F, 0x1.454372p-4F, -0x1.2b8d94p-6F,
                      0x1.c81a9p-9F, -0x1.289bc4p-11F, 0x1.4f7776p-14F);
  } else {
    return polynomial(x, -0x1.1ae14dc34815ap-5, -0x1.1fd16292151fdp-2, 0x1.454368017b053p-4,
                      -0x1.2b902b7b2f482p-6, 0x1.c82aa249d98c4p-9, -0x1.263991b7a8735p-11,
                      0x1.486638c7f9f0ap-14, -0x1.429e94bb1c0e4p-17, 0x1.1ad5d96cbfcb7p-20,
                      -0x1.bf8b78e91cbcbp-24, 0x1.42b102caa43b7p-27, -0x1.adfddaf6f77f2p-31,
                      0x1.e082a39595213p-35);
  }
}

/// (erfc(1 + x) / erfc 1)^(1/16) - 1 for x in [0, 3].
/// Relative error of the function: 2^-28.0 (float).
template <class P>
LOCKSTEP_INLINE P erf_far_float(P x) {
  return polynomial(x, 0x1.de3282p-29F, -0x1.51c9c4p-3F, -0x1.4039aep-5F, 0x1.5d7e66p-8F,
                    0x1.d53a82p-10F, -0x1.74b432p-12F, 0x1.70b222p-17F);
}

/// (erfc(1 + x) / erfc 1)^(1/16) - 1 for x in [0, 5].
/// Relative error of the function: 2^-58.6 (double).
template <class P>
LOCKSTEP_INLINE P erf_far_double(P x) {
  return polynomial(
      x, -0x1.4fa3e9280cfe9p-59, -0x1.51c9b0006c23p-3, -0x1.403e99086c1f2p-5, 0x1.5e570e820f672p-8,
      0x1.ccd81bc3271bep-10, -0x1.4b75f0f34b965p-12, -0x1.ca15bd55ff0d7p-17, 0x1.0dabc91a43555p-17,
      -0x1.004740ae25c5dp-19, 0x1.4051914772a1fp-21, -0x1.08976846aef2cp-23, 0x1.02830d20072a9p-29,
      0x1.32e0707fffbafp-27, -0x1.0e1cdb6eb4d51p-28, 0x1.1dc23139a2f18p-30, -0x1.9fb355b8c28bp-33,
      0x1.98609c305aa51p-36, -0x1.e9f82ecbf479ap-40, 0x1.0f4d1b0a0d081p-44);
}

/// (H(x) - H(0) - H'(0) x) / x^2 for the H of erf.hpp.
/// Relative error of the function: 2^-30.4 (float), 2^-58.0 (double).
template <class P>
LOCKSTEP_INLINE P erfc_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.83d626p-5F, -0x1.802afp-5F, -0x1.43865p-7F, 0x1.211b0ep-7F,
                      0x1.ce44dep-10F, -0x1.31ee84p-9F, -0x1.5a1b64p-13F, 0x1.51940ep-11F,
                      -0x1.b5d08p-15F, -0x1.20ff24p-13F, 0x1.6f9316p-16F, 0x1.be1b8ep-17F);
  } else {
    return polynomial(x, 0x1.83d61c524144dp-5, -0x1.802b39089ac5fp-5, -0x1.43821ef9d3ed5p-7,
                      0x1.212cf33f19b96p-7, 0x1.cd18085feacep-10, -0x1.337867fc0461dp-9,
                      -0x1.32b3a99dc7098p-13, 0x1.6133a4a0c2e4bp-11, -0x1.8927a7c0884cbp-14,
                      -0x1.6d8a4d6366b76p-13, 0x1.2b7cb31ed23c9p-14, 0x1.0a4da55c901e4p-15,
                      -0x1.fa9cf7415a977p-16, 0x1.264b035ee1c4ap-23, 0x1.200fc269c0b73p-17,
                      -0x1.8beb48eaa7a62p-19, -0x1.602850998d509p-20, 0x1.51d5fff7c3be1p-20,
                      -0x1.03d925b92a822p-23, -0x1.1c954d9879882p-22, 0x1.f47f83166afbep-24,
                      0x1.21afab42db7ffp-26, -0x1.8324b9ff5c8c5p-26, 0x1.8b47f07dea402p-29,
                      0x1.91409d7622237p-31);
  }
}

}  // namespace lockstep::detail
