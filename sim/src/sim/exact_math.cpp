#include "sim/exact_math.hpp"

#include <numbers>

namespace surefoot {

Vec2 direction_of(double degrees) {
  // Long division by 360, in which every subtraction is exact.
  double rest = std::abs(degrees);
  double chunk = 360;
  while (chunk * 2 <= rest) chunk *= 2;
  while (chunk >= 360) {
    if (rest >= chunk) rest -= chunk;
    chunk /= 2;
  }
  int quarters = 0;
  for (; rest > 45; ++quarters) rest -= 90;

  const double x = rest * (std::numbers::pi / 180);
  double cosine = 1;
  double sine = 1;
  for (int n = 20; n > 0; n -= 2) {
    cosine = 1 - cosine * x * x / (n * (n - 1));
    sine = 1 - sine * x * x / (n * (n + 1));
  }
  Vec2 direction{cosine, sine * x};
  for (; quarters > 0; --quarters) direction = {0 - direction.y, direction.x};
  return {direction.x, degrees < 0 ? 0 - direction.y : direction.y};
}

double exp_of_minus(double x) {
  int halvings = 0;
  for (; x > 0.5; ++halvings) x /= 2;
  double result = 1;
  for (int n = 18; n > 0; --n) result = 1 - result * x / n;
  for (; halvings > 0; --halvings) result *= result;
  return result;
}

}  // namespace surefoot
