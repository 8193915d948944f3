/* For each operator: its shaders, their operands and their arguments. */
#include <string.h>

#include "backends/gles/plan.h"

extern const char shader_comparison[], shader_copy[], shader_dequantize[], shader_magnitude_phase[],
    shader_mean_stddev_norm[], shader_minmax[], shader_quantize[], shader_quantize_minmax[],
    shader_shift[];

enum { BATCH_RANK = 3 };

static void copy(struct plan *plan, tw_box box, struct operand from, struct operand to)
{
    plan_step(plan, &(struct step){shader_copy, .box = box,
                                   .operands = {renamed("x", from), renamed("y", to)}});
}

static void plan_copy(struct plan *plan)
{
    copy(plan, window_box(plan->job, 1), tensor_operand(plan, "x", 0),
         tensor_operand(plan, "y", 1));
}

static void plan_shift(struct plan *plan)
{
    const tw_box box = window_box(plan->job, 1);
    const int64_t asked = plan->job->op->shift.by;
    const int64_t by = asked < box.end[LAST_AXIS] ? asked : box.end[LAST_AXIS];
    const bool in_place = plan->job->in_place != TW_NOT_IN_PLACE;
    if (in_place && !by)
        return;
    const struct operand channel = channel_operand(plan, "channel", 0);
    struct operand x = tensor_operand(plan, "x", 0);
    /* Nothing orders the work-groups of one dispatch, so the rows are set aside by another. */
    if (in_place) {
        const struct operand aside = scratch_operand(plan, "x", x.dtype, &box);
        copy(plan, box, x, aside);
        x = aside;
    }
    x.offset -= by * x.strides[LAST_AXIS];
    plan_step(plan, &(struct step){shader_shift, .box = box,
                                   .operands = {x, channel, index_operand("column", LAST_AXIS),
                                                tensor_operand(plan, "y", 1)},
                                   .arguments = {(GLuint)by}});
}

static void plan_comparison(struct plan *plan)
{
    /* Whether it holds if a is less, equal, greater, or unordered. */
    static const bool holds[][4] = {
        [TW_EQUAL] = {0, 1, 0, 0},   [TW_NOT_EQUAL] = {1, 0, 1, 1},
        [TW_GREATER] = {0, 0, 1, 0}, [TW_GREATER_OR_EQUAL] = {0, 1, 1, 0},
        [TW_LESS] = {1, 0, 0, 0},    [TW_LESS_OR_EQUAL] = {1, 1, 0, 0}};
    const tw_job *job = plan->job;
    struct step step = {shader_comparison,
                        tw_dtype_describe(job->inputs[0]->dtype)->is_quantized
                            ? "#define QUANTIZED true\n"
                            : "#define QUANTIZED false\n",
                        window_box(job, 2),
                        .operands = {tensor_operand(plan, "a", 0), tensor_operand(plan, "b", 1)}};
    step.operands[2] = channel_operand(plan, "a_channel", 0);
    step.operands[3] = channel_operand(plan, "b_channel", 1);
    step.operands[4] = tensor_operand(plan, "y", 2);
    for (int i = 0; i < 4; i++)
        step.arguments[i] = holds[job->op->code][i] * (job->outputs[0]->dtype == TW_BOOL ? 1 : 255);
    plan_step(plan, &step);
}

static void plan_conversion(struct plan *plan)
{
    const bool back = plan->job->op->code == TW_DEQUANTIZE;
    const tw_dtype_info *type = tw_dtype_describe(plan->job->outputs[0]->dtype);
    plan_step(plan, &(struct step){back ? shader_dequantize : shader_quantize,
                                   .box = window_box(plan->job, 1),
                                   .operands = {tensor_operand(plan, "x", 0),
                                                channel_operand(plan, "channel", back ? 0 : 1),
                                                tensor_operand(plan, "y", 1)},
                                   .arguments = {(GLuint)type->min, (GLuint)type->max}});
}

/* The range of x, as f32, batches by 2, in scratch memory. */
static struct operand find_range(struct plan *plan)
{
    const struct step step = {shader_minmax, .box = whole_box(plan->job->inputs[0]),
                              .operands = {tensor_operand(plan, "terms", 0)}};
    const struct operand pairs = plan_fold(plan, step, BATCH_RANK);
    return (struct operand){"range", SCRATCH, TW_F32, 2 * pairs.offset, {[LAST_AXIS - 1] = 2, 1}};
}

static void plan_minmax(struct plan *plan)
{
    copy(plan, window_box(plan->job, 1), find_range(plan), tensor_operand(plan, "range", 1));
}

