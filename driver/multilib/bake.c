/* bake.c: a step of the build, which prints a YAML file and its tree as the tables of baked.c. */
#include "driver/multilib/document.h"

#include <stdio.h>
#include <stdlib.h>

static void print_bytes(const char *name, const void *bytes, size_t size)
{
    printf("static const char %s[] =\n    \"", name);
    for (size_t i = 0; i < size; i++)
        printf("\\%03o%s", ((const uint8_t *)bytes)[i], i % 20 == 19 ? "\"\n    \"" : "");
    printf("\";\n");
}

/* Level by level, so that the children of a node are neighbours. */
static void print_tree(struct arena *arena, const struct node *root)
{
    struct buffer texts = {.arena = arena};
    VEC(const struct node *) queue = {0};
    VEC_PUSH(arena, &queue, root);
    printf("static const struct baked_node baked_nodes[] = {\n");
    for (uint32_t i = 0; i < queue.count; i++) {
        const struct node *node = queue.items[i];
        const char *text = node->text == NULL ? "NO_TEXT" : arena_printf(arena, "%zu", texts.size);
        printf("    {%d, %u, %u, %u, %s, %u},\n", node->kind, node->count, node->place.line,
               node->place.column, text, queue.count);
        if (node->text != NULL)
            buffer_append(&texts, node->text, strlen(node->text) + 1);
        for (uint32_t child = 0; child < node->count; child++)
            VEC_PUSH(arena, &queue, &node->children[child]);
    }
    printf("};\n");
    print_bytes("baked_texts", texts.bytes, texts.size);
}

int main(int argc, const char **argv)
{
    static struct arena arena; /* left for the process's end to free */
    arena_init(&arena, NULL);
    struct driver driver;
    driver_init(&driver, &arena, ".");
    const struct text_file *file =
        argc == 2 ? read_text_file(&driver, NULL, "configuration", argv[1]) : NULL;
    const struct node *root = file == NULL ? NULL : document_read(&driver, file);
    if (root == NULL || file->size >= UINT16_MAX) {
        struct buffer report = {.arena = &arena};
        diag_render(&report, &driver.diagnostics, "bake", DIAG_FORMAT_CLANG, false);
        fprintf(stderr, "%sbake: error: expected a YAML file under 64 KB\n", buffer_text(&report));
        return EXIT_FAILURE;
    }
    print_bytes("baked_source", file->text, file->size);
    print_tree(&arena, root);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
