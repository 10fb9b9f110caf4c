libcore_a_SOURCES += \
	targets/spirv/arithmetic.c \
	targets/spirv/bindings.c \
	targets/spirv/bits.c \
	targets/spirv/built_ins.c targets/spirv/built_ins.h \
	targets/spirv/debug.c \
	targets/spirv/declare.c \
	targets/spirv/disassemble.c targets/spirv/disassemble.h \
	targets/spirv/emitter.h \
	targets/spirv/entry.c \
	targets/spirv/flow.c \
	targets/spirv/globals.c \
	targets/spirv/grammar.c targets/spirv/grammar.h \
	targets/spirv/image_types.c \
	targets/spirv/images.c \
	targets/spirv/inline.c \
	targets/spirv/instruction.c \
	targets/spirv/interpolation.c \
	targets/spirv/json.c \
	targets/spirv/layout.c targets/spirv/layout.h \
	targets/spirv/locations.c \
	targets/spirv/memory.c \
	targets/spirv/meshes.c \
	targets/spirv/modes.c \
	targets/spirv/nodes.c \
	targets/spirv/options.c targets/spirv/options.h \
	targets/spirv/raw.c \
	targets/spirv/rays.c \
	targets/spirv/reflect.c \
	targets/spirv/resources.c \
	targets/spirv/spirv.c targets/spirv/spirv.h \
	targets/spirv/stage.c targets/spirv/stage.h \
	targets/spirv/values.c \
	targets/spirv/waves.c \
	targets/spirv/writer.c targets/spirv/writer.h

# The disassembler's tables come from the grammars that SPIRV-Headers installs.
spirv_grammars = $(SPIRV_GRAMMAR_DIR)/spirv.core.grammar.json \
	$(SPIRV_GRAMMAR_DIR)/extinst.glsl.std.450.grammar.json \
	$(SPIRV_GRAMMAR_DIR)/extinst.nonsemantic.debugprintf.grammar.json \
	$(SPIRV_GRAMMAR_DIR)/extinst.nonsemantic.shader.debuginfo.100.grammar.json

targets/spirv/grammar.inc: targets/spirv/grammar.awk
	$(AM_V_GEN)$(MKDIR_P) targets/spirv && \
	$(AWK) -f $(srcdir)/targets/spirv/grammar.awk $(spirv_grammars) >$@.new && mv $@.new $@

spirv_grammar_users = targets/spirv/grammar.$(OBJEXT) targets/spirv/disassemble.$(OBJEXT) \
	targets/spirv/inline.$(OBJEXT)
$(spirv_grammar_users): targets/spirv/grammar.inc

EXTRA_DIST += targets/spirv/grammar.awk
CLEANFILES += targets/spirv/grammar.inc
