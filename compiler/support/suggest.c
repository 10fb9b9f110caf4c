/* suggest.c: edit distance, in which a letter's case counts for less than a letter. */
#include "compiler/support/suggest.h"

enum {
    LONGEST_NAME = 96,
    CASE_COST = 1,
    EDIT_COST = 8, /* of adding, dropping or replacing a letter, or of swapping two */
};

static unsigned replacement_cost(char a, char b)
{
    if (a == b)
        return 0;
    return ascii_lower(a) == ascii_lower(b) ? CASE_COST : EDIT_COST;
}

static unsigned edit_distance(const char *a, unsigned a_length, const char *b, unsigned b_length)
{
    unsigned rows[3][LONGEST_NAME + 1] = {0};
    for (unsigned j = 0; j <= b_length; j++)
        rows[0][j] = j * EDIT_COST;
    for (unsigned i = 1; i <= a_length; i++) {
        unsigned *row = rows[i % 3];
        const unsigned *above = rows[(i + 2) % 3];
        const unsigned *two_above = rows[(i + 1) % 3];
        row[0] = i * EDIT_COST;
        for (unsigned j = 1; j <= b_length; j++) {
            unsigned replaced = above[j - 1] + replacement_cost(a[i - 1], b[j - 1]);
            row[j] = MIN(replaced, MIN(above[j], row[j - 1]) + EDIT_COST);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + EDIT_COST);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t wanted_length = strlen(suggestion->wanted);
    size_t length = strlen(candidate);
    size_t longer = MAX(length, wanted_length);
    size_t allowed_edits = (wanted_length + 1) / 3;
    if (longer > LONGEST_NAME || longer - MIN(length, wanted_length) > allowed_edits)
        return;
    unsigned distance =
        edit_distance(suggestion->wanted, (unsigned)wanted_length, candidate, (unsigned)length);
    if (distance == 0 || distance / EDIT_COST > allowed_edits)
        return;
    if (suggestion->best == NULL || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
