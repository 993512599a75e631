/* The table of a calibration's levels. */
#ifndef KUMITE_PRINT_CALIBRATION_H
#define KUMITE_PRINT_CALIBRATION_H

#include <jansson.h>

void print_calibration(const json_t *summary);

#endif
