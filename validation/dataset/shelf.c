#include "validation/dataset/shelf.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "validation/support/memory.h"
#include "validation/support/shipped.h"

static bool add_dataset(struct shelf *shelf, const char *path, bool shipped,
                        struct problem *problem)
{
    struct dataset *dataset = NULL;
    if (!(shipped ? dataset_read_shipped : dataset_read_file)(path, &dataset, problem))
        return false;
    shelf->at = resized(shelf->at, (size_t)shelf->count + 1, sizeof(struct dataset *));
    shelf->at[shelf->count++] = dataset;
    return true;
}

/* Of a name within a folder. */
static bool is_dataset(const char *name)
{
    const char *extension = strrchr(name, '.');
    return *name != '.' && !strchr(name, '/') && extension &&
           (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")) &&
           strcmp(name, &(TOLERANCES ".yaml")[strlen(SHIPPED_FOLDER)]) != 0;
}

static bool add_file(struct shelf *shelf, const char *path, struct problem *problem)
{
    if (add_dataset(shelf, path, false, problem))
        return true;
    char *word = must(strndup(path, strcspn(path, " ")));
    if (access(path, F_OK) && (tw_op_find(word) || strchr(path, '=')))
        problem_append(problem, "; an operator follows --op, and a case, in quotes, --case");
    free(word);
    return false;
}

bool shelf_add(struct shelf *shelf, const char *path, struct problem *problem)
{
    if (!strncmp(path, SHIPPED_PREFIX, strlen(SHIPPED_PREFIX))) {
        char *name = formatted("%s%s", SHIPPED_FOLDER, path + strlen(SHIPPED_PREFIX));
        const bool ok = add_dataset(shelf, name, true, problem);
        free(name);
        return ok;
    }
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort), before = shelf->count;
    if (count < 0)
        return add_file(shelf, path, problem);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *file =
            formatted("%s%s%s", path, strchr(path, 0)[-1] == '/' ? "" : "/", entries[i]->d_name);
        ok = ok && (!is_dataset(entries[i]->d_name) || add_dataset(shelf, file, false, problem));
        free(file);
        free(entries[i]);
    }
    free(entries);
    return ok && (shelf->count > before || FAIL(problem, "%s holds no .yaml dataset", path));
}

bool shelf_add_shipped(struct shelf *shelf, struct problem *problem)
{
    for (const struct shipped_file *file = shipped_files; file->name; file++)
        if (is_dataset(file->name + strlen(SHIPPED_FOLDER)) &&
            !add_dataset(shelf, file->name, true, problem))
            return false;
    return true;
}

void shelf_free(struct shelf *shelf)
{
    for (int i = 0; i < shelf->count; i++)
        dataset_free(shelf->at[i]);
    free(shelf->at);
}
