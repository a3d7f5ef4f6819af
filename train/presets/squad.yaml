# For tens of thousands of questions with passages, on a CPU.
model: reader-copy
width: 64
max_tokens: 40
passage_tokens: 112
input_words: 6000
batch_size: 32
buckets: 1
learning_rate: 0.004
warmup_steps: 100
decay_steps: 4000
steps: 4000
eval_every: 1000
save_every: 500
min_count: 3
reader-copy:
  width: 96
  word_width: 48
  bidirectional: true
  output_words: 200
  join_passages: 0.6
  candidates: 16
  unanswerable: 0.1
  beam: 12
  no_answer_above: 0.9
reader:
  decoder_layers: 2
  output_words: 4000
  candidates: 2
  selector_width: 16
  buckets: 2
  batch_size: 64
  warmup_steps: 40
  decay_steps: 1320
  steps: 1320
  eval_every: 1320
