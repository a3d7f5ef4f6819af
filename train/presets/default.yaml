# For your own records. Everything not named here has the default of docs/training.md.
model: faithful
steps: 5000
warmup_steps: 20
decay_steps: 5000
