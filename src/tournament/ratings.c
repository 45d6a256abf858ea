#include "tournament/ratings.h"

#include <math.h>

#include "base/maths.h"
#include "base/region.h"

// A lead of 400 is odds of 10 to 1.
#define ELO_PER_LOG_ODDS 173.71779276130073

// A wide normal prior on each strength, in log odds. It keeps an unbeaten entry's rating finite.
#define PRIOR_VARIANCE 9.0

enum {
    MOST_ITERATIONS = 200
};

wt_estimate wt_estimate_share(double share, double trials) {
    double squared = WT_Z_95 * WT_Z_95;
    double middle = (share * trials + squared / 2) / (trials + squared);
    double margin = WT_Z_95 * sqrt(trials * share * (1 - share) + squared / 4) / (trials + squared);
    return (wt_estimate){share, WT_MAX(middle - margin, 0), WT_MIN(middle + margin, 1)};
}

typedef struct fit {
    const wt_tally *matrix;
    size_t count;
    double *strengths;
    double *vector;
    double *information; // A square matrix; then its Cholesky factor.
} fit;

// Leaves the gradient of the log posterior in `vector`. A match that repeats the course of another
// still counts as a result, but `only_distinct` lets it add no certainty.
static void differentiate(fit *self, bool only_distinct) {
    size_t count = self->count;
    for (size_t a = 0; a < count; a++) {
        double gradient = -self->strengths[a] / PRIOR_VARIANCE;
        double diagonal = 1 / PRIOR_VARIANCE;
        for (size_t b = 0; b < count; b++) {
            const wt_tally *tally = &self->matrix[a * count + b];
            double games = wt_tally_points(tally) + wt_tally_points(&self->matrix[b * count + a]);
            double chance =
                games > 0 ? 1 / (1 + wt_exp(self->strengths[b] - self->strengths[a])) : 0;
            double weight =
                (only_distinct ? WT_MIN(games, tally->distinct) : games) * chance * (1 - chance);
            gradient += wt_tally_points(tally) - games * chance;
            diagonal += weight;
            self->information[a * count + b] = -weight;
        }
        self->vector[a] = gradient;
        self->information[a * count + a] = diagonal;
    }
}

static void factorise(fit *self) {
    for (size_t row = 0; row < self->count; row++) {
        double *lower = self->information + row * self->count;
        for (size_t column = 0; column <= row; column++) {
            const double *upper = self->information + column * self->count;
            double rest = lower[column];
            for (size_t i = 0; i < column; i++) {
                rest -= lower[i] * upper[i];
            }
            lower[column] = column == row ? sqrt(rest) : rest / upper[column];
        }
    }
}

// Divides `vector` by the factorised matrix.
static void solve(fit *self) {
    size_t count = self->count;
    const double *factor = self->information;
    double *vector = self->vector;
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < row; i++) {
            vector[row] -= factor[row * count + i] * vector[i];
        }
        vector[row] /= factor[row * count + row];
    }
    for (size_t row = count; row-- > 0;) {
        vector[row] /= factor[row * count + row];
        for (size_t i = 0; i < row; i++) {
            vector[i] -= factor[row * count + i] * vector[row];
        }
    }
}

// One step of Newton's method, cut short where it could overshoot. Gives its length.
static double improve(fit *self) {
    differentiate(self, false);
    factorise(self);
    solve(self);
    double longest = 0;
    for (size_t i = 0; i < self->count; i++) {
        longest = WT_MAX(longest, fabs(self->vector[i]));
    }
    for (size_t i = 0; i < self->count; i++) {
        self->strengths[i] += self->vector[i] / WT_MAX(longest, 1);
    }
    return longest;
}

wits_status wt_rate(const wits_allocator *allocator, const wt_tally *matrix, uint32_t count,
                    wt_estimate *ratings) {
    wt_region region = wt_region_make(allocator);
    fit self = {matrix, count, WT_NEW(&region, double, count + 1),
                WT_NEW(&region, double, count + 1),
                WT_NEW(&region, double, (size_t)count *count + 1)};
    if (!self.strengths || !self.vector || !self.information) {
        wt_region_free(&region);
        return WITS_ERROR_MEMORY;
    }
    for (int i = 0; i < MOST_ITERATIONS && improve(&self) > 1e-10; i++) {
    }
    differentiate(&self, true);
    factorise(&self);
    for (uint32_t i = 0; i < count; i++) {
        memset(self.vector, 0, count * sizeof *self.vector);
        self.vector[i] = 1;
        solve(&self);
        // A rating is measured from the mean, so doubt about the mean is no part of its interval.
        double variance = WT_MAX(self.vector[i] - PRIOR_VARIANCE / count, 0);
        double margin = WT_Z_95 * ELO_PER_LOG_ODDS * sqrt(variance);
        double rating = WT_MEAN_RATING + ELO_PER_LOG_ODDS * self.strengths[i];
        ratings[i] = (wt_estimate){rating, rating - margin, rating + margin};
    }
    wt_region_free(&region);
    return WITS_OK;
}
