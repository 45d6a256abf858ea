// Elementary functions that give the same bits on every platform, which libm's do not.
// sqrt, floor, ceil, fabs and fmod are exact by IEEE 754, so libm's are safe to use.
#ifndef WT_MATHS_H
#define WT_MATHS_H

#define WT_PI 3.14159265358979323846

double wt_sin(double radians);
double wt_cos(double radians);
double wt_tan(double radians);
double wt_asin(double x);
double wt_acos(double x);
double wt_atan(double x);
double wt_atan2(double y, double x);
double wt_exp(double x);
double wt_log(double x);
double wt_pow(double base, double exponent);

#endif
