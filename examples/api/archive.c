/* archive.c: compiles a shader whose files are all in memory, to the standard output.
 *
 *     cc archive.c $(pkg-config --cflags --libs libhlsl) -o archive && ./archive > tint.dxil */
#include <hlsl.h>

#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

struct entry {
    const char *name, *text;
};

static const struct entry archive[] = {
    {"tint.hlsl", "#include \"color.hlsli\"\n"
                  "float4 main(float4 color : COLOR) : SV_Target { return gray(color); }\n"},
    {"color.hlsli", "float4 gray(float4 c) { return dot(c.rgb, float3(0.2, 0.7, 0.1)); }\n"},
    {NULL, NULL},
};

static void serve_from_archive(void *context, const hlsl_include_query *query,
                               hlsl_include *include)
{
    const struct entry *entry = (const struct entry *)context;
    while (entry->name != NULL && strcmp(entry->name, query->name) != 0)
        entry++;
    if (entry->name != NULL)
        hlsl_include_serve(include, entry->name, entry->text, strlen(entry->text));
    else
        hlsl_include_refuse(include, "it is not in the archive");
}

int main(void)
{
    hlsl_instance *instance;
    char problem[512];
    if (hlsl_create(NULL, &instance, problem, sizeof problem) != HLSL_OK) {
        fprintf(stderr, "%s\n", problem);
        return 1;
    }

    const char *arguments[] = {"-T", "ps_6_0", archive[0].name};
    hlsl_request request;
    memset(&request, 0, sizeof request);
    request.size = sizeof request;
    request.arguments = arguments;
    request.argument_count = 3;
    request.source = archive[0].text;
    request.source_size = strlen(archive[0].text);
    request.flags = HLSL_NO_SEARCH_PATH;
    request.on_include = serve_from_archive;
    request.context = (void *)archive;

    hlsl_job *job;
    hlsl_status status = hlsl_submit(instance, &request, &job);
    if (status == HLSL_OK)
        status = hlsl_wait(job, HLSL_NO_LIMIT);
    size_t size;
    const void *object = hlsl_get_output(job, HLSL_OUTPUT_OBJECT, &size);
    fputs((const char *)hlsl_get_output(job, HLSL_OUTPUT_MESSAGES, NULL), stderr);
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    fwrite(object, 1, size, stdout);
    hlsl_release(job);
    hlsl_destroy(instance);
    return status != HLSL_OK;
}
