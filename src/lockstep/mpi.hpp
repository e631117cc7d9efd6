// Colorings and histograms across the ranks of a communicator. See docs/mpi.md.
#pragma once

#include <lockstep/mpi/coloring.hpp>
#include <lockstep/mpi/histogram.hpp>
