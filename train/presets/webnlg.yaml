model: faithful
mentions: per_fact
width: 128
max_tokens: 96
dropout: 0.15
batch_size: 32
buckets: 3
learning_rate: 0.004
warmup_steps: 200
decay_steps: 4000
steps: 4000
eval_every: 1000
save_every: 500
patience: 0
min_count: 3
t5:
  steps: 3400
  decay_steps: 3400
  warmup_steps: 100
  eval_every: 500
  save_every: 250
  min_count: 2
faithful:
  graph_layers: 0
  beam: 4
  length_penalty: 1.0
  spelling_dropout: 0.5
