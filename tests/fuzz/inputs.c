/* Seeds, changes to them, and the files that an input stands for. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

const struct target *const targets[] = {&fuzz_case_line, &fuzz_expression, &fuzz_dataset,
                                        &fuzz_baseline,  &fuzz_npy,        &fuzz_report,
                                        &fuzz_cache,     &fuzz_tuning,     NULL};

bool target_run(const struct target *target, const void *bytes, size_t count)
{
    const struct bytes input = {zeroed(count + 1, 1), count};
    memcpy(input.at, bytes, count);
    const bool accepted = target->run(input);
    free(input.at);
    return accepted;
}

void seed_add(struct seeds *seeds, char *bytes, size_t count)
{
    if (count > MOST_INPUT_BYTES) {
        free(bytes);
        return;
    }
    seeds->at = resized(seeds->at, (size_t)seeds->count + 1, sizeof *seeds->at);
    seeds->at[seeds->count++] = (struct bytes){bytes, count};
}

void seed_add_text(struct seeds *seeds, char *text)
{
    seed_add(seeds, text, strlen(text));
}

void seed_files(struct seeds *seeds, const char *pattern,
                void (*add)(struct seeds *seeds, const char *path))
{
    const char *source = getenv("TWINOP_SOURCE");
    PROMISE(source, "TWINOP_SOURCE must name the top of the source tree");
    char *paths = formatted("%s/%s", source, pattern);
    glob_t found;
    PROMISE(!glob(paths, GLOB_BRACE, NULL, &found), "nothing matches %s", paths);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add(seeds, found.gl_pathv[i]);
    globfree(&found);
    free(paths);
}

void seed_add_file(struct seeds *seeds, const char *path)
{
    const struct bytes contents = file_read(path);
    seed_add(seeds, contents.at, contents.count);
}

void seeds_free(struct seeds *seeds)
{
    for (int i = 0; i < seeds->count; i++)
        free(seeds->at[i].at);
    free(seeds->at);
}

static bool parts_words(char c)
{
    return strchr(" \t\n=,:[]{}()\"'", c);
}

/* The word around a random place, and so many more with what stands between them. */
static struct bytes pick_words(struct bytes text, uint64_t bits, uint64_t more)
{
    size_t start = bits % (text.count + 1), end = start;
    while (start && !parts_words(text.at[start - 1]))
        start--;
    for (; end < text.count; end++)
        if (parts_words(text.at[end]) && !more--)
            break;
    return (struct bytes){text.at + start, end - start};
}

size_t mutate_words(char *bytes, size_t count, const struct seeds *seeds, uint64_t seed)
{
    static char edges[] =
        "0 -1 1 2 8 9 65536 2147483647 2147483648 -2147483648 4294967296 1099511627776 "
        "4611686018427387904 9223372036854775807 -9223372036854775808 18446744073709551616 0.5 -0 "
        "1e-45 1e39 1e308 -1e308 nan inf 0x7f 0x1p-3 0x0 1x0 1x1x1x1x1x1x1x1x1 "
        "3037000500x3037000500 "
        "1..3 null true ~ * &a *a $a @f32.npy %00 \ufeff \u00a0 \u00d7 \u201c \r";
    const uint64_t kind = random_at(seed, 0), more = kind / 8 % 4 ? 0 : kind / 32 % 8;
    const struct bytes old = pick_words((struct bytes){bytes, count}, random_at(seed, 1), more);
    struct bytes new =
        kind % 8 < 3
            ? pick_words((struct bytes){edges, strlen(edges)}, random_at(seed, 2), 0)
            : pick_words(seeds->at[random_at(seed, 3) % seeds->count], random_at(seed, 2), more);
    if (kind % 8 == 7)
        new.count = 0;
    if (count - old.count + new.count > MOST_INPUT_BYTES)
        return count;
    memmove(old.at + new.count, old.at + old.count, count - (size_t)(old.at - bytes) - old.count);
    memcpy(old.at, new.at, new.count);
    return count - old.count + new.count;
}

struct bytes file_read(const char *path)
{
    struct text text;
    FILE *file = fopen(path, "rb"), *stream = text_open(&text);
    PROMISE(file, "cannot read %s", path);
    char piece[BUFSIZ];
    for (size_t count = 0; (count = fread(piece, 1, sizeof piece, file));)
        fwrite(piece, 1, count, stream);
    fclose(file);
    text_close(&text);
    return (struct bytes){text.chars, text.length};
}

const char *file_write(const char *name, const void *bytes, size_t count)
{
    unlink(name); /* ext4 waits for the disk when a file is emptied and written again */
    FILE *file = fopen(name, "wb");
    PROMISE(file && fwrite(bytes, 1, count, file) == count && !fclose(file), "cannot write %s",
            name);
    return name;
}

struct files files_write(const char *first, struct bytes input)
{
    struct files files = {0};
    const char *at = input.at, *const end = at + input.count;
    snprintf(files.names[0], sizeof *files.names, "%s", first);
    for (;;) {
        const char *next = memchr(at, *NEXT_FILE, (size_t)(end - at));
        file_write(files.names[files.count++], at, (size_t)((next ? next : end) - at));
        int length = 0;
        if (!next || files.count == MOST_FILES ||
            sscanf(next + 1, "%63[a-z0-9_.]%*1[\n]%n", files.names[files.count], &length) != 1 ||
            !length || next[1] == '.')
            return files;
        at = next + 1 + length;
    }
}

void files_remove(const struct files *files)
{
    for (int i = 0; i < files->count; i++)
        unlink(files->names[i]);
}
