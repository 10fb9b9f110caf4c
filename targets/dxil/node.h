/* node.h: a node of a work graph, as its metadata describes it. */
#ifndef HLSL_DXIL_NODE_H
#define HLSL_DXIL_NODE_H

#include "compiler/ir/ir.h"

enum node_launch {
    LAUNCH_NONE,
    LAUNCH_BROADCASTING,
    LAUNCH_COALESCING,
    LAUNCH_THREAD
};

enum port_flag {
    PORT_INPUT = 0x1,
    PORT_OUTPUT = 0x2,
    PORT_WRITABLE = 0x4,
    PORT_EMPTY = 0x8,
    PORT_ARRAY = 0x10,
    PORT_SCOPE_SHIFT = 5, /* an ir_node_scope plus one */
    PORT_TRACKS_SHARING = 0x100,
    PORT_COHERENT = 0x200,
};

#define NO_INDEX UINT32_MAX

struct node_id {
    const char *name; /* NULL if there is none */
    uint32_t index;
};

/* An input or an output. */
struct node_port {
    uint32_t flags;
    uint32_t size, alignment; /* of a record */
    uint32_t grid[3]; /* SV_DispatchGrid's offset, component type and length, if it has one */
    uint32_t max_records, shares_with, array_size;
    bool is_sparse;
    struct node_id id;
    const struct ir_global *global; /* what it is made from */
};

typedef VEC(struct node_port) port_list;

struct node {
    enum node_launch launch;
    struct node_id id, shares_input_of;
    uint32_t local_root_index, max_recursion;
    uint32_t grid[3], max_grid[3];
    bool is_program_entry;
    port_list inputs, outputs;
};

/* All that follows from the type of a node's object. */
uint32_t port_flags(const struct ir_type *type);

#endif
