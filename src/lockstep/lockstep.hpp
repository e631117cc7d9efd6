// All of lockstep.
#pragma once

#include <lockstep/dense.hpp>
#include <lockstep/histogram.hpp>
#include <lockstep/math.hpp>
#include <lockstep/sparse.hpp>