/* One column of a range, seen from the elements of its batches. */
static struct operand end_of(const char *name, struct operand range, const tw_box *x, int column)
{
    struct operand end = {name, range.binding, TW_F32,
                          .offset = range.offset + column * range.strides[LAST_AXIS]};
    int64_t stride = range.strides[LAST_AXIS - 1];
    for (int axis = LAST_AXIS - BATCH_RANK; axis >= 0; axis--) {
        end.strides[axis] = stride;
        stride *= x->end[axis];
    }
    return end;
}

static void plan_quantize_minmax(struct plan *plan)
{
    const tw_job *job = plan->job;
    const tw_box x = whole_box(job->inputs[0]);
    const struct operand range =
        job->inputs[1] ? tensor_operand(plan, "range", 1) : find_range(plan);
    plan_step(plan, &(struct step){
                        shader_quantize_minmax, .box = window_box(job, 2),
                        .operands = {tensor_operand(plan, "x", 0), end_of("least", range, &x, 0),
                                     end_of("most", range, &x, 1), tensor_operand(plan, "y", 2)}});
}

static void plan_mean_stddev_norm(struct plan *plan)
{
    const struct operand x = tensor_operand(plan, "x", 0);
    struct step step = {shader_mean_stddev_norm, "#define PASS 0\n",
                        whole_box(plan->job->inputs[0]),
                        .operands = {renamed("terms", x), renamed("first", x)}};
    memcpy(&step.arguments[0], &plan->job->op->mean_stddev_norm.epsilon, sizeof(float));
    step.arguments[1] = (GLuint)step.box.end[LAST_AXIS];
    step.operands[1].strides[LAST_AXIS] = 0;
    step.operands[1] = renamed("centre", plan_fold(plan, step, 1));

    step.defines = "#define PASS 1\n";
    step.operands[2] = renamed("spread", plan_fold(plan, step, 1));

    step.defines = "#define PASS 2\n";
    step.box = window_box(plan->job, 1);
    step.operands[0] = x;
    step.operands[3] = tensor_operand(plan, "y", 1);
    plan_step(plan, &step);
}

static void plan_magnitude_phase(struct plan *plan)
{
    const tw_job *job = plan->job;
    const bool magnitude = job->outputs[0], phase = job->outputs[1];
    struct step step = {shader_magnitude_phase,
                        !phase      ? "#define WITH_MAGNITUDE\n"
                        : magnitude ? "#define WITH_MAGNITUDE\n#define WITH_PHASE\n"
                                    : "#define WITH_PHASE\n",
                        window_box(job, 0),
                        {tensor_operand(plan, "gx", 0), tensor_operand(plan, "gy", 1)},
                        .arguments = {job->op->magnitude_phase.norm == TW_NORM_L1,
                                      job->op->magnitude_phase.angle == TW_ANGLE_UNSIGNED}};
    if (magnitude)
        step.operands[2] = tensor_operand(plan, "magnitude", 2);
    if (phase)
        step.operands[2 + magnitude] = tensor_operand(plan, "phase", 3);
    plan_step(plan, &step);
}

static void (*const planners[])(struct plan *) = {
    [TW_COPY] = plan_copy,
    [TW_SHIFT] = plan_shift,
    [TW_EQUAL] = plan_comparison,
    [TW_NOT_EQUAL] = plan_comparison,
    [TW_GREATER] = plan_comparison,
    [TW_GREATER_OR_EQUAL] = plan_comparison,
    [TW_LESS] = plan_comparison,
    [TW_LESS_OR_EQUAL] = plan_comparison,
    [TW_QUANTIZE] = plan_conversion,
    [TW_DEQUANTIZE] = plan_conversion,
    [TW_QUANTIZE_MINMAX] = plan_quantize_minmax,
    [TW_MINMAX] = plan_minmax,
    [TW_MEAN_STDDEV_NORM] = plan_mean_stddev_norm,
    [TW_MAGNITUDE_PHASE] = plan_magnitude_phase,
};

void plan_job(struct plan *plan)
{
    const tw_job *job = plan->job;
    const size_t code = job->op->code;
    if (code >= sizeof planners / sizeof *planners || !planners[code]) {
        fail(&plan->error, TW_UNSUPPORTED, "%s has no OpenGL ES shader",
             tw_op_describe(job->op->code)->name);
        return;
    }
    bool writes = false;
    for (int i = 0; i < BINDINGS; i++) {
        const int64_t elements = tensor_of(job, i) ? tw_desc_elements(tensor_of(job, i)) : 0;
        if (elements > INT32_MAX)
            fail(&plan->error, TW_UNSUPPORTED, "a shader's indices stop at 2^31 elements");
        writes |= i >= job->input_count && elements;
    }
    if (writes && plan->error.status == TW_OK)
        planners[code](plan);
}
