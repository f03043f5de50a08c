#include "core/stats/distributions.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/erf.hpp>

#include <numbers>

namespace ncv::inline stats {
namespace {

// Promotion to long double costs several times the time and buys nothing at the digits reported.
using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, Policy>;
using Fisher = boost::math::fisher_f_distribution<double, Policy>;

} // namespace

double normalCritical(double level) {
    return std::numbers::sqrt2 * boost::math::erf_inv(level, Policy());
}

double levelOfZ(double z) {
    return std::erf(z / std::numbers::sqrt2);
}

double studentCritical(double level, double degrees) {
    return quantile(complement(Student(degrees), (1 - level) / 2));
}

double studentUpperTail(double t, double degrees) {
    return cdf(complement(Student(degrees), t));
}

double fisherUpperTail(double f, double numeratorDegrees, double denominatorDegrees) {
    return cdf(complement(Fisher(numeratorDegrees, denominatorDegrees), f));
}

double chiSquaredUpperTail(double x, double degrees) {
    return boost::math::cdf(boost::math::complement(boost::math::chi_squared(degrees), x));
}

} // namespace ncv::inline stats
