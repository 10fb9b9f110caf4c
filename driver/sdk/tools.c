/* tools.c: an SDK's programs and libraries, which are those that the running one came with. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/sdk/packer.h"
#include "driver/text.h"

#define DXCOMPILER_FOLDER "lib/dxcompiler/"
#define NOTICES INSTALLED_CONFIG_FOLDER "/NOTICES"
#define PKG_CONFIG_PREFIX "prefix=${pcfiledir}/../.."

static const char programs[][12] = {"hlsl-as",  "hlsl-build", "hlsl-driver",
                                    "hlsl-opt", "hlsl-sdk",   "hlsl-val"};

/* Of the shipped configuration's folder. */
static const char shipped_files[][24] = {"LICENSE", "cmake/HLSLConfig.cmake"};

static const char pkg_config_text[] =
    PKG_CONFIG_PREFIX "\n"
                      "bindir=${prefix}/bin\n"
                      "compiler=${bindir}/hlsl-driver" PROGRAM_SUFFIX "\n"
                      "config=${prefix}/" INSTALLED_CONFIG_FOLDER "/" CONFIG_NAME "\n\n"
                      "Name: hlsl-sdk\n"
                      "Description: An HLSL compiler with its libraries\n"
                      "Version: " PACKAGE_VERSION "\n";

static const char cmake_version_text[] =
    "set(PACKAGE_VERSION " PACKAGE_VERSION ")\n"
    "if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)\n"
    "  set(PACKAGE_VERSION_COMPATIBLE TRUE)\n"
    "endif()\n"
    "if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)\n"
    "  set(PACKAGE_VERSION_EXACT TRUE)\n"
    "endif()\n";

/* An archive has no links, and a linker script does as well. */
static const char library_link_text[] = "INPUT(libhlsl.so.1)\n";

/* `path` is from an installation's prefix. A build tree has the file beside the programs, or in the
 * same place if it is a header. The SDK goes without a `part` that cannot be read. */
static bool add_optional(struct packer *packer, const char *part, const char *path)
{
    struct arena *arena = packer->arena;
    const char *folder = packer->driver->program_folder;
    const char *built = text_starts_with(path, "include/") ? path : path_name(path);
    const char *installed = path_join(arena, path_folder(arena, folder), path);
    struct file_content content;
    if (os_read_file(arena, path_join(arena, folder, built), &content) != FILE_OK &&
        os_read_file(arena, installed, &content) != FILE_OK) {
        report(packer->driver, SEVERITY_WARNING, NULL, "the SDK will lack %s: cannot read '%s': %s",
               part, installed, content.problem);
        return false;
    }
    add_bytes(packer, path, content.bytes, content.size);
    return true;
}

static void add_text(struct packer *packer, const char *path, const char *text)
{
    add_bytes(packer, path, text, strlen(text));
}

static void add_library(struct packer *packer)
{
    const char *const paths[] = {
        "include/hlsl.h",
        "include/hlsl/target.h",
        "lib/libhlsl.a",
        IS_WINDOWS ? "bin/hlsl.dll" : "lib/libhlsl.so.1",
        IS_WINDOWS ? "lib/libhlsl.dll.a" : NULL,
        "lib/pkgconfig/libhlsl.pc",
    };
    uint32_t count_before = packer->files.count;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] != NULL && !add_optional(packer, "libhlsl", paths[i])) {
            packer->files.count = count_before;
            return;
        }
    }
    /* Its first line finds the prefix, which is further up in some installations. */
    struct sdk_file pkg_config = packer->files.items[--packer->files.count];
    const char *rest = (const char *)pkg_config.bytes + strcspn(pkg_config.bytes, "\n");
    add_text(packer, pkg_config.path, text_concat(packer->arena, PKG_CONFIG_PREFIX, rest));
    if (!IS_WINDOWS)
        add_text(packer, "lib/libhlsl.so", library_link_text);
}

/* Where a file of the SDK goes in the library's folder, or NULL. */
static const char *place_beside_dxcompiler(struct arena *arena, const char *path)
{
    /* On Windows, DXC's users have its program and its library in one folder. */
    if (text_equal(path, "libexec/" POOL_WORKER) || (IS_WINDOWS && text_equal(path, "bin/dxc.exe")))
        return path_name(path);
    const char *rest = text_after(path, INSTALLED_CONFIG_FOLDER "/");
    return rest == NULL || text_starts_with(rest, "cmake/") ? NULL
                                                            : text_concat(arena, "config/", rest);
}

/* Its folder has the worker and the configuration again, so that it can be copied alone. */
static void add_dxcompiler(struct packer *packer)
{
    const char *name = IS_WINDOWS ? "dxcompiler.dll" : "libdxcompiler.so";
    if (!add_optional(packer, name, text_concat(packer->arena, DXCOMPILER_FOLDER, name)))
        return;
    for (uint32_t i = packer->files.count; i-- > 0;) {
        struct sdk_file file = packer->files.items[i];
        const char *place = place_beside_dxcompiler(packer->arena, file.path);
        if (place == NULL)
            continue;
        file.path = text_concat(packer->arena, DXCOMPILER_FOLDER, place);
        VEC_PUSH(packer->arena, &packer->files, file);
    }
}

static bool add_program(struct packer *packer, const char *name, const char *packed_name)
{
    struct arena *arena = packer->arena;
    return add_file(
        packer,
        path_join(arena, packer->driver->program_folder, text_concat(arena, name, PROGRAM_SUFFIX)),
        arena_printf(arena, "bin/%s" PROGRAM_SUFFIX, packed_name));
}

bool add_tools(struct packer *packer)
{
    struct arena *arena = packer->arena;
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (!add_program(packer, programs[i], programs[i]))
            return false;
    const char *shipped = config_shipped_folder(packer->driver);
    if (shipped == NULL || !add_program(packer, "hlsl-driver", "dxc") ||
        !add_file(packer, helper_program_path(packer->driver, POOL_WORKER), "libexec/" POOL_WORKER))
        return false;
    for (size_t i = 0; i < COUNT_OF(shipped_files); i++)
        if (!add_file(packer, path_join(arena, shipped, shipped_files[i]),
                      path_join(arena, INSTALLED_CONFIG_FOLDER, shipped_files[i])))
            return false;
    add_text(packer, "share/pkgconfig/hlsl-sdk.pc", pkg_config_text);
    add_text(packer, INSTALLED_CONFIG_FOLDER "/cmake/HLSLConfigVersion.cmake", cmake_version_text);
    add_optional(packer, "the notices of other libraries", NOTICES);
    add_library(packer);
    add_dxcompiler(packer);
    return true;
}
