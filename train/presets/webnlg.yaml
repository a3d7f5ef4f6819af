model: faithful
mentions: per_fact
width: 128
max_tokens: 96
dropout: 0.15
batch_size: 32
buckets: 4
learning_rate: 0.003
warmup_steps: 200
decay_steps: 12000
steps: 12000
eval_every: 1000
save_every: 500
patience: 0
min_count: 3
faithful:
  spelling_dropout: 0.5
