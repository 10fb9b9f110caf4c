/* debug_records.h: the fields of LLVM 3.7's debug records, for the reader and the disassembler. */
#ifndef HLSL_DXIL_READ_DEBUG_RECORDS_H
#define HLSL_DXIL_READ_DEBUG_RECORDS_H

#include "targets/dxil/bitcode.h"

enum field_format {
    FIELD_METADATA = 'm', /* its number plus one, or zero */
    FIELD_STRING = 's',   /* likewise */
    FIELD_SCOPE = 'p',    /* its number */
    FIELD_INTEGER = 'i',
    FIELD_SIGNED = 'n', /* with the sign in the lowest bit */
    FIELD_BOOL = 'b',
    FIELD_TAG = 't',
    FIELD_ENCODING = 'e',
    FIELD_LANGUAGE = 'l',
    FIELD_FLAGS = 'f',
};

struct debug_field {
    const char *label;
    int label_length;
    uint32_t index;
    enum field_format format;
    bool is_always_shown;
};

/* NULL for any other code. */
const char *debug_record_name(uint32_t code);

/* Start with `*cursor` at zero. Gives the fields in the order of the text form. */
bool debug_record_field(uint32_t code, uint32_t *cursor, struct debug_field *field);

#endif
