format: 1
known:
  - {reason: a wrong bit, pattern: copy, where: x.size == 2, status: fail, symptom: wrong values in *}
  - {reason: since mended, case: [copy shape=7]}
