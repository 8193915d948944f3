# What `twinop new OP` writes: OP: [TEMPLATE, EXPRESSION], for the files TEMPLATE.cl and
# TEMPLATE.yaml in this folder. An operator that has templates of its own name needs no row.
#
# In a template,   stands for
#   @op@           the operator's name
#   @formula@      its formula, as in `twinop ops`
#   @expression@   the EXPRESSION of its row
#   @parameters@   its attributes, as the kernel's last parameters; a choice is a flag for each
#                  word but the default
#   @arguments@    the same, for `args`
copy: [unary, "x"]
equal: [compare, "a == b"]
not_equal: [compare, "a != b"]
greater: [compare, "a > b"]
greater_or_equal: [compare, "a >= b"]
less: [compare, "a < b"]
less_or_equal: [compare, "a <= b"]
