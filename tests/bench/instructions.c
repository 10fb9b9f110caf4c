/* instructions.c: the processor's counter through Linux, and a look into each kind of object. */
#include "tests/bench/instructions.h"

#include <spirv/unified1/spirv.h>

#if defined(__linux__)
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The counter is off in this process, and comes on in the child when that starts its program. */
uint64_t count_executed(const text_list *command)
{
    struct perf_event_attr event = {.type = PERF_TYPE_HARDWARE,
                                    .size = sizeof event,
                                    .config = PERF_COUNT_HW_INSTRUCTIONS,
                                    .disabled = 1,
                                    .inherit = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1,
                                    .enable_on_exec = 1};
    int counter = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (counter < 0)
        return 0;
    must_run(command);
    uint64_t count = 0;
    bool is_read = read(counter, &count, sizeof count) == sizeof count;
    close(counter);
    return is_read ? count : 0;
}
#else
uint64_t count_executed(const text_list *command)
{
    (void)command;
    return 0;
}
#endif

uint32_t count_spirv(const char *path)
{
    enum {
        HEADER_WORDS = 5
    };
    struct file_content object = must_read(path);
    uint32_t count = 0, word = 0;
    bool is_in_body = false;
    for (size_t at = HEADER_WORDS * sizeof word; at + sizeof word <= object.size;
         at += MAX(word >> SpvWordCountShift, 1U) * sizeof word) {
        memcpy(&word, object.bytes + at, sizeof word);
        uint32_t op = word & SpvOpCodeMask;
        is_in_body = op == SpvOpLabel || (is_in_body && op != SpvOpFunctionEnd);
        count += is_in_body && op != SpvOpLabel;
    }
    return count;
}

uint32_t count_dxil(const char *driver, const char *path)
{
    text_list lines = split_lines(must_run(WORDS(driver, "-dumpbin", path)));
    uint32_t count = 0;
    /* A switch's cases are indented further, and a bracket ends them. */
    VEC_FOR_EACH (line, &lines)
        count += text_starts_with(*line, "  ") && (*line)[2] != ' ' && (*line)[2] != ']';
    return count;
}
