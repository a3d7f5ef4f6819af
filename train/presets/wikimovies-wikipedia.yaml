model: faithful
width: 128
max_tokens: 48
batch_size: 64
learning_rate: 0.006
warmup_steps: 100
decay_steps: 2500
steps: 2500
eval_every: 500
save_every: 250
min_count: 10
faithful:
  relations: films
  # Each of these makes a claim that no slot could support.
  fact_words: [character, characters, debut, events, final, first, installment, last, lead, life, main, others,
               remake, role, roles, sequel, series, supporting, title, titular, "true"]
  copy_words: false
  beam: 4
  copy_bonus: 1.5
  max_tokens: 96
  buckets: 3
  learning_rate: 0.004
  decay_steps: 2400
  steps: 2400
  eval_every: 800
