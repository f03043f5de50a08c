#pragma once

// The only door to Boost.Math, which is slow to compile. Callers keep to the stated domains.
namespace ncv::inline stats {

/// z such that a standard normal value lies within ±z with probability `level`, 0 < level < 1.
double normalCritical(double level);
/// The inverse of normalCritical, z > 0.
double levelOfZ(double z);
/// As normalCritical, for Student's t with degrees > 0.
double studentCritical(double level, double degrees);
/// P(T > t), taken from the small tail so that a tiny p keeps its digits.
double studentUpperTail(double t, double degrees);
/// P(F > f), f >= 0.
double fisherUpperTail(double f, double numeratorDegrees, double denominatorDegrees);

/// P(X > x) for a chi-squared X, x >= 0.
double chiSquaredUpperTail(double x, double degrees);

} // namespace ncv::inline stats
