/* machine.h: the interpreter's state. All threads of a group move in step under a mask, so barriers
 * need no work, and lanes reconverge wherever they can. */
#ifndef HLSL_IR_INTERPRET_MACHINE_H
#define HLSL_IR_INTERPRET_MACHINE_H

#include "compiler/ir/evaluate.h"
#include "compiler/ir/interpret/interpret.h"

enum {
    MAX_THREADS = 1024
};

struct threads {
    uint64_t words[MAX_THREADS / 64];
};

/* A value is a row of cells: the bits of each scalar in it, or the name of each resource. */
typedef uint64_t cell;

enum layout {
    LAYOUT_CELLS,
    LAYOUT_NAMED, /* resources: the address is only a name */
    LAYOUT_BUFFER,
    LAYOUT_CONSTANT,
};

/* Reads outside the memory give zero, and writes there are dropped. */
struct address {
    struct host_memory memory;
    uint64_t offset;
    enum layout layout;
    name_id name;
    uint32_t component_stride; /* in a row of a column-major matrix; otherwise zero */
    bool is_row_major;
};

struct machine {
    const struct ir_module *module;
    const struct dispatch *dispatch;
    struct arena *arena; /* lasts as long as one group runs */
    uint32_t group[3], group_size[3], thread_count;
    struct storage *storages; /* by instruction */
    uint64_t *cell_counts;    /* by type */
    struct map arrivals;      /* by label: the threads that wait there */
    uint64_t steps_left;
    struct interpretation outcome;
    jmp_buf on_stop;
};

static inline bool has_thread(const struct threads *threads, uint32_t thread)
{
    return thread < MAX_THREADS && (threads->words[thread / 64] >> thread % 64 & 1);
}

static inline uint32_t cell_count(const struct machine *m, const struct ir_type *type)
{
    return (uint32_t)m->cell_counts[type->id];
}

/* Where a part starts in the whole. */
uint32_t first_cell(const struct machine *m, const struct ir_type *type, uint32_t part);

cell *cells_of(struct machine *m, const struct ir_inst *value, uint32_t thread);

static inline cell *operand_cells(struct machine *m, const struct ir_inst *inst, uint32_t operand,
                                  uint32_t thread)
{
    return cells_of(m, inst->operands[operand], thread);
}

_Noreturn void machine_unsupported(struct machine *m, const char *what);

/* Each of these is false for an operation that is not its own. */
bool interpret_arithmetic(struct machine *m, const struct ir_inst *inst, uint32_t thread);
bool interpret_memory(struct machine *m, const struct ir_inst *inst, uint32_t thread);
bool interpret_wave(struct machine *m, const struct ir_inst *inst, uint32_t thread,
                    const struct threads *active);

cell combine(enum ir_combiner combiner, enum ir_scalar scalar, cell left, cell right);

#endif
