/* build.h: the inside of hlsl-build. A build file becomes recipes and jobs; the cache, the workers
 * or some shards give each job its object; and the outputs are made from those. */
#ifndef HLSL_DRIVER_BUILD_BUILD_H
#define HLSL_DRIVER_BUILD_BUILD_H

#include "compiler/support/map.h"
#include "driver/build/settings.h"
#include "driver/commands/outputs.h"
#include "driver/digest.h"

enum {
    MAX_JOBS = 1000000,
    MAX_VARIED_DEFINES = 64,
};

struct hlsl_job;

enum output_kind {
    OUTPUT_FILES = 1,
    OUTPUT_HEADERS = 2,
    OUTPUT_PACK = 4,
};

/* All of a job's command but its own defines. */
struct recipe {
    struct digest key; /* of the arguments */
    text_list arguments;
    const char *source, *entry_point;
    const char *variant; /* the build variant that the multilib selects, or "" */
    const char *extension;
    const char *debug_folder; /* of -Fd, within the output folder; or NULL */
    struct digest libraries;  /* the content of the configuration and of the layers */
    struct digest search_path;
    bool holds_source; /* debug information has the texts and the defines */
};

/* What the user knows by one name. */
struct shader {
    struct digest key;
    const char *name;
    VEC(uint32_t) jobs;
    uint64_t nanoseconds;
};

/* The jobs of a recipe whose defines differ at most in their values. */
struct family {
    struct digest key;
    const struct recipe *recipe;
    VEC(uint64_t) masks; /* each set of defines that some job consulted */
};

struct object {
    struct digest key;
    struct buffer content;
};

/* What some job asked of the disk: see driver/pool/inputs.h. */
struct input_set {
    struct digest key;
    const char *texts;
    size_t size;
    const char *change; /* how the disk differs now, or NULL */
    bool is_listed;     /* among the build's inputs */
};

enum outcome_state {
    OUTCOME_UNKNOWN,
    OUTCOME_STORED, /* the cache names an object, which has not been read */
    OUTCOME_RUNNING,
    OUTCOME_BUILT,
    OUTCOME_FAILED,
};

/* What comes of compiling some tokens by some recipe. */
struct outcome {
    struct digest key;
    enum outcome_state state;
    bool is_traced; /* by a trace in the cache that still holds */
    struct digest object_key;
    const struct object *object;
    const char *messages;
    VEC(struct complaint *) complaints; /* the messages, one by one */
};

/* What comes of preprocessing, for every job of a family that agrees in the defines consulted. */
struct trace {
    struct digest key;
    struct input_set *inputs;
    struct outcome *outcome; /* NULL if it no longer holds */
    const char *staleness;   /* why */
};

struct job {
    struct shader *shader;
    struct family *family;
    text_list defines;  /* NAME or NAME=VALUE */
    const char *key;    /* the same, sorted and joined by spaces */
    const char *reason; /* why the cache did not have it */
    struct trace *trace;
    const struct object *object;
};

struct tally {
    uint32_t cached, unconsulted, same_tokens, compiled, failed;
};

struct build {
    struct driver *driver;
    struct arena *arena, *scratch; /* the second is reset between any two steps */
    const struct settings *settings;
    const struct config *config;
    const char *worker_path;
    struct digest compiler;
    text_list options; /* those that all shaders have */
    unsigned outputs;  /* of enum output_kind */

    double counted_jobs; /* with those that are excluded or repeated, which cost time too */
    VEC(struct job) jobs;
    uint32_t first_job, end_job; /* this run's share */
    VEC(struct shader *) shaders;
    text_list layers;  /* their folders */
    text_list inputs;  /* the files that the outputs depend on */
    text_list sources; /* of those, the jobs' own, as in an input set */
    struct tally tally;

    const char *cache_folder;
    text_list cache_logs; /* of this run's recipes */
    bool cache_grew, cache_failed;

    /* Tables of items that begin with their digest. */
    struct set recipes, shaders_by_name, families, job_names, layer_digests;
    struct set objects, input_sets, outcomes, traces, probes;
    struct set logged, listed, published, swept;
};

/* recipes.c: NULL after an error, and if `variant`, which may be NULL, does not apply here. */
const struct recipe *make_recipe(struct build *build, const struct place *place,
                                 const struct variant *variant, const text_list *arguments);

/* jobs.c: the first refuses to go past MAX_JOBS. */
bool count_jobs(struct build *build, const struct place *place, double more);

/* ShaderMake's files may name a job twice, and it is then built once. */
bool add_job(struct build *build, const struct place *place, const char *name,
             const struct recipe *recipe, text_list defines);

/* The path less its extension, and the entry point unless that is main. */
const char *shader_name(struct arena *arena, const char *source, const char *entry_point,
                        bool is_flat);
const char *source_argument(struct arena *arena, const char *folder, const char *source);

size_t define_name_length(const char *define);
text_list job_arguments(struct arena *arena, const struct job *job);
const char *job_label(struct arena *arena, const struct job *job);

/* The shader's name and, if the job has defines, some digits that stand for them. */
const char *job_stem(struct arena *arena, const struct job *job, int digits);
const struct object *keep_object(struct build *build, const void *bytes, size_t size);

/* The two kinds of build file. */
bool read_yaml_build(struct build *build, const struct text_file *file);
bool read_shadermake_build(struct build *build, const struct text_file *file);

/* run.c: gives each job of the share its object. False if any has none. */
bool run_jobs(struct build *build);

/* report.c */
void say(struct build *build, const char *format, ...) PRINTF_LIKE(2, 3);
const char *shell_word(struct arena *arena, const char *word);
const char *job_command(struct arena *arena, const char *program, const struct job *job);
void report_messages(struct build *build);
void report_summary(struct build *build, uint64_t nanoseconds);

/* inputs.c: these add to the build's inputs and sources. */
void list_input(struct build *build, const char *input);
void list_inputs(struct build *build);

/* publish.c */
const char *output_path(struct build *build, const char *name);
void add_output(struct build *build, struct outputs *outputs, const char *name,
                struct buffer content);

/* Replaces those that differ, in their order, or else leaves all as they were. */
bool publish(struct build *build, struct outputs *outputs);

/* Only a file named by a digest is ever removed. */
bool is_own_file(const char *name);
void remove_unpublished(struct build *build, const char *folder);

/* debug_files.c. Until the outputs are made, the object of a recipe with a debug folder is a bundle
 * that also holds its debug file. So the cache and the shards need not know of those. */
const struct object *keep_bundle(struct build *build, struct hlsl_job *result);
void unbundle_debug_files(struct build *build, struct outputs *outputs);

/* products.c */
bool write_products(struct build *build);
const char *c_identifier(struct arena *arena, const char *text);
void put_c_array(struct buffer *out, const char *type, const char *name,
                 const struct buffer *content);

/* shard.c. The boundary is where that shard ends and the next begins. */
uint32_t share_boundary(const struct build *build, uint32_t shard, uint32_t shard_count);
bool write_shard(struct build *build);
bool merge_shards(struct build *build);

bool add_shadermake_outputs(struct build *build, struct outputs *outputs);
bool make_pack(struct build *build, struct buffer *pack);
bool write_ninja_file(struct build *build);

#endif
