/* find.c: writes the shader that a device would get from a pack, and names its variant.
 *
 *   cc find.c -lhlsl-pack -o find
 *   ./find out/shaders.pack dxil 0.0 6.6 1 lit FOG=1 QUALITY=2 > lit.dxil */
#include <hlsl_pack.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_DEFINE = 7
};

static uint32_t version_of(const char *text)
{
    char *dot;
    unsigned long major = strtoul(text, &dot, 10);
    return HLSL_PACK_VERSION_OF(major, *dot == '.' ? strtoul(dot + 1, NULL, 10) : 0);
}

static void *read_whole(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    *size = bytes != NULL ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

int main(int argc, const char **argv)
{
    static const char *const problems[] = {
        [HLSL_PACK_DAMAGED] = "the pack is damaged",
        [HLSL_PACK_WRONG_VERSION] = "the pack is of another version",
        [HLSL_PACK_NO_PERMUTATION] = "there is no such permutation",
        [HLSL_PACK_NO_VARIANT] = "no variant suits the device",
    };
    if (argc < FIRST_DEFINE) {
        fputs("usage: find PACK API API_VERSION MODEL 16BIT NAME [DEFINE]...\n", stderr);
        return EXIT_FAILURE;
    }
    hlsl_pack_device device = {argv[2], version_of(argv[3]), version_of(argv[4]),
                               argv[5][0] == '1'};
    size_t size = 0;
    void *bytes = read_whole(argv[1], &size);
    hlsl_pack pack;
    hlsl_pack_shader shader;
    hlsl_pack_status status = hlsl_pack_open(&pack, bytes, size);
    if (status == HLSL_PACK_OK)
        status = hlsl_pack_find(&pack, argv[6], argv + FIRST_DEFINE, (size_t)argc - FIRST_DEFINE,
                                &device, &shader);
    if (status == HLSL_PACK_OK)
        fwrite(shader.bytes, 1, shader.size, stdout);
    fprintf(stderr, "%s\n", status == HLSL_PACK_OK ? shader.variant : problems[status]);
    free(bytes);
    return status == HLSL_PACK_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
