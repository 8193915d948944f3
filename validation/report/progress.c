#include "validation/report/progress.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static bool bar_is_shown;
static double last_shown;

void progress_clear(void)
{
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

void progress_show(int64_t done, int64_t total, int64_t failed, double seconds)
{
    progress_show_of("cases", "failed", done, total, failed, seconds);
}

void progress_show_of(const char *things, const char *fate, int64_t done, int64_t total,
                      int64_t failed, double seconds)
{
    static const char full[] = "##############################";
    enum { WIDTH = sizeof full - 1 };
    if (seconds - last_shown < 0.1)
        return;
    const bool terminal = isatty(STDERR_FILENO);
    if (!terminal && seconds - last_shown < 30)
        return;
    last_shown = seconds;
    progress_clear();
    if (terminal)
        fprintf(stderr, "[%-*.*s] ", WIDTH, (int)(done * WIDTH / total), full);
    fprintf(stderr, "%" PRId64 "/%" PRId64 " %s, %" PRId64 " %s, %.0f s%s", done, total, things,
            failed, fate, seconds, terminal ? "" : "\n");
    bar_is_shown = terminal;
}
