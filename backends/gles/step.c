/* The host's side of shaders/engines/. */
#include <stdio.h>
#include <string.h>

#include "backends/gles/plan.h"

enum {
    GROUP = 128, /* these two are all that ES promises */
    MOST_GROUPS = 65535,
    /* In eight levels, no term of a sum goes through more than the 128 additions that the strict
     * judge allows for. */
    FOLD_TERMS = 16,
    PREFACE_BYTES = 1024
};

static int count_operands(const struct step *step)
{
    int count = 0;
    while (count < MOST_OPERANDS && step->operands[count].name)
        count++;
    return count;
}

static GLuint run_length(const struct step *step)
{
    const size_t bytes = tw_dtype_describe(step->operands[count_operands(step) - 1].dtype)->bytes;
    return bytes < 4 ? (GLuint)(4 / bytes) : 1;
}

/* It holds nothing of the shapes, so that they cause no build. */
static void write_preface(const struct step *step, char text[PREFACE_BYTES])
{
    const int count = count_operands(step);
    int used = snprintf(text, PREFACE_BYTES,
                        "#version 310 es\n%s#define GROUP %d\n#define RUN %uu\n"
                        "#define OPERANDS %d\n#define NAMED_OPERANDS",
                        step->defines ? step->defines : "", GROUP, run_length(step), count);
    for (int i = 0; i < count; i++) {
        const struct operand *operand = &step->operands[i];
        const tw_dtype_info *type = tw_dtype_describe(operand->dtype);
        const int fraction_bits = operand->dtype == TW_F16    ? 10
                                  : operand->dtype == TW_BF16 ? 7
                                                              : 23 * type->is_float;
        used += snprintf(text + used, (size_t)(PREFACE_BYTES - used),
                         " const Operand %s = Operand(%d, %d, %zuu, %s, %d);%s", operand->name, i,
                         operand->binding, type->bytes, type->min < 0 ? "true" : "false",
                         fraction_bits, i == count - 1 ? "\n" : "");
    }
}

/* Whether, in every operand, the axis goes on where the walk's outermost one ends. */
static bool continues(const struct dispatch *walk, const struct step *step, int axis)
{
    const int outer = walk->axes - 1;
    for (int i = 0; outer >= 0 && i < walk->operands; i++)
        if (step->operands[i].strides[axis] !=
            (int64_t)walk->sizes[outer] * walk->strides[outer * walk->operands + i])
            return false;
    return outer >= 0;
}

static void lay_out_walk(struct dispatch *walk, const struct step *step)
{
    *walk = (struct dispatch){.operands = count_operands(step), .sizes = {1}};
    for (int i = 0; i < walk->operands; i++)
        walk->offsets[i] = (GLuint)step->operands[i].offset;
    for (int axis = LAST_AXIS; axis >= 0; axis--) {
        const GLuint size = (GLuint)(step->box.end[axis] - step->box.begin[axis]);
        for (int i = 0; i < walk->operands; i++)
            walk->offsets[i] += (GLuint)(step->box.begin[axis] * step->operands[i].strides[axis]);
        if (continues(walk, step, axis)) {
            walk->sizes[walk->axes - 1] *= size;
        } else if (size > 1) {
            for (int i = 0; i < walk->operands; i++)
                walk->strides[walk->axes * walk->operands + i] =
                    (GLuint)step->operands[i].strides[axis];
            walk->sizes[walk->axes++] = size;
        }
    }
    const GLuint rows = (GLuint)box_elements(&step->box) / walk->sizes[0];
    walk->runs = rows * ((walk->sizes[0] - 1) / run_length(step) + 1);
}

void plan_step(struct plan *plan, const struct step *step)
{
    if (plan->error.status != TW_OK || !box_elements(&step->box))
        return;
    struct dispatch *dispatch = &plan->dispatches[plan->count++];
    lay_out_walk(dispatch, step);
    memcpy(dispatch->arguments, step->arguments, sizeof step->arguments);
    memcpy(dispatch->level, step->level, sizeof step->level);
    char preface[PREFACE_BYTES];
    write_preface(step, preface);
    program_get(plan->device, preface, step->source, &dispatch->program, &plan->error);
}

/* The longest of the last `axes` whose length is not 1. If there is none, it is the last. */
static int axis_to_fold(const tw_box *box, int axes)
{
    int longest = LAST_AXIS;
    for (int axis = TW_MAX_RANK - axes; axis < LAST_AXIS; axis++)
        if (box->end[axis] != 1 && (box->end[longest] == 1 || box->end[axis] > box->end[longest]))
            longest = axis;
    return longest;
}

struct operand plan_fold(struct plan *plan, struct step step, int axes)
{
    struct operand *terms = &step.operands[0], *part = &step.operands[count_operands(&step)];
    for (bool done = false; !done;) {
        const int axis = axis_to_fold(&step.box, axes);
        const int64_t length = step.box.end[axis];
        step.box.end[axis] = length ? (length - 1) / FOLD_TERMS + 1 : 1;
        done = step.box.end[axis_to_fold(&step.box, axes)] == 1;
        const GLuint level[] = {(GLuint)length, (GLuint)step.box.end[axis],
                                (GLuint)terms->strides[axis], done};
        memcpy(step.level, level, sizeof level);
        part[0] = index_operand("part", axis);
        part[1] = scratch_operand(plan, "folded", TW_S64, &step.box);
        plan_step(plan, &step);
        *terms = renamed("terms", part[1]);
    }
    return *terms;
}

static void dispatch_one(const struct dispatch *dispatch)
{
    const GLuint program = dispatch->program;
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "axes"), dispatch->axes);
    glUniform1ui(glGetUniformLocation(program, "runs"), dispatch->runs);
    glUniform1uiv(glGetUniformLocation(program, "sizes"), TW_MAX_RANK, dispatch->sizes);
    glUniform1uiv(glGetUniformLocation(program, "offsets"), dispatch->operands, dispatch->offsets);
    glUniform1uiv(glGetUniformLocation(program, "strides"), TW_MAX_RANK * dispatch->operands,
                  dispatch->strides);
    glUniform4uiv(glGetUniformLocation(program, "arguments"), 1, dispatch->arguments);
    glUniform4uiv(glGetUniformLocation(program, "level"), 1, dispatch->level);
    const GLuint groups = (dispatch->runs - 1) / GROUP + 1, rows = (groups - 1) / MOST_GROUPS + 1;
    glDispatchCompute((groups - 1) / rows + 1, rows, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void dispatch_all(const struct plan *plan)
{
    for (int i = 0; i < plan->count; i++)
        dispatch_one(&plan->dispatches[i]);
}
