# Small enough to learn the demo's world in about a minute on two cores.
model: faithful
width: 64
hash_buckets: 2048
max_tokens: 32
dropout: 0.0
batch_size: 32
buckets: 1
learning_rate: 0.008
warmup_steps: 30
decay_steps: 800
steps: 800
eval_every: 400
save_every: 400
faithful:
  relations: films
  copy_words: false
  learning_rate: 0.006
