#include <string.h>

#include "validation/command/ops.h"
#include "validation/support/json.h"
#include "validation/support/memory.h"

/* An item is a word, a tensor or an attribute. */
static void print_item(const json_t *item, bool briefly)
{
    fputs(json_is_string(item) ? json_string_value(item) : text_field(item, "name"), stdout);
    if (json_is_true(json_object_get(item, "optional")))
        fputs(briefly ? "?" : " (optional)", stdout);
    if (json_is_true(json_object_get(item, "in_place")))
        fputs(briefly ? "†" : " (may be overwritten)", stdout);
    const json_t *choices = json_object_get(item, "choices");
    if (!json_object_get(item, "default"))
        return;
    printf("=%s (%s", text_field(item, "default"), choices ? "" : text_field(item, "kind"));
    for (size_t i = 0; i < json_array_size(choices); i++)
        printf("%s%s", i ? " or " : "", json_string_value(json_array_get(choices, i)));
    putchar(')');
}

static void print_items(const json_t *op, const char *key, bool briefly)
{
    const json_t *list = json_object_get(op, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        fputs(i ? ", " : "", stdout);
        print_item(json_array_get(list, i), briefly);
    }
}

static double amount(const json_t *row, const char *key)
{
    return json_real_value(json_object_get(row, key));
}

/* The two judges' rows for an output are neighbours, and are shown as one if they are alike. */
static bool says_the_same(const json_t *row, const json_t *next)
{
    static const char *const keys[] = {"output", "ulp", "gathered", "reason"};
    bool same = true;
    for (int i = 0; i < COUNT(keys); i++)
        same &= json_equal(json_object_get(row, keys[i]), json_object_get(next, keys[i]));
    return same;
}

static void print_tolerances(const json_t *op, const char *between, bool with_reasons)
{
    const json_t *rows = json_object_get(op, "tolerances");
    if (!json_array_size(rows))
        fputs("exact", stdout);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        printf("%s%s", i ? between : "", text_field(row, "output"));
        if (says_the_same(row, json_array_get(rows, i + 1)))
            i++;
        else
            printf(" at %s", text_field(row, "judge"));
        printf(": %g ULP%s", amount(row, "ulp"), amount(row, "gathered") > 0 ? " + gathered" : "");
        if (with_reasons)
            printf(". %s", text_field(row, "reason"));
    }
}

static void print_in_full(const json_t *op)
{
    static const char *const lists[] = {"inputs", "outputs", "dtypes", "attributes", "variants"};
    printf("%s (%s): %s\n", text_field(op, "name"), text_field(op, "family"),
           text_field(op, "formula"));
    for (int i = 0; i < COUNT(lists); i++) {
        if (!json_array_size(json_object_get(op, lists[i])))
            continue;
        printf("  %-11s ", lists[i]);
        print_items(op, lists[i], false);
        putchar('\n');
    }
    printf("  %-11s ", "tolerance");
    print_tolerances(op, "\n              ", true);
    putchar('\n');
}

void ops_print_text(const json_t *ops, bool in_full)
{
    for (size_t i = 0; i < json_array_size(ops); i++) {
        const json_t *op = json_array_get(ops, i);
        if (in_full)
            print_in_full(op);
        else
            printf("%-23s %-14s %s\n", text_field(op, "name"), text_field(op, "family"),
                   text_field(op, "formula"));
    }
}

static void print_table_row(const json_t *op)
{
    printf("| `%s` | `", text_field(op, "name"));
    for (const char *c = text_field(op, "formula"); *c; c++)
        printf("%s%c", *c == '|' ? "\\" : "", *c);
    fputs("` | ", stdout);
    print_items(op, "inputs", true);
    fputs(" → ", stdout);
    print_items(op, "outputs", true);
    fputs(" | ", stdout);
    print_items(op, "dtypes", true);
    fputs(" | ", stdout);
    print_items(op, "attributes", true);
    fputs(" | ", stdout);
    print_tolerances(op, "; ", false);
    puts(" |");
}

static bool same_family(const json_t *ops, size_t a, size_t b)
{
    return !strcmp(text_field(json_array_get(ops, a), "family"),
                   text_field(json_array_get(ops, b), "family"));
}

void ops_print_page(const json_t *ops)
{
    puts("# Operators\n\n"
         "`twinop ops --markdown` prints this page, and `twinop ops OP` adds the reason for each "
         "tolerance.\n"
         "[Some rules](families/README.md) hold for all operators, and each heading links to its "
         "family's own.\n\n"
         "A tensor with ? is optional, and the first output may overwrite one with †. The types "
         "are those of\n"
         "the data inputs. Attributes are shown with their defaults. "
         "[Judging](judging.md#the-interval) says how a\n"
         "tolerance becomes an interval; integer arithmetic is exact whatever it says.");
    for (size_t first = 0; first < json_array_size(ops); first++) {
        size_t earliest = 0;
        while (!same_family(ops, earliest, first))
            earliest++;
        if (earliest < first)
            continue;
        const char *family = text_field(json_array_get(ops, first), "family");
        printf("\n## [%s](families/%s.md)\n\n", family, family);
        puts("| operator | formula | tensors | types | attributes | tolerance "
             "|\n|---|---|---|---|---|---|");
        for (size_t i = first; i < json_array_size(ops); i++)
            if (same_family(ops, i, first))
                print_table_row(json_array_get(ops, i));
    }
}
