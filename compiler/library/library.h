/* library.h: intrinsics, object types and runtime libraries, from the layers that the request
 * names. Opening only indexes them; a definition is read on first use. */
#ifndef HLSL_LIBRARY_LIBRARY_H
#define HLSL_LIBRARY_LIBRARY_H

#include "compiler/sema/sema.h"
#include "compiler/support/suggest.h"

struct library *library_open(struct sema *sema, const struct file_provider *files);

/* Reads every definition of the layers, for types that it accepts: see `check_layers`. */
void library_check(struct sema *sema);

/* The `variety` of an opaque type. */
enum opaque_variety {
    OPAQUE_EFFECT, /* `BlendState`, `texture`: a variable of it is ignored, with a warning */
    OPAQUE_ABSENT, /* an optional argument that was left out */
    OPAQUE_RESOURCE_HEAP,
    OPAQUE_SAMPLER_HEAP,
    OPAQUE_RESOURCE_ENTRY,
    OPAQUE_SAMPLER_ENTRY,
    OPAQUE_LEVELS,   /* `texture.mips`, `texture.sample` */
    OPAQUE_LEVEL,    /* `texture.mips[1]` */
    OPAQUE_TEMPLATE, /* as another's argument: `decl`, or else the built-in `object_name` */
};

enum library_name {
    LIBRARY_UNKNOWN,
    LIBRARY_INTRINSIC,   /* for library_call() */
    LIBRARY_OBJECT_TYPE, /* for library_object_type() */
    LIBRARY_OBJECT,      /* for library_object(): ResourceDescriptorHeap */
    LIBRARY_DECLARED,    /* its ordinary declarations have now been parsed: look it up again */
};

/* For a name that no scope has. `qualifier` is a namespace, or NO_NAME. */
enum library_name library_lookup(struct sema *sema, name_id qualifier, name_id name);

/* `Texture2D<float4>`, with or without arguments. Reports bad ones, and gives the poison type. */
const struct type *library_object_type(struct sema *sema, source_loc loc, name_id name,
                                       const struct template_argument *arguments, uint32_t count);
struct expr *library_object(struct sema *sema, source_loc loc, name_id name);

/* NULL, with nothing reported, if no intrinsic of that name takes those arguments. */
struct expr *library_call(struct sema *sema, const struct call *call);

/* Says why library_call() gave NULL for the name of an intrinsic. */
void library_explain_call(struct sema *sema, const struct call *call);

/* Offers the names of intrinsics, or of object types, for a name that nothing declares. */
void library_offer_names(struct sema *sema, struct suggestion *suggestion, bool want_type);

/* The members of resources, streams and opaque objects. These report, and may give poison. A
 * constant buffer's fields are sema's, through IR_CONTENTS. */
struct expr *library_method(struct sema *sema, struct expr *object, const struct call *call);
struct expr *library_index(struct sema *sema, source_loc loc, struct expr *object,
                           struct expr *index);
struct expr *library_member(struct sema *sema, source_loc loc, struct expr *object, name_id name);

/* An opaque object as `type`, such as a heap's entry as a texture; or NULL. Reports nothing. */
struct expr *library_convert(struct sema *sema, struct expr *object, const struct type *type);

/* Gives a TYPE_FOREIGN the capabilities and extensions that an alias of it states. */
void library_add_requirements(struct sema *sema, const struct type *type,
                              const struct attribute *attributes);

#endif
