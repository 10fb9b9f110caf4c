/* bounds.h: the limits that DXIL sets, for the back end's diagnostics and for the validator. */
#ifndef HLSL_DXIL_BOUNDS_H
#define HLSL_DXIL_BOUNDS_H

enum {
    OFFLINE_MODEL = 15, /* lib_6_x, which is only for linking */
    MAX_GROUP_THREADS = 1024,
    MAX_GROUP_DEPTH = 64,
    MAX_SHARED_SIZE = 32 * 1024,

    MAX_CONTROL_POINTS = 32,
    MAX_TESS_FACTOR = 64,

    MAX_GEOMETRY_VERTICES = 1024,
    MAX_GEOMETRY_INSTANCES = 32,
    MAX_GEOMETRY_SCALARS = 1024,

    MAX_MESH_THREADS = 128,
    MAX_MESH_ELEMENTS = 256,
    MESH_GRANULE = 32, /* outputs are allocated for so many vertices or primitives at a time */
    MAX_MESH_SHARED_SIZE = 28 * 1024,
    MAX_MESH_PAYLOAD_SIZE = 16 * 1024,
    MAX_MESH_OUTPUT_SIZE = 32 * 1024,
    MAX_MESH_TOTAL_SIZE = 47 * 1024, /* with the payload */

    MAX_CONSTANT_BUFFER_SIZE = 64 * 1024,
    MAX_STRUCTURE_SIZE = 2048,

    MAX_TARGETS = 8,
    MAX_CLIP_ROWS = 2,
    MAX_SEMANTIC_LENGTH = 64,
    MAX_ELEMENTS = 255, /* of a signature */
};

#endif
