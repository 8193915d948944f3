# More rows of ../tolerances.yaml, which explains them.
format: 1
operators: []
