#include "validation/baseline/baseline.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool baseline_read(const struct words *paths, struct baseline **baseline, struct problem *problem)
{
    return !paths->count || FAIL(problem, "baselines are not written yet");
}
bool baseline_check_device(const struct baseline *baseline, const json_t *device,
                           struct problem *problem)
{
    return true;
}
enum cover baseline_apply(const struct baseline *baseline, json_t *record)
{
    return COVERS_NOTHING;
}
void baseline_free(struct baseline *baseline)
{
}
bool baseline_writer_open(const char *path, struct baseline_writer **writer,
                          struct problem *problem)
{
    return FAIL(problem, "baselines are not written yet");
}
void baseline_writer_add(struct baseline_writer *writer, const json_t *record)
{
}
bool baseline_writer_commit(struct baseline_writer *writer, struct problem *problem)
{
    return false;
}
void baseline_writer_free(struct baseline_writer *writer)
{
}
