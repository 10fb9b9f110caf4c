/* plugin.h: runs a back end that sees the IR only through the accessors of target.h. */
#ifndef HLSL_PLUGIN_PLUGIN_H
#define HLSL_PLUGIN_PLUGIN_H

#include "compiler/ir/ir.h"
#include "targets/target.h"

void plugin_emit(const struct hlsl_target *plugin, struct ir_module *module, struct buffer *object);

#endif
