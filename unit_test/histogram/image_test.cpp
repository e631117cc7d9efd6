#include "histogram/counting.hpp"

namespace test {
namespace {

using lockstep::EvenBins;

struct ImageLayout {
  int rows;
  int columns;
  int row_stride;
  int column_stride;
  int channel_stride;

  int at(int row, int column, int channel) const {
    return row * row_stride + column * column_stride + channel * channel_stride;
  }
};

struct ChannelRange {
  int channel;
  int bins;
  double lower;
  double upper;
};

// With a mask, every third pixel is left out.
template <class Backend, class S>
void expect_channels_match(const std::vector<S>& image, ImageLayout layout,
                           const std::vector<ChannelRange>& ranges, bool masked) {
  std::vector<std::uint8_t> keep(static_cast<std::size_t>(layout.rows) * layout.columns, 1);
  for (std::size_t i = 0; masked && i < keep.size(); i += 3) keep[i] = 0;
  const Buffer<S, Backend> samples(image);
  const Buffer<std::uint8_t, Backend> mask(keep);
  const Buffer<std::int64_t, Backend> tallies(3 * ranges.size(), 99);
  std::vector<Buffer<unsigned, Backend>> counts;
  std::vector<decltype(counts[0].view())> count_views;
  std::vector<lockstep::Channel> channels;
  for (const ChannelRange& range : ranges) {
    count_views.push_back(counts.emplace_back(range.bins, 99).view());
    channels.emplace_back(range.channel, EvenBins(range.bins, range.lower, range.upper));
  }
  const auto view = samples.template strided<const S***>(
      0, layout.rows, layout.row_stride, layout.columns, layout.column_stride,
      layout.column_stride == 3 ? 3 : 4, layout.channel_stride);
  const auto options = lockstep::HistogramOptions{}.tallies(
      tallies.template strided<std::int64_t**>(0, ranges.size(), 3, 3, 1));
  if (masked) {
    lockstep::histogram(Backend::exec(), view, channels, count_views,
                        options.mask(mask.template strided<std::uint8_t**>(
                            0, layout.rows, layout.columns, layout.columns, 1)));
  } else {
    lockstep::histogram(Backend::exec(), view, channels, count_views, options);
  }

  const Counts all_tallies = tallies.download();
  for (int c = 0; c < static_cast<int>(ranges.size()); ++c) {
    std::vector<S> kept;
    for (int i = 0; i < layout.rows * layout.columns; ++i) {
      if (keep[i] != 0)
        kept.push_back(image[layout.at(i / layout.columns, i % layout.columns, ranges[c].channel)]);
    }
    const std::vector<unsigned> bins = counts[c].download();
    Counts actual(bins.begin(), bins.end());
    for (int tally = 0; tally < 3; ++tally) actual.push_back(all_tallies[3 * c + tally]);
    EXPECT_EQ(actual, expected_counts(kept, ranges[c].bins, ranges[c].lower, ranges[c].upper))
        << "channel " << c;
  }
}

template <class S>
std::vector<S> random_image(int size, double top) {
  Random random(7);
  std::vector<S> image(size);
  for (S& x : image) x = static_cast<S>(random.uniform(0, top));
  return image;
}

LOCKSTEP_SUITE(ImageHistogram);

TYPED_TEST(ImageHistogram, CountsThreeOfFourChannelsOfAFullFrame) {
  expect_channels_match<TypeParam>(random_image<float>(1080 * 7680, 1), {1080, 1920, 7680, 4, 1},
                                   {{0, 256, 0, 1}, {1, 128, 0.25, 0.75}, {2, 64, 0.375, 0.625}},
                                   false);
}

TYPED_TEST(ImageHistogram, TakesAnyLayoutChannelsAndMask) {
  const ImageLayout padded{61, 203, 820, 4, 1};
  const ImageLayout planar{61, 203, 205, 1, 61 * 205};
  const ImageLayout by_columns{61, 203, 1, 64, 64 * 203};
  const std::vector<ChannelRange> ranges = {
      {3, 77, 0.1, 99.7}, {0, 5, 10, 120}, {3, 1000, -3, 60.1}, {1, 70000, 0, 127}};
  for_each_sample([&](auto sample) {
    const auto image = random_image<typename decltype(sample)::type>(4 * 64 * 205, 127);
    expect_channels_match<TypeParam>(image, padded, {ranges[0], ranges[1], ranges[2]}, false);
    expect_channels_match<TypeParam>(image, padded, ranges, true);
    expect_channels_match<TypeParam>(image, {61, 203, 816, 4, 1}, {ranges[1], ranges[0]}, false);
    expect_channels_match<TypeParam>(image, {61, 203, 624, 3, 1}, {{2, 9, 0, 99}, ranges[3]},
                                     false);
    expect_channels_match<TypeParam>(image, planar, {ranges[0]}, false);
    expect_channels_match<TypeParam>(image, by_columns, {ranges[1], ranges[2]}, true);
  });
}

TYPED_TEST(ImageHistogram, CountsNoPixelOutsideARegion) {
  std::vector<std::uint8_t> image(std::size_t{37} * 29);
  for (std::size_t i = 0; i < image.size(); ++i) image[i] = static_cast<std::uint8_t>(i % 29);
  const Buffer<std::uint8_t, TypeParam> buffer(image);
  for (int offset = 0; offset <= 8; ++offset) {
    Counts expected(29 + 3);
    std::fill_n(expected.begin() + offset, 16, 37);
    EXPECT_EQ(count_view<TypeParam>(buffer.template strided<std::uint8_t**>(offset, 37, 29, 16, 1),
                                    EvenBins(29, 0, 29)),
              expected);
  }
}

TYPED_TEST(ImageHistogram, ThrowsOnBadChannelsAndWritesNothing) {
  const Buffer<float, TypeParam> samples(12, 0);
  const auto image = samples.template strided<float***>(0, 2, 6, 2, 3, 3, 1);
  const Buffer<int, TypeParam> first(2, 9);
  const Buffer<int, TypeParam> second(2, 9);
  const EvenBins bins(2, 0, 1);
  const auto exec = TypeParam::exec();
  EXPECT_TRUE(throws("channel 3 is chosen, but the image has 3", [&] {
    lockstep::histogram(exec, image, {{0, bins}, {3, bins}}, {first.view(), second.view()});
  }));
  EXPECT_TRUE(throws("2 channels and 1 counts", [&] {
    lockstep::histogram(exec, image, {{0, bins}, {1, bins}}, {first.view()});
  }));
  EXPECT_TRUE(throws("two channels overlap", [&] {
    lockstep::histogram(exec, image, {{0, bins}, {1, bins}}, {first.view(), first.view()});
  }));
  EXPECT_EQ(first.download(), (std::vector{9, 9}));
}

}  // namespace
}  // namespace test
