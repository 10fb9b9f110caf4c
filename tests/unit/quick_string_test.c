/* quick_string_test.c: the replacements agree with the C library, also at the edges of a page. */
#include <emmintrin.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include <cmocka.h>

#define memchr quick_memchr
#define memcmp quick_memcmp
#define memcpy quick_memcpy
#define memmove quick_memmove
#define strcmp quick_strcmp
#define strlen quick_strlen
#include "compiler/support/posix/quick_string.c" /* NOLINT(bugprone-suspicious-include) */
#undef memchr
#undef memcmp
#undef memcpy
#undef memmove
#undef strcmp
#undef strlen

enum {
    TRIALS = 20000
};

static size_t random_below(size_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

/* Any access to its neighbours is a crash. */
static char *guarded_page(void)
{
    char *pages = mmap(NULL, 3 * (size_t)PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + PAGE, PAGE, PROT_READ | PROT_WRITE), 0);
    return pages + PAGE;
}

/* A text of `size` bytes with its NUL, near one end of the page. */
static char *random_text(char *page, size_t size)
{
    size_t gap = random_below(2) * random_below(20);
    char *text = random_below(2) == 0 ? page + gap : page + PAGE - gap - size;
    for (size_t i = 0; i + 1 < size; i++)
        text[i] = random_below(40) == 0 ? '\xe9' : 'a';
    text[size - 1] = '\0';
    return text;
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static void searches_and_comparisons_agree(void **state)
{
    (void)state;
    char *first = guarded_page(), *second = guarded_page();
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        size_t size = 1 + random_below(70), other_size = size + random_below(2);
        const char *a = random_text(first, size), *b = random_text(second, other_size);
        size_t part = random_below(size + 1);
        assert_int_equal(quick_strlen(a), size - 1);
        assert_ptr_equal(quick_memchr(a, 0xe9, part), memchr(a, 0xe9, part));
        assert_int_equal(sign(quick_memcmp(a, b, part)), sign(memcmp(a, b, part)));
        assert_int_equal(sign(quick_strcmp(a, b)), sign(strcmp(a, b)));
    }
}

static void moves_agree(void **state)
{
    (void)state;
    char *ours = guarded_page(), *theirs = guarded_page();
    for (unsigned trial = 0; trial < TRIALS / 10; trial++) {
        for (size_t i = 0; i < PAGE; i++)
            ours[i] = theirs[i] = (char)(i * 7 + i / 256 + trial);
        size_t size = random_below(trial % 8 == 0 ? PAGE - 40 : 70);
        size_t to = random_below(40), from = random_below(40);
        assert_ptr_equal(quick_memmove(ours + to, ours + from, size), ours + to);
        memmove(theirs + to, theirs + from, size);
        assert_memory_equal(ours, theirs, PAGE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_and_comparisons_agree),
        cmocka_unit_test(moves_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
