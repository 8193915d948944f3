#include "validation/mutate/reasons.h"

#include "validation/support/shipped.h"

#define OUR_REASONS SHIPPED_FOLDER "probe/survivors.yaml"

static bool check_entry(const struct yaml_node *entry, struct problem *problem)
{
    static const char *const keys[] = {"file", "changes", "reason", NULL};
    if (!yaml_expect(entry, YAML_MAP, "a survivor", problem) ||
        !yaml_check_keys(entry, keys, problem))
        return false;
    for (int i = 0; keys[i]; i++) {
        const struct yaml_node *value = yaml_get(entry, keys[i]);
        const bool many = !strcmp(keys[i], "changes");
        if (!value)
            return FAIL_NODE(problem, entry, "a survivor needs \"%s\"", keys[i]);
        for (int at = 0; at < (many ? yaml_length(value) : 1); at++)
            if (!yaml_expect(many ? yaml_item(value, at) : value, YAML_SCALAR, keys[i], problem))
                return false;
    }
    return true;
}

static bool check_root(const struct yaml_node *root, struct problem *problem)
{
    static const char *const keys[] = {"format", "survivors", NULL};
    const struct yaml_node *format = yaml_get(root, "format"), *list = yaml_get(root, "survivors");
    if (!yaml_expect(root, YAML_MAP, "a file of reasons", problem) ||
        !yaml_check_keys(root, keys, problem))
        return false;
    if (!format || strcmp(format->text, "1") != 0)
        return FAIL_NODE(problem, root, "a file of reasons needs \"format: 1\"");
    for (int i = 0; i < yaml_length(list); i++)
        if (!check_entry(yaml_item(list, i), problem))
            return false;
    return true;
}

struct yaml_node *reasons_read(const char *path, struct problem *problem)
{
    const struct shipped_file *ours = shipped_files;
    while (strcmp(ours->name, OUR_REASONS) != 0)
        ours++;
    struct yaml_node *root = path ? yaml_read_file(path, problem)
                                  : yaml_parse(ours->name, ours->text, strlen(ours->text), problem);
    if (!root || check_root(root, problem))
        return root;
    yaml_tree_free(root);
    return NULL;
}

/* The file may lack its folders, and the change all of its line but what differs. */
bool is_change_of(const char *file, const char *change, const json_t *mutant)
{
    const char *path = text_field(mutant, "file");
    const char *tail = strlen(path) >= strlen(file) ? path + strlen(path) - strlen(file) : path;
    return !strcmp(tail, file) && (tail == path || tail[-1] == '/') &&
           (field_is(mutant, "changed", change) ||
            (strstr(text_field(mutant, "changed"), change) &&
             !strstr(text_field(mutant, "original"), change)));
}

const char *reason_for(const struct yaml_node *reasons, const json_t *mutant)
{
    const struct yaml_node *list = yaml_get(reasons, "survivors");
    for (int i = 0; i < yaml_length(list); i++) {
        const struct yaml_node *entry = yaml_item(list, i), *changes = yaml_get(entry, "changes");
        for (int at = 0; at < yaml_length(changes); at++)
            if (is_change_of(yaml_get(entry, "file")->text, yaml_item(changes, at)->text, mutant))
                return yaml_get(entry, "reason")->text;
    }
    return NULL;
}
