/* inputs.h: what a job asked of the disk, as hlsl_unit gives it. Each input is a text: its kind,
 * the digest of what was found, and its path. */
#ifndef HLSL_DRIVER_POOL_INPUTS_H
#define HLSL_DRIVER_POOL_INPUTS_H

#include "driver/digest.h"

enum input_kind {
    INPUT_FILE = 'F',
    INPUT_MISSING = 'M', /* its digest is zeros */
    INPUT_FOLDER = 'D',  /* its names were listed; a missing folder has none */
};

enum {
    INPUT_PATH_OFFSET = 1 + DIGEST_TEXT_LENGTH
};

#endif
