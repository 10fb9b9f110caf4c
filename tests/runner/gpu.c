/* gpu.c: binding resources by name, and one dispatch or draw. Every variable is moved to a binding
 * of its own in set 0, so the registers that the compiler chose do not matter. */
#include "tests/runner/gpu.h"

#include "tests/runner/gpu_objects.h"

#include <stdlib.h>

enum {
    MAX_RENDER_TARGETS = 8,
    PUSH_CONSTANT_SIZE = 128,
    CONSTANT_ROW_SIZE = 16,
};

struct job {
    struct script *script;
    VEC(struct gpu_object *) objects;
    VEC(VkDescriptorSetLayoutBinding) bindings;
    VEC(VkWriteDescriptorSet) writes;
    VEC(VkPipelineShaderStageCreateInfo) stages;
    VEC(VkVertexInputBindingDescription) vertex_bindings;
    VEC(VkVertexInputAttributeDescription) vertex_attributes;
    VEC(VkBuffer) vertex_buffers;
    VEC(struct gpu_object *) render_targets;
    uint8_t *push_constants;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    VkCommandBuffer commands;
};

static struct gpu_object *object_named(struct job *job, const char *name)
{
    struct resource *resource = script_resource(job->script, name);
    VEC_FOR_EACH (object, &job->objects)
        if ((*object)->resource == resource)
            return *object;
    PUSH(&job->objects, ARENA_NEW(test_arena(), struct gpu_object));
    VEC_LAST(&job->objects)->resource = resource;
    return VEC_LAST(&job->objects);
}

/* Makes whatever the object still lacks for this use. */
static void prepare_object(struct gpu_object *object, const struct shader_variable *variable)
{
    VkDescriptorType type = variable->descriptor;
    bool is_combined = type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER || is_combined)
        make_sampler(object);
    if (type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE || type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
        is_combined) {
        if (object->image == VK_NULL_HANDLE)
            make_image(object, variable->view_type, plain_format(variable->number, 1));
    } else if (type != VK_DESCRIPTOR_TYPE_SAMPLER && object->buffer == VK_NULL_HANDLE) {
        size_t granule = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ? CONSTANT_ROW_SIZE : 1;
        make_buffer(object, align_up(resource_buffer_size(object->resource), granule));
    }
    if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
        type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER)
        make_buffer_view(object, plain_format(variable->number, 1));
}

static void write_descriptor(struct job *job, const struct shader_variable *variable,
                             uint32_t element, const char *name)
{
    struct gpu_object *object = object_named(job, name);
    prepare_object(object, variable);
    VkDescriptorImageInfo image = {object->sampler, object->image_view, VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {object->buffer, 0, VK_WHOLE_SIZE};
    PUSH(&job->writes, (VkWriteDescriptorSet){
                           .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = *variable->binding,
                           .dstArrayElement = element,
                           .descriptorCount = 1,
                           .descriptorType = variable->descriptor,
                           .pImageInfo = arena_copy(test_arena(), &image, sizeof image),
                           .pBufferInfo = arena_copy(test_arena(), &buffer, sizeof buffer),
                           .pTexelBufferView = &object->buffer_view,
                       });
}

static void bind_descriptor(struct job *job, const struct shader_variable *variable)
{
    *variable->set = 0;
    *variable->binding = job->bindings.count;
    int stem_length = (int)(strlen(variable->name) -
                            (text_ends_with(variable->name, ".counter") ? strlen(".counter") : 0));
    const char *stem = FORMAT("%.*s", stem_length, variable->name);
    uint32_t length =
        variable->length != 0 ? variable->length : script_array_length(job->script, stem);
    PUSH(&job->bindings, (VkDescriptorSetLayoutBinding){*variable->binding, variable->descriptor,
                                                        length, VK_SHADER_STAGE_ALL, NULL});
    for (uint32_t i = 0; i < length; i++) {
        const char *element = FORMAT("%s[%u]%s", stem, i, variable->name + stem_length);
        write_descriptor(job, variable, i, variable->is_array ? element : variable->name);
    }
}

static void bind_vertex_input(struct job *job, const struct shader_variable *variable)
{
    struct gpu_object *object = object_named(job, variable->name);
    const struct texel_format *format = plain_format(variable->number, variable->components);
    uint32_t binding = job->vertex_buffers.count;
    make_buffer(object, resource_buffer_size(object->resource));
    PUSH(&job->vertex_buffers, object->buffer);
    PUSH(&job->vertex_bindings,
         (VkVertexInputBindingDescription){binding, format->size, VK_VERTEX_INPUT_RATE_VERTEX});
    PUSH(&job->vertex_attributes,
         (VkVertexInputAttributeDescription){variable->location, binding, format->format, 0});
}

static void add_stage(struct job *job, const struct shader *shader)
{
    VEC_FOR_EACH (variable, &shader->variables) {
        if (variable->role == ROLE_DESCRIPTOR)
            bind_descriptor(job, variable);
        else if (variable->role == ROLE_VERTEX_INPUT)
            bind_vertex_input(job, variable);
        else
            resource_attach(script_resource(job->script, variable->name), job->push_constants,
                            PUSH_CONSTANT_SIZE);
    }
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = shader->word_count * sizeof(uint32_t),
                                       .pCode = shader->words};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = shader->stage,
        .pName = shader->entry_point,
    };
    MUST(vkCreateShaderModule(the_gpu()->device, &module, NULL, &stage.module));
    PUSH(&job->stages, stage);
}

