model: faithful
width: 96
max_tokens: 48
dropout: 0.2
batch_size: 32
learning_rate: 0.003
warmup_steps: 100
decay_steps: 1500
steps: 1500
eval_every: 500
save_every: 500
min_count: 3
faithful:
  unanswerable: 0.0
