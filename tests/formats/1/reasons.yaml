format: 1
survivors:
  - {file: kernel.cl, changes: ["<= count"], reason: a sample of a reason}