static VkDescriptorPool make_descriptor_pool(const struct job *job)
{
    VEC(VkDescriptorPoolSize) sizes = {0};
    VEC_FOR_EACH (binding, &job->bindings)
        PUSH(&sizes, (VkDescriptorPoolSize){binding->descriptorType, binding->descriptorCount});
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = sizes.count,
                                       .pPoolSizes = sizes.items};
    VkDescriptorPool pool;
    MUST(vkCreateDescriptorPool(the_gpu()->device, &info, NULL, &pool));
    return pool;
}

static void make_layout_and_set(struct job *job)
{
    VkDevice device = the_gpu()->device;
    VkDescriptorSetLayoutCreateInfo bindings = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = job->bindings.count,
        .pBindings = job->bindings.items,
    };
    VkDescriptorSetLayout set_layout;
    MUST(vkCreateDescriptorSetLayout(device, &bindings, NULL, &set_layout));
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, PUSH_CONSTANT_SIZE},
    };
    MUST(vkCreatePipelineLayout(device, &layout, NULL, &job->layout));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = make_descriptor_pool(job),
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &set_layout};
    MUST(vkAllocateDescriptorSets(device, &set, &job->set));
    VEC_FOR_EACH (write, &job->writes)
        write->dstSet = job->set;
    vkUpdateDescriptorSets(device, job->writes.count, job->writes.items, 0, NULL);
}

static void record_pipeline(const struct job *job, VkPipelineBindPoint point, VkPipeline pipeline)
{
    vkCmdBindPipeline(job->commands, point, pipeline);
    vkCmdBindDescriptorSets(job->commands, point, job->layout, 0, 1, &job->set, 0, NULL);
    vkCmdPushConstants(job->commands, job->layout, VK_SHADER_STAGE_ALL, 0, PUSH_CONSTANT_SIZE,
                       job->push_constants);
}

