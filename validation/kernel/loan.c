#include "validation/kernel/loan.h"

#include "validation/case/keys_internal.h"
#include "validation/own/own_op.h"
#include "validation/support/random.h"

static bool rename_setting(const tw_op_info *from, struct setting setting, struct loan *loan)
{
    const tw_op_info *to = loan->text.op;
    struct key key;
    key_parse(from, setting.key, &key);
    const int input = key.field == FIELD_INPLACE
                          ? tensor_named(from, setting.value, strlen(setting.value))
                          : key.tensor;
    if (loan->text.count == MAX_LENT_SETTINGS || input >= to->input_count ||
        (key.tensor != NO_TENSOR && own_op_shapes(to, input)))
        return false;
    char *name = loan->keys[loan->text.count];
    if (key.field == FIELD_INPLACE) {
        setting.value = op_input(to->code, input)->name;
    } else if (input != NO_TENSOR) {
        snprintf(name, sizeof *loan->keys, "%s.%s", op_input(to->code, input)->name,
                 field_name(key.field));
        setting.key = name;
    }
    loan->settings[loan->text.count++] = setting;
    return true;
}

bool loan_make(const struct case_text *text, const struct user_kernel *borrower, int64_t turn,
               struct loan *loan)
{
    loan->text = *text;
    loan->text.kernel = borrower;
    if (!kernel_is_own(borrower))
        return true;
    const tw_op_info *op = borrower->ops[0];
    loan->text = (struct case_text){op, loan->settings, .kernel = borrower};
    for (int i = 0; i < text->count; i++)
        if (!rename_setting(text->op, text->settings[i], loan))
            return false;
    for (int i = 0; i < op->attribute_count; i++) {
        char *const *values = borrower->values[i];
        uint64_t count = 0;
        while (values && values[count])
            count++;
        if (count)
            loan->settings[loan->text.count++] =
                (struct setting){op_attribute(op->code, i)->name,
                                 .value = values[random_at((uint64_t)i, (uint64_t)turn) % count]};
    }
    return true;
}
