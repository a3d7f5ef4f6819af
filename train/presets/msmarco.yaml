# For the full MS MARCO, on an accelerator. It has not been run at that size.
model: reader-copy
width: 256
max_tokens: 64
passage_tokens: 160
input_words: 30000
batch_size: 64
learning_rate: 0.001
warmup_steps: 200
decay_steps: 60000
epochs: 5
eval_every: 2000
save_every: 1000
min_count: 5
reader-copy:
  word_width: 100
  selector_width: 64
  bidirectional: true
  output_words: 2000
  unanswerable: 0.0
  warm_start_steps: 50
  beam: 12
  passages_read: 10
