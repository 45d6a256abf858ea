#include "jgomas/java_number.h"

#include <math.h>

#include "base/number.h"

enum {
    FLOAT_DIGITS = 9
};

void wt_add_java_double(wt_buffer *text, double number) {
    double size = fabs(number);
    if (size == 0 || (size >= 1e-3 && size < 1e7)) {
        char plain[WT_NUMBER_TEXT];
        wt_format_number(number, plain);
        wt_buffer_printf(text, "%s%s", plain, strchr(plain, '.') ? "" : ".0");
        return;
    }
    wt_decimal decimal = wt_shortest_decimal(size);
    wt_buffer_printf(text, "%s%c.%sE%d", number < 0 ? "-" : "", decimal.digits[0],
                     decimal.count > 1 ? decimal.digits + 1 : "0", decimal.exponent - 1);
}

void wt_add_java_float(wt_buffer *text, float number) {
    double shortest = 0;
    for (int places = 0; places < FLOAT_DIGITS && (float)shortest != number; places++) {
        double scale = wt_power_of_ten(places);
        shortest = round(number * scale) / scale;
    }
    wt_add_java_double(text, shortest);
}