static void record_dispatch(const struct job *job)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = job->stages.items[0],
                                        .layout = job->layout};
    VkPipeline pipeline;
    MUST(vkCreateComputePipelines(the_gpu()->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    record_pipeline(job, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    const uint32_t *groups = job->script->groups;
    vkCmdDispatch(job->commands, groups[0], groups[1], groups[2]);
}

static void make_render_targets(struct job *job)
{
    uint32_t count = 1;
    VEC_FOR_EACH (resource, &job->script->resources)
        if (text_starts_with((*resource)->name, "SV_Target"))
            count = MAX(count, 1 + strtoul((*resource)->name + strlen("SV_Target"), NULL, 10));
    for (uint32_t i = 0; i < MIN(count, MAX_RENDER_TARGETS); i++) {
        PUSH(&job->render_targets, object_named(job, FORMAT("SV_Target%u", i)));
        make_image(VEC_LAST(&job->render_targets), VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                   plain_format(VALUE_FLOAT, 4));
    }
}

static VkPrimitiveTopology topology_among(const text_list *words)
{
    if (word_after(words, "patches=") != NULL)
        return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    if (has_word(words, "points"))
        return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    if (has_word(words, "lines"))
        return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    return has_word(words, "strip") ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
                                    : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

/* The viewport is upside down, so that y points up as in Direct3D. */
static VkPipeline make_graphics_pipeline(const struct job *job, VkRect2D area)
{
    VkFormat formats[MAX_RENDER_TARGETS];
    VkPipelineColorBlendAttachmentState blending[MAX_RENDER_TARGETS];
    for (uint32_t i = 0; i < job->render_targets.count; i++) {
        formats[i] = job->render_targets.items[i]->format->format;
        blending[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    float height = (float)area.extent.height;
    VkViewport viewport = {0, height, (float)area.extent.width, -height, 0, 1};
    const char *patch_size = word_after(&job->script->draw, "patches=");

    VkPipelineRenderingCreateInfo rendering = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = job->render_targets.count,
                                               .pColorAttachmentFormats = formats};
    VkPipelineVertexInputStateCreateInfo vertices = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = job->vertex_bindings.count,
        .pVertexBindingDescriptions = job->vertex_bindings.items,
        .vertexAttributeDescriptionCount = job->vertex_attributes.count,
        .pVertexAttributeDescriptions = job->vertex_attributes.items};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topology_among(&job->script->draw)};
    VkPipelineTessellationStateCreateInfo tessellation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = patch_size == NULL ? 1 : (uint32_t)strtoul(patch_size, NULL, 10)};
    VkPipelineViewportStateCreateInfo viewports = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &viewport,
        .scissorCount = 1,
        .pScissors = &area};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = job->render_targets.count,
        .pAttachments = blending};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = job->stages.count,
        .pStages = job->stages.items,
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &assembly,
        .pTessellationState = &tessellation,
        .pViewportState = &viewports,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &samples,
        .pColorBlendState = &blend,
        .layout = job->layout,
    };
    VkPipeline pipeline;
    MUST(vkCreateGraphicsPipelines(the_gpu()->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void record_draw(const struct job *job)
{
    VkRenderingAttachmentInfo attachments[MAX_RENDER_TARGETS];
    for (uint32_t i = 0; i < job->render_targets.count; i++)
        attachments[i] = (VkRenderingAttachmentInfo){
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = job->render_targets.items[i]->image_view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
        };
    const struct gpu_object *first = job->render_targets.items[0];
    VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {.extent = {first->extent.width, first->extent.height}},
        .layerCount = first->range.layerCount,
        .colorAttachmentCount = job->render_targets.count,
        .pColorAttachments = attachments,
    };
    vkCmdBeginRendering(job->commands, &rendering);
    record_pipeline(job, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    make_graphics_pipeline(job, rendering.renderArea));
    for (uint32_t i = 0; i < job->vertex_buffers.count; i++)
        vkCmdBindVertexBuffers(job->commands, i, 1, &job->vertex_buffers.items[i],
                               &(VkDeviceSize){0});
    const text_list *draw = &job->script->draw;
    uint32_t vertex_count = draw->count == 0 ? 3 : (uint32_t)strtoul(draw->items[0], NULL, 10);
    vkCmdDraw(job->commands, vertex_count, 1, 0, 0);
    vkCmdEndRendering(job->commands);
}

static void record_barrier(const struct job *job)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(job->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void record_copies(const struct job *job,
                          void (*record)(VkCommandBuffer, const struct gpu_object *))
{
    record_barrier(job);
    VEC_FOR_EACH (object, &job->objects)
        if ((*object)->image != VK_NULL_HANDLE)
            record(job->commands, *object);
    record_barrier(job);
}

static VkCommandBuffer begin_commands(void)
{
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = the_gpu()->pool,
                                        .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;
    MUST(vkAllocateCommandBuffers(the_gpu()->device, &info, &commands));
    MUST(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

static void submit_and_wait(VkCommandBuffer commands)
{
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    MUST(vkEndCommandBuffer(commands));
    MUST(vkQueueSubmit(the_gpu()->queue, 1, &submit, VK_NULL_HANDLE));
    MUST(vkQueueWaitIdle(the_gpu()->queue));
}

void gpu_run(struct script *script, struct shader *shaders, uint32_t shader_count)
{
    script_detach(script);
    struct job job = {.script = script,
                      .push_constants = arena_zalloc(test_arena(), PUSH_CONSTANT_SIZE),
                      .commands = begin_commands()};
    bool is_compute = shaders[0].stage == VK_SHADER_STAGE_COMPUTE_BIT;
    for (uint32_t i = 0; i < shader_count; i++)
        add_stage(&job, &shaders[i]);
    if (!is_compute)
        make_render_targets(&job);
    make_layout_and_set(&job);

    record_copies(&job, record_upload);
    if (is_compute)
        record_dispatch(&job);
    else
        record_draw(&job);
    record_copies(&job, record_download);
    submit_and_wait(job.commands);
}
