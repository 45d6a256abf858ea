// The inverse trigonometric functions, all as the angle of a point.
#include "base/maths.h"

#include <math.h>

#include "base/compiler.h"
#include "base/wide.h"

enum {
    SLOPE_STEPS = 32,
    FIRST_STEP = 4 // Flatter slopes go straight to the series.
};

// atan(step / SLOPE_STEPS), from FIRST_STEP on.
static const wt_wide step_angles[] = {
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59}, {0x1.3d6eee8c6626cp-3, 0x1.61a3b0ce9281bp-57},
    {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},  {0x1.b90d7529260a2p-3, 0x1.17b10d2e0e5abp-61},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},  {0x1.18bf5a30bf178p-2, 0x1.30ca4748b1bf9p-57},
    {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57}, {0x1.530ad9951cd4ap-2, -0x1.2566480884082p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56}, {0x1.8b24d394a1b25p-2, 0x1.b6d0ba3748fa8p-56},
    {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56}, {0x1.c0db4c94ec9f0p-2, -0x1.cc1ce70934c34p-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},  {0x1.f40dd0b541418p-2, -0x1.a3992dc382a23p-57},
    {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56}, {0x1.1255d9bfbd2a9p-1, -0x1.2bdaee1c0ee35p-58},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58}, {0x1.2958e59308e31p-1, -0x1.09e73b0c6c087p-56},
    {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},  {0x1.3f13fb89e96f4p-1, 0x1.ecf8b492644f0p-56},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},  {0x1.538f57b89061fp-1, -0x1.1bb74abda520cp-55},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},  {0x1.66d663923e087p-1, -0x1.6ea6febe8bbbap-56},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56}, {0x1.78f6bbd5d315ep-1, 0x1.406a089803740p-55},
    {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56}, {0x1.89ff5ff57f1f8p-1, -0x1.55b9a5e177a1bp-55},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

// atan(x) - x by its Taylor series, for x up to 7/64 either way.
WT_INLINE double series_tail(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double early = (x2 * (1.0 / 5) - 1.0 / 3) + x4 * (x2 * (1.0 / 9) - 1.0 / 7);
    double late = (x2 * (1.0 / 13) - 1.0 / 11) + x4 * (x2 * (1.0 / 17) - 1.0 / 15);
    return x * x2 * (early + x4 * x4 * late);
}

// atan(rise / run), where 0 <= rise <= run and run is far from the ends of the range.
WT_INLINE wt_wide first_octant_angle(double rise, double run) {
    double slope = rise / run;
    int step = (int)wt_nearest_whole(slope * SLOPE_STEPS);
    if (step < FIRST_STEP) {
        wt_wide back = wt_exact_product(slope, run);
        double lost = slope < 0x1p-60 ? 0 : ((rise - back.high) - back.low) / run;
        return (wt_wide){slope, series_tail(slope) + lost};
    }
    // Turn the point back by the step's angle. The halves keep the subtraction exact.
    double step_slope = step * (1.0 / SLOPE_STEPS);
    wt_wide halves = wt_halves(run);
    double turned_rise = (rise - step_slope * halves.high) - step_slope * halves.low;
    double rest = turned_rise / (run + step_slope * rise);
    wt_wide known = step_angles[step - FIRST_STEP];
    return (wt_wide){known.high, rest + (known.low + series_tail(rest))};
}

// Keeps the slope of a point that is infinite, zero, or near the ends of the range.
static WT_COLD void bring_into_range(double *rise, double *run) {
    if (isinf(*run) || *run == 0) {
        *rise = isinf(*rise) ? 1 : 0;
        *run = 1;
    } else {
        double scale = *run > 1 ? 0x1p-100 : 0x1p600;
        *rise *= scale;
        *run *= scale;
    }
}

// The angle of (x, height), where height >= 0, with `nudge` added before the one rounding.
WT_INLINE double upper_angle(double height, double x, double nudge) {
    static const struct {
        wt_wide axis;
        double direction;
    } octants[] = {{{0, 0}, 1},
                   {{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}, -1},
                   {{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53}, -1},
                   {{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}, 1}};
    double width = fabs(x);
    double rise = WT_MIN(width, height);
    double run = WT_MAX(width, height);
    if (WT_UNLIKELY(run < 0x1p-500 || run > 0x1p900)) {
        bring_into_range(&rise, &run);
    }
    wt_wide angle = first_octant_angle(rise, run);
    int octant = (height > width) + 2 * (signbit(x) != 0);
    wt_wide axis = octants[octant].axis;
    double direction = octants[octant].direction;
    wt_wide sum = wt_ordered_sum(axis.high, direction * angle.high);
    return sum.high + ((sum.low + (axis.low + nudge)) + direction * angle.low);
}

double wt_atan2(double y, double x) {
    if (isunordered(x, y)) {
        return NAN;
    }
    return copysign(upper_angle(fabs(y), x, 0), y);
}

double wt_atan(double x) {
    return wt_atan2(x, 1);
}

// sqrt(1 - side^2): the other side of a right triangle in the unit circle.
static wt_wide other_side(double side) {
    wt_wide square = wt_wide_multiply(wt_exact_sum(1, -side), wt_exact_sum(1, side));
    double root = sqrt(square.high);
    wt_wide back = wt_exact_product(root, root);
    double remainder = ((square.high - back.high) - back.low) + square.low;
    return (wt_wide){root, root > 0 ? remainder / (2 * root) : 0};
}

double wt_asin(double x) {
    if (!(fabs(x) <= 1)) {
        return NAN;
    }
    wt_wide width = other_side(x);
    return copysign(upper_angle(fabs(x), width.high, -fabs(x) * width.low), x);
}

double wt_acos(double x) {
    if (!(fabs(x) <= 1)) {
        return NAN;
    }
    wt_wide height = other_side(x);
    return upper_angle(height.high, x, x * height.low);
}
