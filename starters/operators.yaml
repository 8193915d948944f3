# What `twinop new OP` writes: OP: [TEMPLATE, EXPRESSION], for the files TEMPLATE.cl and
# TEMPLATE.yaml in this folder. A file with the operator's own name comes first, so an operator that
# has both needs no row. In place of the EXPRESSION, a map fills in @KEY@ for each of its keys.
#
# In a template,   stands for
#   @op@           the operator's name
#   @formula@      its formula, as in `twinop ops`
#   @dtype@        f32, or its first type if it has no floats
#   @expression@   the EXPRESSION of its row
#   @parameters@   its attributes, as the kernel's last parameters; a choice is a flag for each
#                  word but the default. With an EXPRESSION, only those that it uses
#   @arguments@    the same, for `args`
equal: [compare, "a == b"]
not_equal: [compare, "a != b"]
greater: [compare, "a > b"]
greater_or_equal: [compare, "a >= b"]
less: [compare, "a < b"]
less_or_equal: [compare, "a <= b"]

abs: [unary, "fabs(x)"]
neg: [unary, "-x"]
sign: [unary, "x > 0.0f ? 1.0f : x < 0.0f ? -1.0f : x"]
round: [unary, "rint(x)"]
reciprocal: [unary, "1.0f / x"]
ceil: [unary, "ceil(x)"]
floor: [unary, "floor(x)"]
sqrt: [unary, "sqrt(x)"]
rsqrt: [unary, "rsqrt(x)"]
exp: [unary, "exp(x)"]
log: [unary, "log(x)"]
sin: [unary, "sin(x)"]
cos: [unary, "cos(x)"]
tan: [unary, "tan(x)"]
asin: [unary, "asin(x)"]
acos: [unary, "acos(x)"]
atan: [unary, "atan(x)"]
sinh: [unary, "sinh(x)"]
cosh: [unary, "cosh(x)"]
tanh: [unary, "tanh(x)"]
asinh: [unary, "asinh(x)"]
acosh: [unary, "acosh(x)"]
atanh: [unary, "atanh(x)"]
erf: [unary, "erf(x)"]
not: [unary, "!x"]
is_nan: [predicate, "isnan(x)"]
is_inf: [predicate, "isinf(x) && (x < 0.0f ? detect_negative : detect_positive)"]

relu: [unary, "x < 0.0f ? 0.0f : x"]
leaky_relu: [unary, "x < 0.0f ? alpha * x : x"]
thresholded_relu: [unary, "x > alpha ? x : 0.0f"]
elu: [unary, "x < 0.0f ? alpha * expm1(x) : x"]
selu: [unary, "gamma * (x < 0.0f ? alpha * expm1(x) : x)"]
celu: [unary, "x < 0.0f ? alpha * expm1(x / alpha) : x"]
sigmoid: [unary, "1.0f / (1.0f + exp(-x))"]
hard_sigmoid: [unary, "isnan(alpha * x) ? NAN : clamp(alpha * x + beta, 0.0f, 1.0f)"]
hard_swish: [unary, "x * clamp(x / 6.0f + 0.5f, 0.0f, 1.0f)"]
softplus: [unary, "fmax(x, 0.0f) + log1p(exp(-fabs(x)))"]
softsign: [unary, "x / (1.0f + fabs(x))"]
swish: [unary, "x / (1.0f + exp(-alpha * x))"]
mish: [unary, "x * tanh(log1p(exp(x)))"]
gelu: [unary,
  "0.5f * x * (1.0f + (approximate_tanh ? tanh(0.7978846f * (x + 0.044715f * x * x * x))\n\
  \                                                 : erf(x * M_SQRT1_2_F)))"]

add: [binary, "a + b"]
sub: [binary, "a - b"]
mul: [binary, "a * b"]
div: [binary, "a / b"]
squared_difference: [binary, "(a - b) * (a - b)"]
pow: [binary, "pow(a, b)"]
hypot: [binary, "hypot(a, b)"]
atan2: [binary, "atan2(a, b)"]
and: [binary, "a && b"]
or: [binary, "a || b"]
xor: [binary, "!a != !b"]
bitwise_and: [binary, "a & b"]
bitwise_or: [binary, "a | b"]
bitwise_xor: [binary, "a ^ b"]
bit_shift: [binary,
  "b >= 0 && b < 8 * sizeof(T) ? (direction_right ? a >> b : a << b)\n\
  \                                        : (direction_right && a < 0 ? -1 : 0)"]
min: [extremum, "a < b"]
max: [extremum, "a > b"]

reduce_sum: [reduce, {start: 0.0f, next: total + value, result: total}]
reduce_mean: [reduce, {start: 0.0f, next: total + value, result: total / length}]
reduce_prod: [reduce, {start: 1.0f, next: total * value, result: total}]
reduce_l1: [reduce, {start: 0.0f, next: total + fabs(value), result: total}]
reduce_l2: [reduce, {start: 0.0f, next: total + value * value, result: sqrt(total)}]
reduce_sum_square: [reduce, {start: 0.0f, next: total + value * value, result: total}]
reduce_min: [reduce,
  {start: INFINITY, next: "isnan(value) || value < total ? value : total", result: total}]
reduce_max: [reduce,
  {start: -INFINITY, next: "isnan(value) || value > total ? value : total", result: total}]
reduce_log_sum_exp: [reduce]
arg_min: [arg, "a < b"]
arg_max: [arg, "a > b"]

softmax: [softmax, "exp(shifted) / sum"]
log_softmax: [softmax, "shifted - log(sum)"]
instance_normalization: [grouped_norm, {groups: "x.shape[1]"}]
group_normalization: [grouped_norm, {groups: num_groups}]

copy: [unary, "x"]
tile: [repeat, {more: "repeats: any        # they change only the shape of y"}]
expand: [repeat, {more: "scalar: true"}]
depth_to_space: [blocks, {image: y, move: "y[i] = x[deep]"}]
space_to_depth: [blocks, {image: x, move: "y[deep] = x[i]"}]

max_pool: [pool, {start: -INFINITY, next: "isnan(value) || value > total ? value : total", result: total,
  other: "storage_order: any  # it changes only the indices"}]
average_pool: [pool, {start: 0.0f, next: total + value, result: total / length,
  other: "count_include_pad: [0]"}]
global_max_pool: [global_pool,
  {start: -INFINITY, next: "isnan(value) || value > total ? value : total", result: total}]
global_average_pool: [global_pool, {start: 0.0f, next: total + value, result: total / length}]

sobel: [gradient, "1, 2, 1"]
scharr: [gradient, "3, 10, 3"]
box_filter: [filter, {start: 0, fold: result + pixel, finish: result / 9}]
gaussian_filter: [filter,
  {start: 0, fold: "result + (down ? 1 : 2) * (right ? 1 : 2) * pixel", finish: result / 16}]
median_filter: [filter]
dilate: [filter, {start: 0, fold: "max(result, pixel)", finish: result}]
erode: [filter, {start: 255, fold: "min(result, pixel)", finish: result}]
